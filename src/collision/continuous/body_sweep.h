/* One body's motion through the step, as the sweeps see it. */
#pragma once

#include "collision/continuous/input.h"
#include "geometry/impact.h"

/* A body that was not fast is taken to have been at its new pose all along. */
typedef struct body_sweep {
    body_pose from;
    vec2 shift;
    float turn;
} body_sweep;

body_sweep body_sweep_of(const continuous_input *input, uint32_t body);

/* Holds an awake shape throughout its motion, if `shift` is added to it over time. */
aabb body_sweep_box(const continuous_input *input, const body_sweep *path, uint32_t shape);

static inline aabb box_along(aabb box, vec2 shift)
{
    return enclose_both(box, (aabb){box.min_x + shift.x, box.min_y + shift.y, box.max_x + shift.x,
                                    box.max_y + shift.y});
}

/* Whether a box that moves by `shift` can meet a still one on the way. */
bool boxes_meet(aabb moving, vec2 shift, aabb still);

void piece_sweep_of(const continuous_input *input, const body_sweep *path, uint32_t shape,
                    vec2 origin, sweep *out);

/* When the first of two shapes must be stopped for the second, or `limit` if that is sooner. */
float time_of_pair_impact(const continuous_input *input, const uint32_t shape[2],
                          const uint32_t body[2], float limit);

/* Takes a fast body back to where it was at that share of its motion, with the velocity it had. */
void body_sweep_stop(const continuous_input *input, uint32_t body, float time);
