/* Points in no order: sorting them, and wrapping them in their convex hull. */
#pragma once

#include <scree/geometry.h>

#include "base/arena.h"
#include "base/vec2.h"

/* Leaves the points' indices in the low halves of `order`, by x and then by y. `order` has room
 * for twice `count`. */
void cloud_sort(const vec2 *points, uint32_t count, uint64_t *order);

/* Writes the hull's corners anticlockwise from the leftmost, and returns their number, which is
 * under three if it has no area. `order` is as above, and `ring` has room for `count` + 1. */
uint32_t cloud_hull(const vec2 *points, uint32_t count, uint64_t *order, vec2 *ring);

/* The same in the arena. Its points are null if there is no memory. */
scree_ring cloud_hull_in(arena *arena, scree_ring cloud);
