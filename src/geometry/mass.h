/* Area, centroid and inertia of outlines. */
#pragma once

#include <scree/collide.h>

#include "data/geometries.h"
#include "geometry/rings.h"

/* Of all points within `radius` of a point, a segment or an anticlockwise convex polygon. */
area_moments convex_moments(const vec2 *vertices, uint32_t count, float radius);

/* A point or a segment with no radius has no mass, and its centroid is its midpoint. */
scree_convex_mass convex_mass(const scree_convex *convex, float density);

/* Exact without a radius. With one it is Steiner's formula, which counts twice where the margins of
 * two edges overlap: a little at each reflex vertex, and across gaps narrower than twice the
 * radius. */
area_moments rings_moments(const rings *rings, float radius);

/* The outward unit normal of an edge of an anticlockwise ring. */
vec2 edge_normal(vec2 from, vec2 to);
