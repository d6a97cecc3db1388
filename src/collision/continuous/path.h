/* A body's path through the step: one leg, and one more for each hit. */
#pragma once

#include "collision/continuous/input.h"
#include "geometry/impact.h"

static inline uint32_t outcome_of(const continuous_input *input, uint32_t body)
{
    return body < input->bodies->awake ? input->outcomes.flags[body] : 0;
}

/* The leg that a body is on, which is its last once the sweeps are over. */
static inline leg leg_of(const continuous_input *input, uint32_t body)
{
    uint32_t outcome = outcome_of(input, body);
    if (outcome & OUTCOME_DEFLECTED)
        return input->legs[body];
    body_pose to = input->bodies->pose[body];
    if (body >= input->bodies->awake || outcome == OUTCOME_LOST)
        return (leg){.from = to, .previous = NO_SLOT};
    body_pose from = input->bodies->start[body];
    return (leg){from, vec2_sub(to.center, from.center), input->outcomes.turn[body],
                 .previous = NO_SLOT};
}

/* False, with the leg as it was, if it is the first that the log holds. */
static inline bool step_back(const continuous_input *input, leg *path)
{
    if (path->previous == NO_SLOT)
        return false;
    *path = LIST_ITEMS(&input->log->legs, leg)[path->previous];
    return true;
}

body_pose pose_at(const leg *path, float time);

/* The motion of a shape from time `from` to time `to`, measured from `origin`. */
void sweep_along(const continuous_input *input, const leg *path, uint32_t shape, float from,
                 float to, vec2 origin, sweep *out);
