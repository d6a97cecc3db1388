/* The kernels that test pairs from a set of shapes, straight from and into the caller's arrays. */
#pragma once

#include "isa.h"
#include <scree/collide.h>

#include "narrow_kernels.h"

typedef enum set_test {
    TEST_CIRCLES,
    TEST_CIRCLE_HULL,
    TEST_HULL_CIRCLE,
    TEST_BOXES,
    TEST_QUADS, /* hulls of up to four vertices */
    TEST_HULLS,
    TEST_COUNT
} set_test;

typedef struct set_job {
    shape_view shapes;     /* `core` and `hull` only; here a box has a hull too */
    const piece_core *box; /* each shape's bounds, as the core of a box */
    const scree_transform *transforms;
    scree_collision *collisions;
    size_t transform_stride, collision_stride;
} set_job;

enum { BLOCK_PAIRS = 64 };

/* Pairs that take the same test. */
typedef struct pair_block {
    uint32_t pair[BLOCK_PAIRS];
    uint32_t object[2][BLOCK_PAIRS], shape[2][BLOCK_PAIRS];
} pair_block;

typedef struct set_kernels {
    /* Writes the collisions of the block's first `count` pairs, and may overwrite the rest of the
     * block. */
    void (*collide)(const set_job *job, set_test test, pair_block *block, uint32_t count);
    /* How many transforms from the first on are known to be valid, counted in whole eights: their
     * positions within `limit`, and their rotations' squared lengths within `slack` of 1. */
    uint32_t (*count_valid_transforms)(const scree_transform *transforms, size_t stride,
                                       uint32_t count, float limit, float slack);
} set_kernels;

extern const set_kernels EIGHT_LANE_KERNEL(set_kernels);
