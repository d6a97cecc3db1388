/* Continuous collision. After the solver, the paths of fast bodies are searched for hits, which are
 * then taken in order of time. Each gives its bodies an impulse, and a new path for the rest of the
 * step. */
#pragma once

#include "collision/continuous/input.h"
#include "data/features.h"

/* A bullet may not overlap, so it is fast once it moves further than contacts reach. Returns
 * whether that makes any fast. */
bool continuous_mark_bullets(const continuous_input *input);

/* The arena must have `continuous_scratch` bytes. It keeps the legs, which this sets in `input`.
 * The heap is only for the log. */
void continuous_sweep(continuous_input *input, features features, sleeper_waker waker,
                      const stage_context *context);
size_t continuous_scratch(const bodies *bodies, const shapes *shapes);
