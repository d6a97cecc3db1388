/* Sends tracers through every box of a scene. */
#pragma once

#include "collision/query/index.h"
#include "trace.h"

/* The box around its path, up to a fraction. */
static inline aabb tracer_sweep(const tracer *tracer, float fraction)
{
    vec2 from = tracer->origin;
    vec2 to = vec2_add(from, vec2_scale(tracer->translation, fraction));
    return (aabb){lesser(from.x, to.x) - tracer->half.x, lesser(from.y, to.y) - tracer->half.y,
                  larger(from.x, to.x) + tracer->half.x, larger(from.y, to.y) + tracer->half.y};
}

/* Up to BUNDLE of them. They are traced as a packet if their paths are close, with the same results
 * either way. */
void trace_scene(const query_scene *scene, tracer *const *tracers, uint32_t count);
