/* The kernel that follows a moving box through a quadtree. */
#pragma once

#include "base/vec2.h"
#include "tree_kernels.h"

/* A box whose centre is at origin + t * translation, for t from 0 to `limit`. */
typedef struct tracer {
    vec2 origin, translation, half;
    float limit;
    /* It may lower `limit`. Below zero, that ends the trace. */
    void (*visit)(struct tracer *tracer, uint32_t id);
} tracer;

/* Visits each item that the box meets by the limit then in force, roughly from near to far. */
typedef void trace_kernel(const quadtree *tree, tracer *tracer);

trace_kernel trace_baseline, trace_avx2;
