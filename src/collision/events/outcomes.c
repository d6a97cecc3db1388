#include "collision/events/outcomes.h"

#include <string.h>

outcomes outcomes_take(arena *arena, const shapes *shapes, uint32_t pairs)
{
    if (!(shapes->roles_seen & ROLES_REPORTING))
        return (outcomes){0};
    outcomes taken = {ARENA_ARRAY(arena, uint8_t, pairs), ARENA_ARRAY(arena, outcome, pairs)};
    if (taken.written)
        memset(taken.written, 0, pairs);
    return taken;
}

/* Points that land within a sub-step of each other share the hit by their speeds, so a flat landing
 * is at its middle. */
static void measure_approach(const contact_batch *batch, uint32_t lane, const float separation[2],
                             float h, const bodies *bodies, pair_ends ends, outcome *out)
{
    body_velocity a = bodies->velocity[ends.body_a];
    body_velocity b = bodies->velocity[ends.body_b];
    out->normal = (vec2){batch->normal_x[lane], batch->normal_y[lane]};
    float closing = vec2_dot(out->normal, vec2_sub(a.linear, b.linear));
    float total = 0;
    float moment = 0;
    for (int i = 0; i < 2; i++) {
        const contact_row *row = &batch->point[i];
        float speed =
            closing + a.angular * row->jacobian_a[lane] - b.angular * row->jacobian_b[lane];
        if (speed <= 0 || separation[i] > larger(out->separation, 0) + speed * h)
            continue;
        out->speed = larger(out->speed, speed);
        total += speed;
        moment -= speed * row->jacobian_a[lane];
    }
    if (total > 0)
        out->point = vec2_add(
            bodies->pose[ends.body_a].center,
            vec2_rotate(out->normal, (vec2){batch->tangent.jacobian_a[lane], moment / total}));
}

void outcomes_record(outcomes out, batch_run run, const step_settings *step, const pair_ends *ends,
                     const shapes *shapes, const bodies *bodies)
{
    float parting = PARTING_TOLERANCES * step->tolerance;
    for (uint32_t k = 0; out.written && k < run.count; k++) {
        const contact_batch *batch = &run.batch[k];
        for (uint32_t lane = 0; lane < batch->count; lane++) {
            uint32_t pair = batch->pair[lane];
            uint32_t roles = shapes->role[ends[pair].shape_a] | shapes->role[ends[pair].shape_b];
            if (!(roles & ROLES_REPORTING))
                continue;
            bool has_second = batch->point[1].mass[lane] > 0;
            float separation[2] = {batch->separation[0][lane] - step->slop,
                                   has_second ? batch->separation[1][lane] - step->slop : NO_POINT};
            outcome result = {.separation = lesser(separation[0], separation[1]),
                              .impulse = batch->carried[lane]};
            if (!(result.impulse > 0 || result.separation <= parting))
                continue;
            if ((roles & ROLE_HIT_EVENTS) && result.impulse > 0)
                measure_approach(batch, lane, separation, step->h, bodies, ends[pair], &result);
            out.outcome[pair] = result;
            out.written[pair] = 1;
        }
    }
}
