/* The kernel that follows a moving box through a quadtree. */
#pragma once

#include "base/vec2.h"
#include "quad_nodes.h"

/* A box whose centre is at origin + t * translation, for t from 0 to `limit`. */
typedef struct tracer {
    vec2 origin, translation, half;
    float limit;
    /* It may lower `limit`. Below zero, that ends the trace. */
    void (*visit)(struct tracer *tracer, uint32_t id);
} tracer;

/* Visits each item that the box meets by the limit then in force, roughly from near to far. */
typedef void trace_kernel(const quadtree *tree, tracer *tracer);

/* Whether a translation runs down an axis, as the kernels judge it. */
static inline bool runs_backwards(float translation)
{
    return translation < -1e-30F;
}

/* The same for eight tracers that agree on that in both axes. It pays when their paths are close.
 */
enum { BUNDLE = 8 };
typedef void bundle_kernel(const quadtree *tree, tracer *const tracers[BUNDLE]);

trace_kernel trace_baseline, trace_avx2;
bundle_kernel trace_bundle_baseline, trace_bundle_avx2;
