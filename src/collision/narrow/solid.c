#include "collision/narrow/solid.h"

#include "geometry/impact.h"

/* A contact across a gap is a plane that the body may not cross in this step. Near a corner, a fast
 * body can cross that plane and still miss. */
static bool is_near_miss(const narrow_input *input, pair_ends ends, const manifold *contact)
{
    const step_settings *step = input->step;
    /* The solver looks one sub-step further than it moves. */
    vec2 shift = vec2_scale(vec2_sub(input->bodies->velocity[ends.body_a].linear,
                                     input->bodies->velocity[ends.body_b].linear),
                            step->h * (float)(step->substeps + 1));
    float separation = least_separation(contact);
    if (separation < 2 * step->tolerance || vec2_dot(shift, contact->normal) <= separation ||
        vec2_dot(shift, shift) < step->speculative * step->speculative)
        return false;
    sweep a = {.shift = shift};
    sweep b = {0};
    vec2 origin = input->bodies->pose[ends.body_a].center;
    place_shape(input->shapes, input->geometries, ends.shape_a, input->bodies->pose[ends.body_a],
                origin, &a.piece);
    place_shape(input->shapes, input->geometries, ends.shape_b, input->bodies->pose[ends.body_b],
                origin, &b.piece);
    return time_of_approach(&a, &b, step->tolerance / 4, 1) == 1;
}

static bool is_solid(const narrow_input *input, const manifold *contact)
{
    pair_ends ends = input->pairs.ends[contact->pair];
    return !(input->shapes->role[ends.shape_b] & ROLE_FIXED) || !is_near_miss(input, ends, contact);
}

uint32_t keep_solid(const narrow_input *input, manifold *contacts, uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (is_solid(input, &contacts[i]))
            contacts[kept++] = contacts[i];
    return kept;
}
