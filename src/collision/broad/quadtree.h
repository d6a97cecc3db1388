/* A quadtree that is built whole, in parallel. Boxes are divided by their centres, so each is in
 * one leaf, and every quadrant has the tight bounds of what is in it. */
#pragma once

#include "collision/broad/quad_plan.h"

enum { QUADTREE_LEAF_SIZE = 8 };

/* Builds a tree in the arena, which also keeps its plan until the caller rewinds. False if there is
 * no memory. */
bool quadtree_build(quad_source source, const stage_context *context, quadtree *tree);

/* The same for a part of a larger tree, which will have `depth` branches above its root. */
bool quadtree_build_below(quad_source source, uint32_t depth, const stage_context *context,
                          quadtree *tree);

/* The most that quadtree_build takes from the arena, which is when every leaf holds one box. */
static inline size_t quadtree_most_scratch(size_t count)
{
    return count * (sizeof(quad_branch) + sizeof(quad_split) + 80) + (32 << 10);
}

/* For a tree that outlives the arena: make a plan, then carry it out in this many bytes. */
size_t quadtree_bytes(const quad_plan *plan);
quadtree quadtree_build_in(void *memory, const quad_plan *plan);

typedef void quadtree_visitor(void *context, uint32_t id);

/* Visits each item whose box overlaps `box`. A zeroed tree is empty. */
void quadtree_visit(const quadtree *tree, aabb box, quadtree_visitor *visit, void *context);

static inline aabb quadtree_item(const quadtree *tree, uint32_t i)
{
    const box_columns *items = &tree->items;
    return (aabb){items->min_x[i], items->min_y[i], items->max_x[i], items->max_y[i]};
}

/* Compiler vectors, which every target has. Callers that query one box seldom have the kernel
 * table. */
typedef float four_floats __attribute__((vector_size(16), aligned(4), may_alias));
typedef int32_t four_integers __attribute__((vector_size(16)));

/* Bit k says whether box `first` + k overlaps `box`. */
static inline uint32_t four_overlaps(const box_columns *boxes, uint32_t first, aabb box)
{
    four_integers hit_bits = (*(const four_floats *)(boxes->min_x + first) <= box.max_x) &
                             (*(const four_floats *)(boxes->min_y + first) <= box.max_y) &
                             (*(const four_floats *)(boxes->max_x + first) >= box.min_x) &
                             (*(const four_floats *)(boxes->max_y + first) >= box.min_y) &
                             (four_integers){1, 2, 4, 8};
    return (uint32_t)(hit_bits[0] | hit_bits[1] | hit_bits[2] | hit_bits[3]);
}
