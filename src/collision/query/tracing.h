/* Sends tracers through every box of a scene. */
#pragma once

#include "collision/query/index.h"
#include "trace.h"

/* Up to BUNDLE of them. They are traced as a packet if their paths are close, with the same results
 * either way. */
void trace_scene(const query_scene *scene, tracer *const *tracers, uint32_t count);
