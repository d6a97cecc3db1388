/* The sweep kernel that takes a block of discs down a quadtree together. Each quadrant keeps only
 * the discs whose paths come near it, so the block may be spread over any area. */
#pragma once

#include "lane_paths.h"
#include "quad_nodes.h"

/* Branches are opened a wave at a time, so that their cache misses overlap. The stack stays in
 * order of depth, and no depth has more than the children of one wave. */
enum { BRANCH_WAVE = 8, MOST_WAITING = QUADRANTS * BRANCH_WAVE * QUAD_MAX_DEPTH + 1 };

typedef struct node_visit {
    uint32_t node, discs;
} node_visit;

typedef struct path_boxes {
    lanes4 sides[SWEEP_BLOCK / 8];
} path_boxes;

INLINE void share_among_quadrants(const path_boxes *paths, uint32_t discs,
                                  const quad_branch *branch, uint32_t shares[QUADRANTS])
{
    FOR_EIGHTS_OF (i, discs) {
        UNROLLED for (int q = 0; q < QUADRANTS; q++)
        {
            aabb box = {branch->min_x[q], branch->min_y[q], branch->max_x[q], branch->max_y[q]};
            shares[q] |= mask_bits(sides_overlap(paths->sides[i / 8], box)) << i & discs;
        }
    }
}

INLINE uint32_t discs_near(const path_boxes *paths, uint32_t discs, aabb box)
{
    uint32_t found = 0;
    FOR_EIGHTS_OF (i, discs)
        found |= mask_bits(sides_overlap(paths->sides[i / 8], box)) << i;
    return found & discs;
}

INLINE uint32_t lines_crossing(const disc_block *block, uint32_t discs, aabb box)
{
    uint32_t found = 0;
    FOR_EIGHTS_OF (i, discs)
        found |= mask_bits(line_crosses(disc_at(block, i), box)) << i;
    return found & discs;
}

INLINE void cross_leaf(const disc_block *block, const path_boxes *paths, const quadtree *tree,
                       node_visit leaf, hit_list *crossings)
{
    const box_columns items = tree->items;
    const uint32_t *edge = leaf_edges(tree, leaf.node);
    for (uint32_t i = edge[0], end = edge[1]; i < end; i++) {
        aabb box = {items.min_x[i], items.min_y[i], items.max_x[i], items.max_y[i]};
        uint32_t discs = lines_crossing(block, discs_near(paths, leaf.discs, box), box);
        if (!discs)
            continue;
        crossings->a[crossings->count] = items.tag[i];
        crossings->b[crossings->count++] = discs;
        if (crossings->count >= HIT_BATCH)
            crossings->drain(crossings);
    }
}

INLINE void prefetch_leaf(const quadtree *tree, uint32_t leaf)
{
    const box_columns *items = &tree->items;
    uint32_t first = *leaf_edges(tree, leaf);
    __builtin_prefetch(items->min_x + first);
    __builtin_prefetch(items->min_y + first);
    __builtin_prefetch(items->max_x + first);
    __builtin_prefetch(items->max_y + first);
    __builtin_prefetch(items->tag + first);
}

static void cross_tree(const disc_block *block, uint32_t mask, const quadtree *tree,
                       hit_list *crossings)
{
    path_boxes paths;
    FOR_EIGHTS (i)
        paths.sides[i / 8] = path_sides(disc_at(block, i));
    node_visit stack[MOST_WAITING];
    stack[0] = (node_visit){0, mask};
    for (uint32_t waiting = tree->items.count > 0; waiting;) {
        node_visit wave[BRANCH_WAVE], leaves[QUADRANTS * BRANCH_WAVE];
        uint32_t count = waiting < BRANCH_WAVE ? waiting : BRANCH_WAVE, leaf_count = 0;
        waiting -= count;
        for (uint32_t i = 0; i < count; i++) {
            wave[i] = stack[waiting + i];
            __builtin_prefetch(tree->branches[wave[i].node].min_x);
            __builtin_prefetch(&tree->branches[wave[i].node].leaves);
        }
        for (uint32_t i = 0; i < count; i++) {
            const quad_branch *branch = &tree->branches[wave[i].node];
            uint32_t shares[QUADRANTS] = {0};
            share_among_quadrants(&paths, wave[i].discs, branch, shares);
            UNROLLED for (int q = 0; q < QUADRANTS; q++)
            {
                uint32_t is_leaf = branch->leaves >> q & 1, is_met = shares[q] != 0;
                stack[waiting] = leaves[leaf_count] = (node_visit){branch->child[q], shares[q]};
                waiting += is_met & ~is_leaf;
                leaf_count += is_met & is_leaf;
            }
        }
        for (uint32_t i = 0; i < leaf_count; i++)
            prefetch_leaf(tree, leaves[i].node);
        for (uint32_t i = 0; i < leaf_count; i++)
            cross_leaf(block, &paths, tree, leaves[i], crossings);
    }
}
