/* A quadtree in memory, as the kernels build and search it. */
#pragma once

#include "box_columns.h"

enum { QUADRANTS = 4, QUAD_MAX_DEPTH = 40, MOST_PROBES = 128 };

/* Quadrant q holds items edge[q] to edge[q + 1] - 1, and has their tight bounds: NO_BOX if there
 * are none. Its child is a later branch or, for a leaf, its own number: QUADRANTS * branch + q. */
typedef struct quad_branch {
    float min_x[QUADRANTS], min_y[QUADRANTS], max_x[QUADRANTS], max_y[QUADRANTS];
    uint32_t child[QUADRANTS];
    uint32_t edge[QUADRANTS + 1];
    uint32_t leaves; /* bit q: quadrant q is a leaf */
} quad_branch;

/* The items' tags are their ids. Branch 0 is the root, and no item has more than QUAD_MAX_DEPTH
 * branches above it. */
typedef struct quadtree {
    box_columns items;
    quad_branch *branches;
    uint32_t branch_count;
} quadtree;

/* A tree with what queries need to know of its items. Each item is in one of 32 classes, or in none
 * if it is dead, and a set of classes has a bit for each. The arrays are padded like columns. */
typedef struct labelled_tree {
    quadtree tree;
    uint32_t *quadrant_classes; /* of all that is under quadrant QUADRANTS * branch + q */
    uint32_t *item_class;
    uint32_t *shape, *body; /* for each item, the slots of its owners */
    uint32_t classes;       /* of the whole tree */
} labelled_tree;

/* The first item of a leaf, followed by the one past its last. */
static inline const uint32_t *leaf_edges(const quadtree *tree, uint32_t leaf)
{
    return tree->branches[leaf / QUADRANTS].edge + leaf % QUADRANTS;
}

static inline aabb quadrant_bounds(const quadtree *tree, uint32_t name)
{
    const quad_branch *branch = &tree->branches[name / QUADRANTS];
    uint32_t q = name % QUADRANTS;
    return (aabb){branch->min_x[q], branch->min_y[q], branch->max_x[q], branch->max_y[q]};
}

/* A square of 2^bits by 2^bits cells, at half scale so that no difference can overflow. */
typedef struct morton_square {
    float left, bottom, side;
    uint32_t bits; /* up to 16 */
} morton_square;
