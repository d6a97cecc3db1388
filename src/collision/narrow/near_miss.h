/* Contacts across a gap that must stop nothing. */
#pragma once

#include "collision/narrow/input.h"
#include "kernels.h"

/* Once all that will wake has. It looks further ahead than the kernel, to be safe from rounding. */
static inline bool is_too_calm_to_miss(const bodies *bodies, span rows, const step_settings *step)
{
    float seconds = step->h * (float)(step->substeps + 2);
    float speed = NEAR_MISS_TOLERANCES * step->tolerance / (2 * seconds);
    float spin = NEAR_MISS_TURN / seconds;
    for (const body_velocity *v = bodies->velocity + rows.begin; v < bodies->velocity + rows.end;
         v++)
        if (vec2_taxicab(v->linear) > speed || fabsf(v->angular) > spin)
            return false;
    return true;
}

/* See near_miss_kernel. The manifolds are all of one pairing. */
static inline uint32_t drop_near_misses(const narrow_input *input, uint32_t pairing,
                                        manifold *contacts, uint32_t count)
{
    if (input->is_calm && pairing < ROLE_ANY)
        return count;
    const shapes *shapes = input->shapes;
    const bodies *bodies = input->bodies;
    const near_miss_input view = {.step = input->step,
                                  .shapes = {shapes->core, shapes->kind,
                                             input->geometries->hulls.hull, bodies->pose,
                                             bodies->residue},
                                  .ends = input->pairs.ends,
                                  .velocity = bodies->velocity,
                                  .traits = bodies->traits};
    return input->kernels->drop_near_misses(&view, pairing / KIND_COUNT % KIND_COUNT,
                                            pairing % KIND_COUNT, contacts, count);
}
