/* The kernels that build and search quadtrees. */
#pragma once

#include "broad_kernels.h"

enum { QUADRANTS = 4, QUAD_MAX_DEPTH = 40, MOST_SEEKERS = 128 };

/* Quadrant q holds items edge[q] to edge[q + 1] - 1, and has their tight bounds: NO_BOX if there
 * are none. Its child is a later branch or, for a leaf, its own name: QUADRANTS * branch + q. */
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

enum { MOST_NEIGHBOURS = 8 };

/* All the idle boxes that overlap `reach`, for one active box. */
typedef struct neighbourhood {
    float min_x[MOST_NEIGHBOURS], min_y[MOST_NEIGHBOURS];
    float max_x[MOST_NEIGHBOURS], max_y[MOST_NEIGHBOURS];
    uint32_t row[MOST_NEIGHBOURS];
    aabb reach;
    uint32_t count;
    uint32_t frames_off;  /* before a list is tried again */
    float last_x, last_y; /* the active box's lower left corner, a frame ago */
} neighbourhood;

static inline box_columns neighbours_in(neighbourhood *near)
{
    return (box_columns){near->min_x, near->min_y, near->max_x,
                         near->max_y, near->row,   near->count};
}

/* A square of 2^bits by 2^bits cells, at half scale so that no difference can overflow. */
typedef struct morton_square {
    float left, bottom, side;
    uint32_t bits; /* up to 16 */
} morton_square;

/* An entry of an `order` is a key in the high half, and a position in `box` in the low half. */
typedef struct tree_kernels {
    /* Bounds the centres of the boxes, at half scale. */
    aabb (*bound_centres)(const aabb *box, const uint64_t *order, uint32_t count);

    /* Sets each key to the Morton code of the cell that holds the box's centre. */
    void (*set_keys)(const aabb *box, uint64_t *order, uint32_t count, morton_square square);

    /* Fills items `begin` to `end` - 1, rounded up to eight. Null `ids` are the positions. */
    void (*fill_items)(const box_columns *items, const aabb *box, const uint32_t *ids,
                       const uint64_t *order, uint32_t begin, uint32_t end);

    /* Sets the bounds of branches `end` - 1 down to `begin` from what is under them. */
    void (*fit_branches)(const quadtree *tree, uint32_t begin, uint32_t end);

    /* Lists the position of each of up to MOST_SEEKERS finite, padded boxes with each leaf that it
     * overlaps. With `from`, seeker i ignores the leaves that end at or before item from[i]. */
    void (*descend)(const quadtree *tree, const box_columns *seekers, const uint32_t *from,
                    hit_list *leaves);

    /* For each two leaves, or one leaf twice, lists the tags of the items that overlap and are not
     * both TAG_STILL. This and the next return false if a drain stopped them. */
    bool (*meet_leaves)(const quadtree *tree, const hit_list *pairs, hit_list *hits);

    /* Lists the same for each seeker and leaf, with the item first. */
    bool (*meet_items)(const quadtree *tree, const box_columns *seekers, const hit_list *leaves,
                       hit_list *hits);

    /* Lists the same for every item and every seeker, padded, with no use of a tree. */
    void (*meet_all)(const box_columns *items, const box_columns *seekers, hit_list *hits);

    /* Lists each of rows `begin` to `end` - 1 with the neighbours that its box overlaps. */
    void (*meet_neighbours)(neighbourhood *near, const aabb *box, uint32_t begin, uint32_t end,
                            hit_list *hits);
} tree_kernels;

extern const tree_kernels tree_kernels_baseline, tree_kernels_avx2;
