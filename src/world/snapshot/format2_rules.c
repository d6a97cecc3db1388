#include "world/snapshot/format2.h"

static const stored_field GROUP[] = {{0, sizeof(int32_t)}};
static const stored_field SLOTS[] = {FIELD(graph_edge, node, 8)};

static bool has_groups(const shapes *shapes)
{
    int32_t any = 0;
    for (uint32_t row = 0; row < shapes->table.count; row++)
        any |= shapes->group[row];
    return any != 0;
}

/* The section is empty if no shape has a group. */
static void stream_groups(stream *s, shapes *shapes)
{
    uint32_t count = shapes->table.count;
    bool is_stored = s->source ? stream_count(s, "grup", 0) > 0 : has_groups(shapes);
    STREAM_ARRAY(s, "grup", GROUP, shapes->group, is_stored ? count : 0);
    if (s->source && !is_stored && count)
        memset(shapes->group, 0, count * sizeof *shapes->group);
}

static bool is_new_pair(const bodies *bodies, uint32_t a, uint32_t b)
{
    const table *table = &bodies->table;
    return a != b && table_has_slot(table, a) && table_has_slot(table, b) &&
           !bodies_ignore(bodies, table->row_of_slot[a], table->row_of_slot[b]);
}

static bool stream_ignored(stream *s, const char *name, bodies *bodies, body_pairs *set, heap *heap)
{
    uint32_t count = stream_count(s, name, set->graph.count);
    if (count > MAX_BODY_PAIRS)
        stream_refuse(s, name);
    if (!STREAM_OPEN(s, name, SLOTS, count))
        return true;
    if (!s->source) {
        FOR_GRAPH_EDGES (edge, &set->graph)
            stream_elements(s, graph_edge_at(&set->graph, edge), 0, 1);
        return true;
    }
    if (!body_pairs_reserve(set, heap, count, bodies->table.slots))
        return false;
    for (; count > 0 && !s->fault; count--) {
        graph_edge pair;
        stream_elements(s, &pair, sizeof pair, 1);
        if (is_new_pair(bodies, pair.node[0], pair.node[1]))
            body_pairs_add(set, pair.node[0], pair.node[1]);
        else
            stream_refuse(s, name);
    }
    return true;
}

bool format2_rules(stream *s, scree_world *world, heap *heap)
{
    bodies *bodies = &world->bodies;
    stream_groups(s, &world->shapes);
    return stream_ignored(s, "ignr", bodies, &bodies->ignored[IGNORING_FOR_GOOD], heap) &&
           stream_ignored(s, "untl", bodies, &bodies->ignored[IGNORING_UNTIL_PARTED], heap);
}
