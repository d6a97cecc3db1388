/* Sends tracers through every box of a scene. */
#pragma once

#include "collision/query/index.h"
#include "trace.h"

/* Up to BUNDLE of them. They go together if their paths are close, and are visited alike either
 * way. */
void trace_scene(const query_scene *scene, tracer *const *tracers, uint32_t count);
