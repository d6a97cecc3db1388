/* Keeping the shapes' boxes around them. */
#pragma once

#include "data/batches.h"
#include "data/shapes.h"

/* Renews the box of every awake shape that has left it, or at times soon will, and returns how many
 * are marked `moved`. */
uint32_t bounds_refit(shapes *shapes, const bodies *bodies, const geometries *geometries,
                      const step_settings *step, const stage_context *context);

/* Gives every awake shape a box with no margin, and marks it `moved`. */
void bounds_tighten(shapes *shapes, const bodies *bodies, const geometries *geometries,
                    const step_settings *step, const stage_context *context);

/* Gives one shape, awake or not, a box with no margin. */
void bounds_fit_one(shapes *shapes, const bodies *bodies, const geometries *geometries,
                    float speculative, const struct kernels *kernels, uint32_t row);
