/* The kernel that follows a moving box through a quadtree. */
#pragma once

#include "base/vec2.h"
#include "isa.h"
#include "quad_nodes.h"

/* A box whose centre is at origin + t * translation, for t from 0 to `limit`. */
typedef struct tracer {
    vec2 origin, translation, half;
    float limit;
    /* It may lower `limit`. Below zero, that ends the trace. */
    void (*visit)(struct tracer *tracer, uint32_t id);
    uint32_t classes; /* it passes through all others */
} tracer;

/* Visits each item that the box hits before the current limit, roughly from near to far. */
typedef void trace_kernel(const labelled_tree *tree, tracer *tracer);

/* Whether a translation runs down an axis, as the kernels judge it. */
static inline bool runs_backwards(float translation)
{
    return translation < -1e-30F;
}

/* The same for eight tracers that agree on `runs_backwards` in both axes. It is faster when their
 * paths are close. */
enum { BUNDLE = 8 };
typedef void bundle_kernel(const labelled_tree *tree, tracer *const tracers[BUNDLE]);

trace_kernel EIGHT_LANE_KERNEL(trace);
bundle_kernel EIGHT_LANE_KERNEL(trace_bundle);
