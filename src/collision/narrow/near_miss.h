/* Contacts across a gap that must stop nothing. */
#pragma once

#include "collision/narrow/input.h"
#include "kernels.h"

/* See near_miss_kernel. The manifolds are all of one pairing. */
static inline uint32_t drop_near_misses(const narrow_input *input, uint32_t pairing,
                                        manifold *contacts, uint32_t count)
{
    const shapes *shapes = input->shapes;
    const bodies *bodies = input->bodies;
    const near_miss_input view = {
        .step = input->step,
        .shapes = {shapes->core, shapes->kind, input->geometries->hulls.hull, bodies->pose},
        .ends = input->pairs.ends,
        .impulses = input->pairs.impulses,
        .velocity = bodies->velocity,
        .activity = bodies->activity,
        .material = shapes->material,
        .role = shapes->role,
        .awake = bodies->awake,
        .bounces = input->step->continuous && input->step->bounces};
    return input->kernels->drop_near_misses(&view, pairing / KIND_COUNT % KIND_COUNT,
                                            pairing % KIND_COUNT, contacts, count);
}
