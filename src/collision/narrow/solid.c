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

/* A platform holds what it held in the last step, and what has just come down on it. Anything
 * deeper is on its way through. `outward` points from the platform to its visitor. */
static bool platform_holds(const narrow_input *input, const manifold *contact, uint32_t platform,
                           uint32_t visitor, vec2 outward)
{
    const step_settings *step = input->step;
    if (vec2_dot(outward, vec2_perp(input->bodies->pose[platform].rotation)) < 0.5F)
        return false;
    float landing = vec2_dot(
        vec2_sub(input->bodies->velocity[platform].linear, input->bodies->velocity[visitor].linear),
        outward);
    float allowed = step->speculative + larger(landing, 0) * step->h * (float)step->substeps;
    return least_separation(contact) > -allowed ||
           touched_at(&input->pairs.impulses[contact->pair], step->last_stamp);
}

static bool is_solid(const narrow_input *input, const manifold *contact)
{
    pair_ends ends = input->pairs.ends[contact->pair];
    int role_a = input->shapes->role[ends.shape_a];
    int role_b = input->shapes->role[ends.shape_b];
    if ((role_a & ROLE_ONE_WAY) &&
        !platform_holds(input, contact, ends.body_a, ends.body_b, contact->normal))
        return false;
    if ((role_b & ROLE_ONE_WAY) &&
        !platform_holds(input, contact, ends.body_b, ends.body_a, vec2_scale(contact->normal, -1)))
        return false;
    return !(role_b & ROLE_FIXED) || !is_near_miss(input, ends, contact);
}

uint32_t keep_solid(const narrow_input *input, manifold *contacts, uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (is_solid(input, &contacts[i]))
            contacts[kept++] = contacts[i];
    return kept;
}
