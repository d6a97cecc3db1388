#include "collision/narrow/narrow.h"

#include "collision/narrow/near_miss.h"
#include "collision/narrow/outer_edges.h"
#include "collision/pairs/buckets.h"
#include "kernels.h"

narrow_scratch narrow_scratch_take(arena *arena, uint32_t pairs)
{
    return (narrow_scratch){ARENA_ARRAY(arena, uint32_t, pairs),
                            ARENA_ARRAY(arena, manifold, (size_t)pairs + 1)};
}

uint32_t narrow_find_grouped(const narrow_input *input, const uint32_t *list,
                             const pair_buckets *buckets, narrow_scratch scratch)
{
    const collide_input collide = {.shapes = {input->shapes->core, input->shapes->kind,
                                              input->geometries->hulls.hull, input->bodies->pose,
                                              input->bodies->residue},
                                   .ends = input->pairs.ends,
                                   .speculative = input->step->speculative,
                                   .tolerance = input->step->tolerance,
                                   .body_slot = input->bodies->table.slot_of_row,
                                   .slot_mask = original_body_mask(&input->shapes->copies)};
    uint32_t count = 0;
    uint32_t plain = 0; /* the manifolds of shapes with no role come first, and are final */
    for (uint32_t k = 0; k < PAIRING_NONE; k++) {
        span bucket = buckets->of[k];
        if (k == ROLE_ANY)
            plain = count;
        if (bucket.end == bucket.begin)
            continue;
        manifold *found = scratch.manifolds + count;
        uint32_t near =
            input->kernels->collide(&collide, k / KIND_COUNT % KIND_COUNT, k % KIND_COUNT,
                                    list + bucket.begin, bucket.end - bucket.begin, found);
        count += drop_near_misses(input, k, found, near);
    }
    manifold *rest = scratch.manifolds + plain;
    return plain + keep_to_outer_edges(input, &collide, rest, count - plain);
}

uint32_t narrow_find(const narrow_input *input, uint32_t count, narrow_scratch scratch)
{
    pair_buckets buckets;
    buckets_fill(&buckets, input->pairs.pairing, scratch.list, count, (void *)scratch.manifolds);
    return narrow_find_grouped(input, scratch.list, &buckets, scratch);
}

bool narrow_find_one(const narrow_input *input, uint32_t a, uint32_t b, bool touched_before,
                     manifold *out)
{
    const shapes *shapes = input->shapes;
    narrow_input one = *input;
    one.surfaces = NULL;
    one.passing = (list){0};
    one.pairs = (pair_list){
        .ends = &(pair_ends){a, b, shape_body_row(shapes, input->bodies, a),
                             shape_body_row(shapes, input->bodies, b)},
        .impulses = &(impulse_cache){.stamp = touched_before ? input->step->last_stamp : 0},
        .pairing = &(uint8_t){pairing_of(shapes->kind, shapes->role, a, b)}};
    manifold found[2];
    if (!narrow_find(&one, 1, (narrow_scratch){&(uint32_t){0}, found}))
        return false;
    *out = found[0];
    return true;
}
