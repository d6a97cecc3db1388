/* The kernels that build and search quadtrees. */
#pragma once

#include "broad_kernels.h"

/* Bounds its children, nodes first to first + count - 1. With none it is an item, whose id is
 * `first`. No item has more than QUAD_MAX_DEPTH nodes above it. */
enum { QUAD_MAX_DEPTH = 32 };
typedef struct quad_node {
    aabb box;
    uint32_t first, count;
} quad_node;

typedef struct tree_kernels {
    /* Takes up to PACKET_SIZE boxes down a tree together, and lists id and tag of each overlap. */
    void (*descend)(const box_columns *packet, const quad_node *nodes, uint32_t root,
                    hit_list *hits);
} tree_kernels;

extern const tree_kernels tree_kernels_baseline, tree_kernels_avx2;
