/* Timing strategies on the work that a simulation gives them.
 *
 * That work depends on margins, sleepers, filters and the pairs kept from earlier steps, which only
 * a world knows. Every strategy gives the same bits, so each candidate gets a world of its own, and
 * all those worlds make the same demands. */
#pragma once

#include "lab/benchmark.h"
#include "lab/lab_scene.h"

/* The steps between so many frames. A lone frame needs a step too, to be searched. */
static inline uint32_t scene_benchmark_steps(uint32_t frames)
{
    return frames > 1 ? frames - 1 : 1;
}

/* Ranks by the mean over all steps, since a simulation searches much in some steps and not at all
 * in others. `error` must not be null. */
scree_status scene_benchmark_run(const benchmark_def *def, const lab_scene *s,
                                 benchmark_result *out, scree_error *error);
