/* The shape of a quadtree: its boxes in Morton order, and where each branch divides them.
 *
 * The leading thread plans the trunk. What hangs from it are limbs, small enough for a task each.
 * Forks are listed breadth first, so their order alone says which is whose child. */
#pragma once

#include "base/context.h"
#include "quad_nodes.h"

typedef struct quad_source {
    const aabb *box;     /* finite */
    const uint32_t *ids; /* null: the positions in `box` */
    uint32_t count;      /* below 2^29 */
    uint32_t leaf_size;  /* no leaf holds more; 1 to LIMB_ITEMS */
} quad_source;

enum { LIMB_ITEMS = 2048 };

typedef struct quad_fork {
    uint32_t edge[QUADRANTS + 1]; /* as in quad_branch */
    uint32_t depth;
} quad_fork;

typedef struct quad_limb {
    quad_fork *forks;
    uint32_t count;
    uint32_t root; /* the branch that its first fork becomes */
} quad_limb;

typedef struct quad_plan {
    quad_source source;
    const stage_context *context;
    uint64_t *order, *spare;
    quad_fork *forks; /* a limb has fewer forks than items, and keeps them at its first item */
    quad_limb trunk, *limbs;
    uint32_t limb_count, branch_count;
} quad_plan;

/* The plan is in the arena and points into the source. False if there is no memory. */
bool quad_plan_make(quad_source source, const stage_context *context, quad_plan *plan);
