/* Outlines without a world: convex pieces, mass properties, convexity, hulls and collision.
 *
 * Lengths are in any one unit, and coordinates are at most 1e12 in size. Every call is safe on any
 * thread, keeps no pointer, and gives back its scratch memory before it returns. Each can fail
 * with SCREE_INVALID, SCREE_LIMIT past 1,000,000 points, or SCREE_NO_MEMORY. */
#ifndef SCREE_OUTLINE_H
#define SCREE_OUTLINE_H

#include <scree/collide.h>
#include <scree/geometry.h>
#include <scree/world.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Rings run either way round. Closing points, repeats, straight runs and rings that touch are all
 * accepted. */
typedef struct scree_outline_def {
    uint32_t size;
    uint32_t point_count; /* 3 or more; 1,000,000 at most, with those of the holes */
    const scree_vec2 *points;
    const scree_ring *holes;
    uint32_t hole_count;       /* 0 */
    uint32_t reserved;         /* 0 */
    scree_allocator allocator; /* the C library's; for scratch memory */
} scree_outline_def;

SCREE_API void scree_outline_def_init(scree_outline_def *def, uint32_t size);

typedef struct scree_outline_info {
    uint32_t piece_count;
    float area;
    scree_vec2 centroid;
    double inertia; /* about the centroid, at density 1 */
} scree_outline_info;

/* Cuts the outline into strictly convex pieces that do not overlap and whose vertices are its own
 * points. Writes up to `capacity` of them; twice the number of points is always enough. `info` may
 * be null. Crossing edges, a ring with no area, and a hole outside the outline or inside another
 * are SCREE_INVALID, and the message names the place. */
SCREE_API scree_status scree_outline_decompose(const scree_outline_def *def, scree_convex *pieces,
                                               uint32_t capacity, scree_outline_info *info,
                                               uint32_t info_size, scree_error *error);

/* Sets `is_convex` to 1 if the outline is a convex polygon with some area and no holes, else 0.
 * The test is exact: a dent of one bit counts. */
SCREE_API scree_status scree_outline_is_convex(const scree_outline_def *def, uint32_t *is_convex,
                                               scree_error *error);

/* Takes `points` as a cloud, and ignores holes. Writes up to `capacity` corners of its convex hull,
 * anticlockwise from the leftmost, and sets `count` to how many there are: 2 if the points are in
 * line, and 1 if they are all the same. Here one point is enough. */
SCREE_API scree_status scree_outline_hull(const scree_outline_def *def, scree_vec2 *corners,
                                          uint32_t capacity, uint32_t *count, scree_error *error);

enum { SCREE_MAX_PIECE_PAIRS = 250000 };

/* Two shapes, each of convex pieces that do not overlap, as scree_outline_decompose and
 * scree_geometry_get_pieces give them. Pieces and transforms have the limits of scree/collide.h. */
typedef struct scree_pieces_def {
    uint32_t size;
    uint32_t count_a, count_b; /* 1 or more; SCREE_LIMIT past SCREE_MAX_PIECE_PAIRS pairs */
    uint32_t reserved;         /* 0 */
    const scree_convex *a, *b;
    scree_transform at_a, at_b; /* the identity */
    scree_allocator allocator;  /* the C library's; for scratch memory */
} scree_pieces_def;

SCREE_API void scree_pieces_def_init(scree_pieces_def *def, uint32_t size);

typedef struct scree_pieces_result {
    scree_collision collision;
    float distance;            /* 0 if the shapes touch or overlap */
    uint32_t convex;           /* 1 if both shapes were tested whole */
    uint32_t piece_a, piece_b; /* the two that overlap most, or are nearest */
    uint32_t axis_count;
} scree_pieces_result;

/* scree_convex_explain for such shapes. Writes up to `capacity` axes. Two convex shapes of up to
 * SCREE_MAX_RING_VERTICES vertices are tested whole, and have the axes of
 * scree_convex_rings_explain. Otherwise the axes and the contact points are those of `piece_a` and
 * `piece_b`, and the normal, depth and MTV are those of the shortest move found that separates
 * every pair of pieces. That search tries about 100 directions, and may miss a narrow exit. */
SCREE_API scree_status scree_pieces_explain(const scree_pieces_def *def,
                                            scree_pieces_result *result, uint32_t result_size,
                                            scree_axis *axes, uint32_t capacity,
                                            scree_error *error);

#ifdef __cplusplus
}
#endif

#endif
