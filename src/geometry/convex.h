/* Convex shapes: making, checking and bounding them, and cutting them into pieces for the kernels.
 */
#pragma once

#include <scree/collide.h>

#include "data/aabb.h"
#include "data/records.h"

/* Drops points that are repeated, or in line to within rounding, and returns how many are left.
 * If the ring is convex, it is left anticlockwise. */
uint32_t convex_tidy(vec2 *ring, uint32_t count);

typedef enum convex_defect {
    DEFECT_NONE,
    DEFECT_REPEATED_VERTEX,
    DEFECT_RIGHT_TURN,
    DEFECT_NO_AREA
} convex_defect;

/* The first reason that a ring is not convex and anticlockwise, and the vertex where it shows. */
convex_defect convex_find_defect(const vec2 *ring, uint32_t count, uint32_t *vertex);

/* These are centred on the origin. A capsule lies along x, and with no length is a circle. */
scree_convex convex_box(float width, float height);
scree_convex convex_capsule(float length, float radius);
void convex_regular_ring(uint32_t sides, float radius, vec2 *ring);

/* The transformed shape, relative to `origin`. Only the vertices in use are written. */
void convex_place(const scree_convex *convex, scree_transform at, vec2 origin, scree_convex *out);

/* A ring of more than eight vertices is cut into wedges about a point inside it. */
uint32_t convex_piece_count(uint32_t vertices);
scree_convex convex_piece(const vec2 *ring, uint32_t count, vec2 inside, uint32_t index);

hull hull_of(const scree_convex *convex);

aabb convex_bounds(scree_convex convex);

/* The least disc about the centre of `bounds` that holds the shape. */
scree_disc convex_bounding_disc(const scree_convex *convex, aabb bounds);
