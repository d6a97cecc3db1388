/* The distance between two convex shapes that are given in one frame. Nothing is checked. */
#pragma once

#include <scree/geometry.h>

#include "base/vec2.h"

#include <stdbool.h>

/* A scree_convex of any vertex count. Its core is the shape without the radius. */
typedef struct convex_view {
    const vec2 *vertices;
    uint32_t count;
    float radius;
} convex_view;

static inline convex_view convex_viewed(const scree_convex *convex)
{
    return (convex_view){convex->vertices, convex->count, convex->radius};
}

typedef struct closest_points {
    float distance;  /* between the cores, less both radii: negative where only those overlap */
    vec2 normal;     /* unit, from a to b */
    vec2 on_a, on_b; /* on the surfaces; on_b is on_a + distance * normal */
    /* The cores overlap or touch. Then their distance counts as 0, the normal is zero, and both
     * points are one that the cores share. */
    bool cores_overlap;
} closest_points;

closest_points view_distance(convex_view a, convex_view b);

static inline closest_points convex_distance(const scree_convex *a, const scree_convex *b)
{
    return view_distance(convex_viewed(a), convex_viewed(b));
}
