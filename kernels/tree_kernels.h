/* The kernels that build and search quadtrees. A probe is a box that is searched for. */
#pragma once

#include "isa.h"
#include "quad_nodes.h"

enum { MOST_NEIGHBOURS = 8 };

/* All the idle boxes that overlap `reach`, for one active box. */
typedef struct neighbourhood {
    float min_x[MOST_NEIGHBOURS], min_y[MOST_NEIGHBOURS];
    float max_x[MOST_NEIGHBOURS], max_y[MOST_NEIGHBOURS];
    uint32_t row[MOST_NEIGHBOURS];
    aabb reach;
    uint32_t count;
    uint32_t frames_off;  /* frames to wait before building a list again */
    float last_x, last_y; /* the active box's lower left corner, a frame ago */
} neighbourhood;

static inline box_columns neighbours_in(neighbourhood *near)
{
    return (box_columns){near->min_x, near->min_y, near->max_x,
                         near->max_y, near->row,   near->count};
}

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

    /* Lists the position of each of up to MOST_PROBES finite, padded boxes with each leaf that it
     * overlaps. With `from`, probe i ignores the leaves that end at or before item from[i]. */
    void (*descend)(const quadtree *tree, const box_columns *probes, const uint32_t *from,
                    hit_list *leaves);

    /* For each two leaves, or one leaf twice, lists the tags of the items that overlap and are not
     * both TAG_STILL. This and the next return false if a drain stopped them. */
    bool (*overlap_leaves)(const quadtree *tree, const hit_list *pairs, hit_list *hits);

    /* Lists the same for each probe and leaf, with the item first. */
    bool (*overlap_items)(const quadtree *tree, const box_columns *probes, const hit_list *leaves,
                          hit_list *hits);

    /* Lists the same for every item and every probe, padded, with no use of a tree. */
    void (*overlap_all)(const box_columns *items, const box_columns *probes, hit_list *hits);

    /* Lists each of rows `begin` to `end` - 1 with the neighbours that its box overlaps. */
    void (*overlap_neighbours)(neighbourhood *near, const aabb *box, uint32_t begin, uint32_t end,
                               hit_list *hits);
} tree_kernels;

extern const tree_kernels EIGHT_LANE_KERNEL(tree_kernels);
