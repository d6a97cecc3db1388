/* An independent check that pieces tile an outline. */
#pragma once

#include "support.h"

#define RING(...) ((scree_ring){(scree_vec2[]){__VA_ARGS__}, COUNT(((scree_vec2[]){__VA_ARGS__}))})

scree_outline_def outline_of(scree_ring outer, const scree_ring *holes, uint32_t hole_count);

/* Positive if the triangle is anticlockwise. */
double cross_at(scree_vec2 a, scree_vec2 b, scree_vec2 c);

/* Asserts that the piece is strictly convex, and returns its area. */
double convex_area(const scree_convex *piece);

/* Decomposes the outline, and asserts that the pieces are convex, lie inside it, do not overlap,
 * and add up to its area. */
scree_outline_info assert_tiles(const scree_outline_def *def);
