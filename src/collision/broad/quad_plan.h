/* The shape of a quadtree: its boxes in Morton order, and where each branch splits them.
 *
 * The leading thread plans the top of the tree. Below it are subtrees, small enough for a task
 * each. Splits are listed breadth first, so their order alone gives each one's parent. */
#pragma once

#include "base/context.h"
#include "quad_nodes.h"

typedef struct quad_source {
    const aabb *box;     /* finite */
    const uint32_t *ids; /* null: the positions in `box` */
    uint32_t count;      /* below 2^29 */
    uint32_t leaf_size;  /* no leaf holds more; 1 to SUBTREE_ITEMS */
} quad_source;

enum { SUBTREE_ITEMS = 2048 };

typedef struct quad_split {
    uint32_t edge[QUADRANTS + 1]; /* as in quad_branch */
    uint32_t depth;
} quad_split;

typedef struct quad_subtree {
    quad_split *splits;
    uint32_t count;
    uint32_t root; /* the branch that its first split becomes */
} quad_subtree;

typedef struct quad_plan {
    quad_source source;
    const stage_context *context;
    uint64_t *order, *spare;
    quad_split *splits; /* a subtree has fewer splits than items, and keeps them at its first */
    quad_subtree top, *subtrees;
    uint32_t subtree_count, branch_count;
} quad_plan;

/* The plan is in the arena and points into the source. `depth` is how many branches will be above
 * its root, up to 24. False if there is no memory. */
bool quad_plan_make(quad_source source, uint32_t depth, const stage_context *context,
                    quad_plan *plan);
