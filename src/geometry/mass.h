/* Area, centroid and inertia of outlines. */
#pragma once

#include "data/geometries.h"

/* Of all points within `radius` of a point, a segment or an anticlockwise convex polygon. */
area_moments convex_moments(const vec2 *vertices, uint32_t count, float radius);

/* The outward unit normal of an edge of an anticlockwise ring. */
vec2 edge_normal(vec2 from, vec2 to);
