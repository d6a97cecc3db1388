/* The narrow phase for one group's pairs. */
#pragma once

#include "data/bodies.h"
#include "data/geometries.h"
#include "kernels.h"

static inline collide_input collide_input_of(const shapes *shapes, const bodies *bodies,
                                             const geometries *geometries, const pair_list *pairs,
                                             const step_settings *step)
{
    return (collide_input){
        .shapes = {shapes->core, shapes->kind, geometries->hulls.hull, bodies->pose},
        .ends = pairs->ends,
        .speculative = step->speculative,
        .tolerance = step->tolerance};
}

/* Counts of manifolds. The plain ones, whose shapes have no role, come first. */
typedef struct narrow_result {
    uint32_t plain, all;
} narrow_result;

/* Tests the listed pairs. Manifolds come by pairing and then in list order, so pairs that do not
 * touch change nothing. `out` has room for one more manifold than there are pairs. */
narrow_result narrow_collide(const kernels *kernels, const collide_input *input,
                             const uint32_t *list, const pair_buckets *buckets, manifold *out);
