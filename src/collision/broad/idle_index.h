/* The boxes that do not move, kept in quadtrees from step to step under ids that never change.
 * Upkeep costs in proportion to the changes, amortised, not to the number of boxes held. */
#pragma once

#include "base/context.h"
#include "collision/broad/quadtree.h"

enum { IDLE_TIERS = 6 };

typedef struct pending_item {
    aabb box;
    uint32_t id;
} pending_item;

/* A tree that is only ever built whole. A box that leaves it stays behind as a dead item. */
typedef struct idle_tier {
    quadtree tree;
    buffer memory;
    uint32_t dead;
} idle_tier;

/* A zeroed index is empty. Each tier holds eight times as many boxes as the one before, and new
 * ones enter at the small end, so that the large trees are seldom rebuilt. */
typedef struct idle_index {
    idle_tier tiers[IDLE_TIERS];
    buffer pending; /* items with no tree over them, and none dead */
    buffer places;  /* for each id, where its item is */
    uint32_t pending_count, ids;
    uint64_t merges; /* how often pending items have gone into a tree */
} idle_index;

/* Makes room for up to `boxes` boxes with ids below `ids`, so that no put or remove can fail. */
bool idle_index_reserve(idle_index *index, heap *heap, uint32_t ids, uint32_t boxes);
void idle_index_free(idle_index *index, heap *heap);

/* Removes every id, and keeps the memory. */
void idle_index_clear(idle_index *index);

/* Adds an id or moves it. */
void idle_index_put(idle_index *index, uint32_t id, aabb box);
/* Does nothing if the id is absent. */
void idle_index_remove(idle_index *index, uint32_t id);

/* Folds the changes into the trees, and is free when there are none. False if there is no memory,
 * in which case the changes stay pending. */
bool idle_index_refresh(idle_index *index, const stage_context *context);

/* Calls `visit` once for each id whose box overlaps `box`, in no promised order. Pending changes
 * are seen, at a cost in proportion to their number. */
void idle_index_query(const idle_index *index, aabb box, void (*visit)(void *context, uint32_t id),
                      void *context);
