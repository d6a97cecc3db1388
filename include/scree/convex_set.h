/* Collision detection alone, for many pairs at once on the SIMD kernels. Units and limits are those
 * of <scree/collide.h>. */
#ifndef SCREE_CONVEX_SET_H
#define SCREE_CONVEX_SET_H

#include <scree/broadphase.h>
#include <scree/collide.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Shapes that are checked and laid out once. A set never changes, so threads may share it. */
typedef struct scree_convex_set scree_convex_set;

typedef struct scree_convex_set_def {
    uint32_t size;
    uint32_t count; /* 0; up to 2^24 */
    const scree_convex *shapes;
    uint32_t shape_stride; /* sizeof(scree_convex) */
    scree_isa isa;         /* SCREE_ISA_AUTO; never changes a result */
    scree_allocator allocator;
} scree_convex_set_def;

SCREE_API void scree_convex_set_def_init(scree_convex_set_def *def, uint32_t size);

/* Makes a set, which you destroy. Destroying null is allowed. */
SCREE_API scree_status scree_convex_set_create(const scree_convex_set_def *def,
                                               scree_convex_set **set, scree_error *error);
SCREE_API void scree_convex_set_destroy(scree_convex_set *set);

/* Objects, each of which is one of the set's shapes in some place, and pairs of them to test. */
typedef struct scree_pair_batch_def {
    uint32_t size;
    uint32_t object_count; /* 0 */
    const scree_transform *transforms;
    const uint32_t *shapes;    /* each object's index in the set; null: object i has shape i */
    const scree_pair *pairs;   /* of objects, as scree_broadphase_find_pairs gives them */
    uint32_t pair_count;       /* 0 */
    uint32_t transform_stride; /* sizeof(scree_transform) */
    uint32_t shape_stride;     /* sizeof(uint32_t) */
    uint32_t pair_stride;      /* sizeof(scree_pair) */
} scree_pair_batch_def;

SCREE_API void scree_pair_batch_def_init(scree_pair_batch_def *def, uint32_t size);

/* Writes a collision for every pair: that of scree_convex_collide, but for rounding and for ties
 * between axes. `collisions` must not overlap the input. Each call checks all of its objects, and
 * allocates nothing. */
SCREE_API scree_status scree_convex_set_collide(const scree_convex_set *set,
                                                const scree_pair_batch_def *batch,
                                                scree_collision *collisions,
                                                uint32_t collision_stride, scree_error *error);

#ifdef __cplusplus
}
#endif

#endif
