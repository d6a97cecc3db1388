/* A large quadtree that is built a little at a time, and can be searched throughout.
 *
 * The items are halved about a median until the parts are small enough to be built at one go. Each
 * such page is grafted on to the tree at the place that its halvings spell. */
#pragma once

#include "collision/broad/quadtree.h"

/* Work is counted in items that are copied or compared. Building costs this many for each item. */
enum { WORK_PER_BUILT_ITEM = 24 };

enum { MOST_HALVINGS = 44 };

typedef struct centred_item {
    float centre[2];
    uint32_t id;
} centred_item;

typedef struct item_run {
    span items;
    uint32_t halvings;
    uint64_t path; /* a bit for each halving, the last lowest */
} item_run;

/* A partition in progress. Of the items before `next`, those before `middle` are the lower. */
typedef struct halving {
    uint32_t middle, next, axis;
    uint64_t pivot;
} halving;

typedef struct gradual_tree {
    item_run runs[MOST_HALVINGS + 1]; /* a stack of those that are not yet in the tree */
    uint32_t run_count, capacity;
    bool is_halving;
    halving halving; /* of the last run */
    centred_item items[];
} gradual_tree;

static inline size_t gradual_tree_bytes(uint32_t capacity)
{
    return sizeof(gradual_tree) + capacity * sizeof(centred_item);
}

static inline centred_item centred(aabb box, uint32_t id)
{
    return (centred_item){{box.min_x / 2 + box.max_x / 2, box.min_y / 2 + box.max_y / 2}, id};
}

/* Makes an empty `tree` in `memory`, with room for `capacity` items. False if there is no memory.
 */
bool gradual_tree_begin(gradual_tree *build, uint32_t capacity, quadtree *tree, buffer *memory,
                        heap *heap);

/* Every item must be added before the first page is asked for. */
static inline void gradual_tree_add(gradual_tree *build, aabb box, uint32_t id)
{
    build->items[build->runs[0].items.end++] = centred(box, id);
}

static inline bool gradual_tree_is_done(const gradual_tree *build)
{
    return !build->run_count;
}

/* Spends `work` until it runs out, or until the items of the next page are known. */
bool gradual_tree_find_page(gradual_tree *build, int64_t *work, span *page);

/* Appends that page to the tree's items, or as many of its items as are still wanted. False, with
 * nothing changed, if there is no memory. */
bool gradual_tree_graft(gradual_tree *build, quad_source page, quadtree *tree, buffer *memory,
                        const stage_context *context);
