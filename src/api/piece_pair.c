/* Two shapes of many convex pieces, with no world. */
#include "geometry/piece_pair.h"

#include "api/convex.h"
#include "api/machine.h"

#include <stdio.h>

static const scree_pieces_def DEFAULTS = {
    .size = sizeof DEFAULTS, .at_a = {.rotation = {1, 0}}, .at_b = {.rotation = {1, 0}}};

void scree_pieces_def_init(scree_pieces_def *def, uint32_t size)
{
    def_write(def, size, &DEFAULTS, sizeof DEFAULTS);
}

static scree_status check_pieces(const char *name, const scree_convex *pieces, uint32_t count,
                                 scree_error *error)
{
    TRY(check_present(error, name, pieces));
    for (uint32_t i = 0; i < count; i++) {
        if (check_convex(NULL, "", &pieces[i]) == SCREE_OK)
            continue;
        char path[16];
        (void)snprintf(path, sizeof path, "%s[%u]", name, i);
        scree_status status = check_convex(error, path, &pieces[i]);
        if (error)
            error->index = i;
        return status;
    }
    return SCREE_OK;
}

static scree_status check_def(const scree_pieces_def *def, scree_error *error)
{
    TRY(check_count(error, "count_a", def->count_a, 1, UINT32_MAX));
    TRY(check_count(error, "count_b", def->count_b, 1, UINT32_MAX));
    TRY(check_count(error, "reserved", def->reserved, 0, 0));
    if ((uint64_t)def->count_a * def->count_b > SCREE_MAX_PIECE_PAIRS)
        return FAIL(error, SCREE_LIMIT,
                    "the shapes have %u and %u convex pieces; the limit is %d pairs", def->count_a,
                    def->count_b, SCREE_MAX_PIECE_PAIRS);
    TRY(check_pieces("a", def->a, def->count_a, error));
    TRY(check_transform(error, "at_a", def->at_a));
    TRY(check_pieces("b", def->b, def->count_b, error));
    TRY(check_transform(error, "at_b", def->at_b));
    return check_allocator(def->allocator, error);
}

scree_status scree_pieces_explain(const scree_pieces_def *def, scree_pieces_result *result,
                                  uint32_t result_size, scree_axis *axes, uint32_t capacity,
                                  scree_error *error)
{
    ENTER_FLOAT_MODE();
    scree_pieces_def ours = DEFAULTS;
    TRY(check_present(error, "def", def));
    TRY(def_read(&ours, sizeof ours, def, 0, error));
    TRY(check_def(&ours, error));
    TRY(check_present(error, "result", result));
    TRY(check_input(error, "axes", axes, capacity));

    heap heap = heap_make(ours.allocator);
    arena arena = {.heap = &heap};
    scree_pieces_result found;
    bool had_memory = piece_pair_explain(&(piece_shape){ours.a, ours.count_a, ours.at_a},
                                         &(piece_shape){ours.b, ours.count_b, ours.at_b}, &arena,
                                         &(axis_log){axes, capacity, 0}, &found);
    arena_free(&arena);
    if (!had_memory)
        return fail_no_memory(error);
    record_write(result, result_size, &found, sizeof found);
    return SCREE_OK;
}
