/* Convex shapes laid out for the kernels, to test many pairs with no world. Nothing is checked. */
#pragma once

#include <scree/convex_set.h>

#include "base/memory.h"
#include "data/records.h"

#include <string.h>

/* One block holds this and its arrays. */
struct scree_convex_set {
    heap heap;
    size_t bytes;
    const struct kernels *kernels;
    uint32_t count;
    uint32_t kinds; /* a bit for each that occurs */
    hull *hull;
    piece_core *core, *box;
    uint8_t *kind;
};

/* Null if there is no memory. Every shape must then be set by convex_set_put. */
scree_convex_set *convex_set_allocate(scree_allocator allocator, const struct kernels *kernels,
                                      uint32_t count);
void convex_set_put(scree_convex_set *set, uint32_t i, const scree_convex *shape);
void convex_set_free(scree_convex_set *set);

/* Writes one collision for each pair of the batch. */
void convex_set_collide(const scree_convex_set *set, const scree_pair_batch_def *batch,
                        scree_collision *collisions, uint32_t collision_stride);

/* The batch's arrays need not be aligned. */
static inline uint32_t batch_shape(const scree_pair_batch_def *batch, uint32_t object)
{
    uint32_t shape = object;
    if (batch->shapes)
        memcpy(&shape, (const char *)batch->shapes + (size_t)object * batch->shape_stride,
               sizeof shape);
    return shape;
}

static inline scree_pair batch_pair(const scree_pair_batch_def *batch, uint32_t i)
{
    scree_pair pair;
    memcpy(&pair, (const char *)batch->pairs + (size_t)i * batch->pair_stride, sizeof pair);
    return pair;
}
