#include "collision/events/pair_set.h"

#define NO_KEY UINT64_MAX

/* A woken pair waits for the next step between two nodes of its own. Shapes' slots follow them. */
enum { WOKEN_A, WOKEN_B, FIRST_SHAPE };

pair_set pair_set_make(void)
{
    return (pair_set){.sleeping = graph_make(sizeof(shape_pair))};
}

void pair_set_free(pair_set *set, heap *heap)
{
    buffer_free(&set->active.storage, heap);
    graph_free(&set->sleeping, heap);
}

void pair_set_wake(pair_set *set, uint32_t slot)
{
    for (uint32_t end; (end = graph_first_end(&set->sleeping, FIRST_SHAPE + slot)) != NO_SLOT;)
        graph_reconnect(&set->sleeping, end / 2, WOKEN_A, WOKEN_B);
}

bool pair_set_is_woken(const pair_set *set, uint32_t edge)
{
    return graph_edge_at(&set->sleeping, edge)->node[0] == WOKEN_A;
}

void pair_set_add_sleeping(pair_set *set, const shape_pair *pair, bool woken)
{
    graph_add(&set->sleeping, woken ? WOKEN_A : FIRST_SHAPE + (uint32_t)pair->side[0].shape.id,
              woken ? WOKEN_B : FIRST_SHAPE + (uint32_t)pair->side[1].shape.id, pair);
}

uint32_t pair_set_nodes(const shapes *shapes)
{
    return FIRST_SHAPE + shapes->table.slots;
}

/* Merges the woken pairs into the active ones, from the back. */
static bool activate_woken(pair_set *set, const stage_context *context)
{
    graph *sleeping = &set->sleeping;
    uint32_t count = 0;
    FOR_NODE_ENDS (end, sleeping, WOKEN_A)
        count++;
    if (!count)
        return true;
    detection *woken = ARENA_ARRAY(context->arena, detection, count);
    if (!woken)
        return false;
    detection *next = woken;
    FOR_NODE_ENDS (end, sleeping, WOKEN_A)
        *next++ = (detection){key_of_pair(graph_record(sleeping, end / 2)), 0, end / 2};
    woken = detections_sort(woken, count, context);
    if (!woken || !list_reserve(&set->active, context->heap, count, sizeof(shape_pair)))
        return false;
    shape_pair *active = LIST_ITEMS(&set->active, shape_pair);
    uint32_t old = set->active.count;
    set->active.count += count;
    for (; count > 0; count--) {
        for (; old > 0 && key_of_pair(&active[old - 1]) > woken[count - 1].key; old--)
            active[old + count - 1] = active[old - 1];
        active[old + count - 1] = *(shape_pair *)graph_record(sleeping, woken[count - 1].source);
        graph_remove(sleeping, woken[count - 1].source);
    }
    return true;
}

static bool still_exists(const shapes *shapes, const shape_pair *pair)
{
    return table_holds(&shapes->table, pair->side[0].shape.id) &&
           table_holds(&shapes->table, pair->side[1].shape.id);
}

static bool is_asleep(const pair_update *update, const shape_pair *pair)
{
    const shapes *shapes = update->shapes;
    if (!still_exists(shapes, pair))
        return false;
    const uint32_t row[2] = {shapes->table.row_of_slot[(uint32_t)pair->side[0].shape.id],
                             shapes->table.row_of_slot[(uint32_t)pair->side[1].shape.id]};
    return row[0] < shapes->present && row[1] < shapes->present &&
           update->is_asleep(shapes, update->bodies, row);
}

typedef struct merge {
    const pair_update *update;
    pair_set *set;
    list *changes, *active;
} merge;

/* `old` is the pair that had this key, if any. Its shapes may since have lost their slots. */
static void update_one(const merge *m, uint64_t key, const shape_pair *old, uint32_t found)
{
    const pair_update *update = m->update;
    if (old && !still_exists(update->shapes, old)) {
        LIST_APPEND(m->changes, pair_event) = (pair_event){*old, update->end, 0};
        old = NULL;
    }
    if (!old && !(found & (FOUND_JOINED | FOUND_PASSED)))
        return;
    shape_pair pair = pair_of_key(update->shapes, update->bodies, key);
    if (!old)
        LIST_APPEND(m->changes, pair_event) = (pair_event){pair, update->begin, 0};
    if (found & (FOUND_JOINED | FOUND_NEAR))
        LIST_APPEND(m->active, shape_pair) = pair;
    else if (old && is_asleep(update, old))
        pair_set_add_sleeping(m->set, &pair, false);
    else
        LIST_APPEND(m->changes, pair_event) = (pair_event){pair, update->end, 0};
}

bool pair_set_update(pair_set *set, list *changes, list *spare, const pair_update *update,
                     const stage_context *context)
{
    if (!activate_woken(set, context))
        return false;
    const shape_pair *old = LIST_ITEMS(&set->active, shape_pair);
    uint32_t old_count = set->active.count;
    uint32_t asleep = 0;
    for (uint32_t i = 0; update->shapes->present > update->shapes->awake && i < old_count; i++)
        asleep += is_asleep(update, &old[i]);
    size_t most = (size_t)old_count + update->count;
    spare->count = 0;
    if (!list_reserve(spare, context->heap, most, sizeof(shape_pair)) ||
        !list_reserve(changes, context->heap, most + update->count, sizeof(pair_event)) ||
        !graph_reserve(&set->sleeping, context->heap, asleep, pair_set_nodes(update->shapes)))
        return false;
    const merge m = {update, set, changes, spare};
    for (uint32_t i = 0, d = 0; i < old_count || d < update->count;) {
        uint64_t old_key = i < old_count ? key_of_pair(&old[i]) : NO_KEY;
        uint64_t key = d < update->count ? update->detections[d].key : NO_KEY;
        key = old_key < key ? old_key : key;
        uint32_t found = 0;
        for (; d < update->count && update->detections[d].key == key; d++)
            found |= update->detections[d].found;
        update_one(&m, key, old_key == key ? &old[i++] : NULL, found);
    }
    list_swap(&set->active, spare);
    return true;
}
