/* One body's motion through the step, as the sweeps see it. */
#pragma once

#include "continuous/continuous.h"
#include "geometry/impact.h"

/* A body that was not fast is taken to have been at its new pose all along. */
typedef struct mover {
    body_pose from;
    vec2 shift;
    float turn;
} mover;

mover mover_of(const continuous_input *input, uint32_t body);

/* Holds an awake shape throughout its motion, if `shift` is added to it over time. */
aabb mover_box(const continuous_input *input, const mover *mover, uint32_t shape);

static inline aabb box_along(aabb box, vec2 shift)
{
    return enclose_both(box, (aabb){box.min_x + shift.x, box.min_y + shift.y, box.max_x + shift.x,
                                    box.max_y + shift.y});
}

/* Whether a box that moves by `shift` can meet a still one on the way. */
bool boxes_meet(aabb moving, vec2 shift, aabb still);

void mover_sweep(const continuous_input *input, const mover *mover, uint32_t shape, vec2 origin,
                 sweep *out);

/* When the first of two shapes must be stopped for the second, or `limit` if that is sooner. */
float movers_meet(const continuous_input *input, const uint32_t shape[2], const uint32_t body[2],
                  float limit);

/* Takes a fast body back to where it was at that share of its motion, with the velocity it had. */
void mover_stop(const continuous_input *input, uint32_t body, float time);
