/* The broad phase alone, with no world: boxes in, overlapping pairs out, frame after frame. */
#ifndef SCREE_BROADPHASE_H
#define SCREE_BROADPHASE_H

#include <scree/world.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct scree_broadphase scree_broadphase;

typedef struct scree_broadphase_def {
    uint32_t size;
    scree_strategy strategy;    /* SCREE_STRATEGY_HYBRID */
    uint32_t quadtree_capacity; /* 8; boxes that a node holds before it splits, 1 to 1,024 */
    float grid_cell_size;       /* 0, for automatic; held to 0.5 to 64 typical boxes */
    uint32_t threads;           /* 1; 1 to 256 */
    scree_isa isa;              /* SCREE_ISA_AUTO */
    uint64_t max_pairs;         /* 50 million; a frame that has more gives SCREE_LIMIT */
    scree_allocator allocator;
    scree_executor executor; /* none: OpenMP */
} scree_broadphase_def;

SCREE_API void scree_broadphase_def_init(scree_broadphase_def *def, uint32_t size);

/* Makes a broad phase, which you destroy. A null `def` means the defaults. It takes one call at a
 * time, and shares nothing with any other. */
SCREE_API scree_status scree_broadphase_create(const scree_broadphase_def *def,
                                               scree_broadphase **broadphase, scree_error *error);

/* Null is allowed. */
SCREE_API void scree_broadphase_destroy(scree_broadphase *broadphase);

enum {
    /* Your promise that the same boxes are static as in the last call, with the same bounds and
     * filters. They may then go unread, so that a frame of `hybrid` or `quadtree` costs in
     * proportion to the moving boxes. A broken promise gives stale pairs and no other harm. It is
     * ignored in the first call, after one that failed, and when `count` has changed. */
    SCREE_FRAME_SAME_STATIC = 1
};

/* One frame's boxes, in any units. Two make a pair if they overlap or touch, their filters collide,
 * and at least one is not static. */
typedef struct scree_frame_def {
    uint32_t size;
    uint32_t count;              /* 0; up to 2^28 */
    const scree_aabb *boxes;     /* finite, with min <= max */
    const scree_filter *filters; /* null: all collide */
    const uint8_t *is_static;    /* null: none is */
    uint32_t box_stride;         /* sizeof(scree_aabb) */
    uint32_t filter_stride;      /* sizeof(scree_filter) */
    uint32_t static_stride;      /* 1 */
    uint32_t flags;              /* 0; SCREE_FRAME_SAME_STATIC */
} scree_frame_def;

SCREE_API void scree_frame_def_init(scree_frame_def *def, uint32_t size);

/* Two positions in an array. The layout is final. */
typedef struct scree_pair {
    uint32_t a, b;
} scree_pair;

/* Finds every pair, with a < b, sorted by a and then b. The array belongs to the broad phase and
 * lasts until the next call of this function, even one that fails.
 *
 * Anything may change between frames, the count too. Static boxes that keep their place in the
 * array and their bounds are not indexed again. Once warm, it allocates nothing. */
SCREE_API scree_status scree_broadphase_find_pairs(scree_broadphase *broadphase,
                                                   const scree_frame_def *frame,
                                                   const scree_pair **pairs, uint32_t *count,
                                                   scree_error *error);

/* The width and height of the grid's cells in the last search. Both are 0 if it used no grid, as
 * with another strategy or with up to 128 boxes. */
SCREE_API scree_vec2 scree_broadphase_get_grid_cell(const scree_broadphase *broadphase);

/* The most bytes that it has ever held from its allocator. */
SCREE_API uint64_t scree_broadphase_get_peak_memory(const scree_broadphase *broadphase);

#ifdef __cplusplus
}
#endif

#endif
