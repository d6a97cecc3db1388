/* Convex rings: tidying them, and cutting them into pieces that the kernels can take. */
#pragma once

#include <scree/geometry.h>

#include "data/aabb.h"
#include "data/records.h"

/* Drops points that are repeated, or in line to within rounding, and returns how many are left.
 * If the ring is convex, it is left anticlockwise. */
uint32_t convex_tidy(vec2 *ring, uint32_t count);

/* A ring of more than eight vertices is cut into wedges about a point inside it. */
uint32_t convex_piece_count(uint32_t vertices);
scree_convex convex_piece(const vec2 *ring, uint32_t count, vec2 inside, uint32_t index);

hull hull_of(const scree_convex *convex);

aabb convex_bounds(scree_convex convex);
