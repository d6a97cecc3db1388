/* The awake shapes as swept discs, in blocks under a shallow tree of their bounds. It is built in
 * each step that has a fast body, mostly in the order that the rows already have. */
#pragma once

#include "collision/continuous/input.h"
#include "sweep_kernels.h"

enum { DISC_TREE_LEVELS = 5 };

/* Entry i of level 0 bounds block i, and entry i of a higher level bounds entries 32 i to 32 i + 31
 * of the one below. */
typedef struct disc_tree {
    const sweep_kernels *kernels;
    disc_block *blocks;
    bounds_block *level[DISC_TREE_LEVELS];
    uint32_t *place; /* by shape row; null if that is the row itself */
    uint32_t block_count, levels;
} disc_tree;

size_t disc_tree_bytes(uint32_t rows);

/* If `for_pairs`, it is sorted by place when the order of the rows would make those slow to find.
 */
disc_tree disc_tree_build(const continuous_input *input, bool for_pairs,
                          const stage_context *context);

static inline sweep_bounds disc_tree_bounds(const disc_tree *tree, uint32_t block)
{
    return bounds_in(tree->level[0], block);
}

/* Visits the blocks from `first` on that can need a sweep against `bounds`, some at a time: bit i
 * of `mask` stands for block `base` + i. */
typedef void block_visitor(void *context, uint32_t base, uint32_t mask);
void disc_tree_visit(const disc_tree *tree, const sweep_bounds *bounds, uint32_t first,
                     block_visitor *visit, void *context);

static inline uint32_t disc_tree_place(const disc_tree *tree, uint32_t row)
{
    return tree->place ? tree->place[row] : row;
}

/* From time `from` on. */
sweep_bounds disc_bounds(const swept_disc *disc, float from);

/* Gives the disc at a place a new path from time `from` on. */
void disc_tree_redirect(const disc_tree *tree, uint32_t place, const swept_disc *disc, float from);
