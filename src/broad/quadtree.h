/* A quadtree built in one go. Boxes are divided by their centres, so each is in one leaf, and
 * every node has the tight bounds of what is under it. */
#pragma once

#include "tree_kernels.h"

#include <stddef.h>

enum { QUADTREE_LEAF_SIZE = 8 };

/* The items are the first nodes, and the root comes straight after them. */
typedef struct quadtree {
    const quad_node *nodes;
    uint32_t items;
} quadtree;

/* How many nodes to provide, items included. */
size_t quadtree_room(uint32_t items, uint32_t leaf_size);

/* Reorders the items, of which there is at least one, and builds the tree after them. */
quadtree quadtree_build(quad_node *nodes, uint32_t items, uint32_t leaf_size);

typedef void quadtree_visitor(void *context, uint32_t id);

/* Visits the items at or under `count` nodes from `first` whose boxes overlap a finite `box`. */
void quadtree_visit(const quad_node *nodes, uint32_t first, uint32_t count, aabb box,
                    quadtree_visitor *visit, void *context);
