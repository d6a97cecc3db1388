#include "world/batch/transplant_history.h"

#include "collision/narrow/passing.h"
#include "world/invalidate.h"

static bool holds_piece(const site *site, uint32_t slot)
{
    return copy_of_piece(&site->world->shapes.copies, slot) == site->copy;
}

static bool holds_body(const site *site, uint32_t slot)
{
    return copy_of_body(&site->world->shapes.copies, slot) == site->copy;
}

bool transplant_history_reserve(scree_world *to, const scree_world *from)
{
    heap *heap = &to->heap;
    contact_store *store = &to->contacts;
    uint32_t recent = from->contacts.recent.count;
    bool rolls = store->rolling.count || from->contacts.rolling.count;
    for (ignoring kind = 0; kind < IGNORING_COUNT; kind++)
        if (!body_pairs_reserve(&to->bodies.ignored[kind], heap,
                                from->bodies.ignored[kind].graph.count, to->bodies.table.slots))
            return false;
    return list_reserve(&store->recent, heap, recent + 1, sizeof(contact)) &&
           list_reserve(&store->rolling, heap, rolls ? store->recent.count + recent : 0,
                        sizeof(float)) &&
           list_reserve(&store->runs, heap, 1, sizeof(span)) &&
           graph_reserve(&store->sleeping, heap, from->contacts.sleeping.count,
                         to->shapes.table.slots) &&
           list_reserve(&to->passing, heap, from->passing.count, sizeof(uint64_t));
}

void transplant_step_count(const site *to, const site *from)
{
    scree_world *world = to->world;
    step_history history = world_history(from->world, from->copy);
    if (is_shard(world)) {
        world->shapes.copies.history[to->copy] = history;
        return;
    }
    world->steps = history.steps;
    world->unevenness = history.unevenness;
    world->contacts.h = history.h;
    world->contacts.stamp = stamp_of_step(history.steps + 1);
}

static contact moved_contact(contact each, const site *to, const site *from)
{
    /* The slot of a lies under its flags. */
    each.a += to->first_piece - from->first_piece;
    each.b += to->first_piece - from->first_piece;
    each.a &= ~(uint32_t)CONTACT_REPORTED;
    return each;
}

/* They end as one run, in which each copy's keep their order. */
static void transplant_recent(const site *to, const site *from)
{
    contact_store *ours = &to->world->contacts;
    const contact_store *theirs = &from->world->contacts;
    contact *all = LIST_ITEMS(&ours->recent, contact);
    float *rolling =
        ours->rolling.count || theirs->rolling.count ? LIST_ITEMS(&ours->rolling, float) : NULL;
    uint32_t count = 0;
    FOR_RECENT_CONTACTS (each, ours) {
        if (rolling)
            rolling[count] = contact_aside_of(ours, each).rolling_impulse;
        all[count] = *each;
        count += !holds_piece(to, each->b);
    }
    uint32_t row[2];
    FOR_RECENT_CONTACTS (each, theirs) {
        if (!holds_piece(from, each->b) || !contact_rows(theirs, &from->world->shapes, each, row))
            continue;
        if (rolling)
            rolling[count] = contact_aside_of(theirs, each).rolling_impulse;
        all[count++] = moved_contact(*each, to, from);
    }
    ours->recent.count = count;
    ours->rolling.count = rolling ? count : 0;
    ours->runs.count = 0;
    LIST_APPEND(&ours->runs, span) = (span){0, count};
}

static uint32_t next_edge(const graph *graph, uint32_t edge)
{
    return graph_edge_at(graph, edge)->next[ALL_EDGES];
}

static void transplant_sleeping(const site *to, const site *from)
{
    graph *ours = &to->world->contacts.sleeping;
    const graph *theirs = &from->world->contacts.sleeping;
    for (uint32_t edge = ours->oldest, next; edge != NO_SLOT; edge = next) {
        next = next_edge(ours, edge);
        if (holds_piece(to, graph_edge_at(ours, edge)->node[0]))
            graph_remove(ours, edge);
    }
    FOR_GRAPH_EDGES (edge, theirs) {
        sleeping_contact kept = *(sleeping_contact *)graph_record(theirs, edge);
        if (!holds_piece(from, kept.contact.b))
            continue;
        kept.contact = moved_contact(kept.contact, to, from);
        graph_add(ours, contact_slot(&kept.contact, 0), kept.contact.b, &kept);
    }
}

static void transplant_ignored(const site *to, const site *from, ignoring kind)
{
    body_pairs *ours = &to->world->bodies.ignored[kind];
    const graph *theirs = &from->world->bodies.ignored[kind].graph;
    if (ours->graph.count || theirs->count)
        world_invalidate(to->world, CHANGE_BODY_FILTER, 0);
    for (uint32_t edge = ours->graph.oldest, next; edge != NO_SLOT; edge = next) {
        next = next_edge(&ours->graph, edge);
        if (holds_body(to, graph_edge_at(&ours->graph, edge)->node[0]))
            body_pairs_remove(ours, edge);
    }
    FOR_GRAPH_EDGES (edge, theirs) {
        const uint32_t *node = graph_edge_at(theirs, edge)->node;
        if (holds_body(from, node[0]))
            body_pairs_add(ours, moved_slot(node[0], from->first_body, to->first_body),
                           moved_slot(node[1], from->first_body, to->first_body));
    }
}

/* The keys are sorted by body, so those of a copy are together. */
static span passing_of(const site *site)
{
    const list *passing = &site->world->passing;
    const uint64_t *key = LIST_ITEMS(passing, uint64_t);
    span own = {0, 0};
    while (own.begin < passing->count && key[own.begin] < passing_key(site->first_body, 0))
        own.begin++;
    for (own.end = own.begin;
         own.end < passing->count && holds_body(site, (uint32_t)(key[own.end] >> 32));)
        own.end++;
    return own;
}

static void transplant_passing(const site *to, const site *from)
{
    list *ours = &to->world->passing;
    span old = passing_of(to);
    span new = passing_of(from);
    uint32_t end = old.begin + (new.end - new.begin);
    uint64_t *key = LIST_ITEMS(ours, uint64_t);
    if (old.end < ours->count)
        memmove(key + end, key + old.end, (ours->count - old.end) * sizeof *key);
    ours->count += end - old.end;
    uint64_t shift = passing_key(to->first_body, to->first_piece) -
                     passing_key(from->first_body, from->first_piece);
    for (uint32_t i = old.begin; i < end; i++)
        key[i] = LIST_ITEMS(&from->world->passing, uint64_t)[new.begin++] + shift;
}

void transplant_history(const site *to, const site *from)
{
    transplant_recent(to, from);
    transplant_sleeping(to, from);
    for (ignoring kind = 0; kind < IGNORING_COUNT; kind++)
        transplant_ignored(to, from, kind);
    transplant_passing(to, from);
}
