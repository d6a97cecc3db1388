/* Setting and reading which bodies ignore each other. */
#include "api/check.h"

#include "world/ignoring.h"

/* The caller's two arrays of bodies. */
typedef struct given_pairs {
    const scree_body *a, *b;
    uint32_t a_stride, b_stride;
    uint32_t count;
} given_pairs;

static scree_status check_pairs(const scree_world *world, given_pairs given, scree_error *error)
{
    TRY(check_present(error, "world", world));
    TRY(check_handles(error, "a", &world->bodies.table, given.a, given.a_stride, given.count));
    TRY(check_handles(error, "b", &world->bodies.table, given.b, given.b_stride, given.count));
    for (uint32_t i = 0; i < given.count; i++)
        if (handle_at(given.a, given.a_stride, i) == handle_at(given.b, given.b_stride, i)) {
            error_describe(error, SCREE_INVALID, " is a[%u]; a pair needs two bodies", i);
            return fail_within(error, SCREE_INVALID, "b", i);
        }
    return SCREE_OK;
}

static scree_pair_mode mode_at(const scree_pair_mode *modes, uint32_t stride, uint32_t i)
{
    scree_pair_mode mode = 0;
    read_element(&mode, sizeof mode, modes, stride, i);
    return mode;
}

/* Checks the modes, and makes room as if each pair were new. */
static scree_status reserve_modes(scree_world *world, const scree_pair_mode *modes, uint32_t stride,
                                  uint32_t count, scree_error *error)
{
    bodies *bodies = &world->bodies;
    uint32_t extra[IGNORING_COUNT] = {0};
    for (uint32_t i = 0; i < count; i++) {
        scree_pair_mode mode = mode_at(modes, stride, i);
        if (check_count(error, "", mode, SCREE_PAIR_COLLIDE, SCREE_PAIR_IGNORE_UNTIL_PARTED))
            return fail_within(error, SCREE_INVALID, "modes", i);
        extra[ignoring_of_mode(mode)] += mode != SCREE_PAIR_COLLIDE;
    }
    if ((uint64_t)ignored_pair_count(bodies) + extra[0] + extra[1] > MAX_BODY_PAIRS)
        return FAIL(error, SCREE_LIMIT, "modes would pass the limit of %d ignored pairs",
                    MAX_BODY_PAIRS);
    for (ignoring kind = 0; kind < IGNORING_COUNT; kind++)
        if (!body_pairs_reserve(&bodies->ignored[kind], &world->heap, extra[kind],
                                bodies->table.slots))
            return fail_no_memory(error);
    return SCREE_OK;
}

scree_status scree_pairs_set_modes(scree_world *world, const scree_body *a, uint32_t a_stride,
                                   const scree_body *b, uint32_t b_stride, uint32_t count,
                                   const scree_pair_mode *modes, uint32_t mode_stride,
                                   scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_pairs(world, (given_pairs){a, b, a_stride, b_stride, count}, error));
    TRY(check_input(error, "modes", modes, count));
    TRY(reserve_modes(world, modes, mode_stride, count, error));
    const table *table = &world->bodies.table;
    for (uint32_t i = 0; i < count; i++)
        world_set_pair_mode(world, row_at(table, a, a_stride, i), row_at(table, b, b_stride, i),
                            mode_at(modes, mode_stride, i));
    return SCREE_OK;
}

scree_status scree_pairs_get_modes(const scree_world *world, const scree_body *a, uint32_t a_stride,
                                   const scree_body *b, uint32_t b_stride, uint32_t count,
                                   scree_pair_mode *modes, uint32_t mode_stride, scree_error *error)
{
    TRY(check_pairs(world, (given_pairs){a, b, a_stride, b_stride, count}, error));
    TRY(check_output(error, "modes", modes, count, mode_stride, sizeof *modes));
    const table *table = &world->bodies.table;
    for (uint32_t i = 0; i < count; i++) {
        scree_pair_mode mode =
            world_pair_mode(world, row_at(table, a, a_stride, i), row_at(table, b, b_stride, i));
        write_element(modes, mode_stride, i, &mode, sizeof mode);
    }
    return SCREE_OK;
}

scree_status scree_pair_set_mode(scree_world *world, scree_body a, scree_body b,
                                 scree_pair_mode mode, scree_error *error)
{
    return scree_pairs_set_modes(world, &a, 0, &b, 0, 1, &mode, 0, error);
}

scree_status scree_world_get_ignored_pairs(const scree_world *world, scree_ignored_pair *pairs,
                                           uint32_t size, uint32_t capacity, uint32_t *count,
                                           scree_error *error)
{
    TRY(check_present(error, "world", world));
    TRY(check_input(error, "pairs", pairs, capacity));
    if (capacity)
        TRY(check_count(error, "size", size, 2 * sizeof(scree_body), UINT32_MAX));
    const bodies *bodies = &world->bodies;
    uint32_t written = 0;
    for (ignoring kind = 0; kind < IGNORING_COUNT; kind++)
        FOR_GRAPH_EDGES (edge, &bodies->ignored[kind].graph) {
            if (written == capacity)
                break;
            const uint32_t *slot = graph_edge_at(&bodies->ignored[kind].graph, edge)->node;
            const scree_ignored_pair pair = {.a = {table_handle(&bodies->table, slot[0])},
                                             .b = {table_handle(&bodies->table, slot[1])},
                                             .mode = mode_of_ignoring(kind)};
            record_write((char *)pairs + (size_t)written++ * size, size, &pair, sizeof pair);
        }
    if (count)
        *count = ignored_pair_count(bodies);
    return SCREE_OK;
}
