/* The separating axis test on one pair, in plain arithmetic. Nothing is checked. */
#pragma once

#include <scree/collide.h>

#include "geometry/distance.h"

typedef struct sat_shape {
    convex_view placed;
    /* Normals come from the vertices as they were before placing rounded them. */
    const vec2 *unplaced;
    vec2 rotation;
} sat_shape;

typedef struct axis_log {
    scree_axis *axes;
    uint32_t capacity, count;
} axis_log;

/* The shapes are measured from `origin`, and the results are not. With no log, the test stops at
 * the first axis that separates. */
scree_collision sat_collide(const sat_shape *a, const sat_shape *b, vec2 origin, axis_log *log);
