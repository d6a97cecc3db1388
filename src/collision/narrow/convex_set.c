#include "collision/narrow/convex_set.h"

#include "geometry/convex.h"
#include "kernels.h"

scree_convex_set *convex_set_allocate(scree_allocator allocator, const kernels *kernels,
                                      uint32_t count)
{
    size_t head = whole_lines(sizeof(scree_convex_set));
    size_t bytes = whole_lines(head + count * (sizeof(hull) + 2 * sizeof(piece_core) + 1));
    heap heap = heap_make(allocator);
    scree_convex_set *set = heap_allocate(&heap, bytes);
    if (!set)
        return NULL;
    *set = (scree_convex_set){heap, bytes, kernels, .count = count};
    set->hull = (hull *)((char *)set + head);
    set->core = (piece_core *)(set->hull + count);
    set->box = set->core + count;
    set->kind = (uint8_t *)(set->box + count);
    return set;
}

void convex_set_free(scree_convex_set *set)
{
    heap heap = set->heap;
    heap_release(&heap, set, set->bytes);
}

static piece_kind kind_of(const scree_convex *shape, aabb bounds)
{
    if (shape->count == 1)
        return KIND_CIRCLE;
    uint32_t corners = 0;
    for (const vec2 *at = shape->vertices; at < shape->vertices + shape->count; at++)
        corners += (at->x == bounds.min_x || at->x == bounds.max_x) &&
                   (at->y == bounds.min_y || at->y == bounds.max_y);
    if (shape->count == 4 && corners == 4 && shape->radius == 0)
        return KIND_BOX;
    return shape->count <= 4 ? KIND_QUAD : KIND_OCT;
}

void convex_set_put(scree_convex_set *set, uint32_t i, const scree_convex *shape)
{
    aabb bounds = convex_bounds(*shape);
    vec2 low = {bounds.min_x / 2, bounds.min_y / 2};
    vec2 high = {bounds.max_x / 2, bounds.max_y / 2};
    set->kind[i] = (uint8_t)kind_of(shape, bounds);
    set->kinds |= 1U << set->kind[i];
    set->box[i] = (piece_core){vec2_add(low, high), .half = vec2_sub(high, low)};
    set->core[i] = (piece_core){.radius = shape->radius, .hull = i};
    if (shape->count == 1)
        set->core[i].origin = shape->vertices[0];
    else
        set->hull[i] = hull_of(shape);
}

static const uint8_t TEST_FOR[KIND_COUNT][KIND_COUNT] = {
    [KIND_CIRCLE] = {TEST_CIRCLES, TEST_CIRCLE_HULL, TEST_CIRCLE_HULL, TEST_CIRCLE_HULL},
    [KIND_BOX] = {TEST_HULL_CIRCLE, TEST_BOXES, TEST_QUADS, TEST_HULLS},
    [KIND_QUAD] = {TEST_HULL_CIRCLE, TEST_QUADS, TEST_QUADS, TEST_HULLS},
    [KIND_OCT] = {TEST_HULL_CIRCLE, TEST_HULLS, TEST_HULLS, TEST_HULLS}};

static inline void put_pair(pair_block *block, uint32_t at, const scree_pair_batch_def *batch,
                            uint32_t i)
{
    scree_pair pair = batch_pair(batch, i);
    block->pair[at] = i;
    block->object[0][at] = pair.a;
    block->object[1][at] = pair.b;
    block->shape[0][at] = batch_shape(batch, pair.a);
    block->shape[1][at] = batch_shape(batch, pair.b);
}

/* Each test has a block of pairs, which goes to its kernel when full. */
static void collide_mixed(const scree_convex_set *set, scree_pair_batch_def batch,
                          const set_job *job)
{
    pair_block blocks[TEST_COUNT];
    uint32_t filled[TEST_COUNT] = {0};
    for (uint32_t i = 0; i < batch.pair_count; i++) {
        scree_pair pair = batch_pair(&batch, i);
        set_test test = TEST_FOR[set->kind[batch_shape(&batch, pair.a)]]
                                [set->kind[batch_shape(&batch, pair.b)]];
        put_pair(&blocks[test], filled[test]++, &batch, i);
        if (filled[test] == BLOCK_PAIRS) {
            set->kernels->sets->collide(job, test, &blocks[test], BLOCK_PAIRS);
            filled[test] = 0;
        }
    }
    for (set_test test = 0; test < TEST_COUNT; test++)
        set->kernels->sets->collide(job, test, &blocks[test], filled[test]);
}

/* A set of one kind needs no sorting. */
static void collide_uniform(const scree_convex_set *set, scree_pair_batch_def batch,
                            const set_job *job)
{
    pair_block block;
    for (uint32_t first = 0, count = 0; first < batch.pair_count; first += count) {
        count = batch.pair_count - first < BLOCK_PAIRS ? batch.pair_count - first : BLOCK_PAIRS;
        for (uint32_t i = 0; i < count; i++)
            put_pair(&block, i, &batch, first + i);
        set->kernels->sets->collide(job, TEST_FOR[set->kind[0]][set->kind[0]], &block, count);
    }
}

void convex_set_collide(const scree_convex_set *set, const scree_pair_batch_def *batch,
                        scree_collision *collisions, uint32_t collision_stride)
{
    set_job job = {.shapes = {.core = set->core, .hull = set->hull},
                   .box = set->box,
                   .transforms = batch->transforms,
                   .transform_stride = batch->transform_stride,
                   .collisions = collisions,
                   .collision_stride = collision_stride};
    if (set->kinds & (set->kinds - 1))
        collide_mixed(set, *batch, &job);
    else
        collide_uniform(set, *batch, &job);
}
