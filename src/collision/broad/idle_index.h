/* The boxes that do not move, kept in quadtrees from step to step under ids that never change.
 * Upkeep costs in proportion to the changes, not to the number of boxes held, in every refresh. */
#pragma once

#include "base/context.h"
#include "collision/broad/copy_trees.h"

enum { IDLE_TIERS = 6 };

typedef struct pending_item {
    aabb box;
    uint32_t id;
} pending_item;

/* A box that leaves a tree stays behind as a dead item. */
typedef struct idle_tier {
    quadtree tree;
    buffer memory;
    uint32_t dead;
    uint64_t begun; /* the index's version when this tree was; from then on it only grows */
} idle_tier;

/* A merge that is spread over many refreshes. Each box is live in one tree throughout. */
typedef struct idle_merge {
    buffer build;      /* a gradual_tree */
    uint32_t sources;  /* a bit for each large tier that it empties; 0 if there is no merge */
    uint32_t unlisted; /* those of them whose items `build` has yet to be given */
    uint32_t listed;   /* items of the first of those */
    uint32_t target;
} idle_merge;

/* A zeroed index is empty. New boxes enter three small tiers, each eight times the size of the one
 * before, which are rebuilt at once. From there they are merged into the large tiers, a little in
 * each refresh: two that hold boxes, and a third that the next merge fills. */
typedef struct idle_index {
    idle_tier tiers[IDLE_TIERS];
    idle_merge merge;
    buffer pending; /* items with no tree over them, and none dead */
    buffer places;  /* for each id, where its item is */
    uint32_t pending_count, ids;
    uint64_t version;  /* rises whenever a tree gains items or is replaced */
    copy_trees copies; /* in a shard, these hold every box, and the rest stays empty */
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

bool idle_index_is_pending(const idle_index *index, uint32_t id);

/* Folds the changes into the trees, and goes on with any merge. False if there is no memory, in
 * which case changes may stay pending. */
bool idle_index_refresh(idle_index *index, const stage_context *context);

/* Calls `visit` once for each id whose box overlaps `box`, in no promised order. Pending changes
 * are seen, at a cost in proportion to their number. */
void idle_index_query(const idle_index *index, aabb box, void (*visit)(void *context, uint32_t id),
                      void *context);

/* The same among the ids that can meet `own`. In a shard, those are the ones of its copy. */
static inline void idle_index_query_near(const idle_index *index, uint32_t own, aabb box,
                                         void (*visit)(void *context, uint32_t id), void *context)
{
    if (index->copies.layout)
        copy_trees_query(&index->copies, own >> index->copies.piece_bits, box, visit, context);
    else
        idle_index_query(index, box, visit, context);
}
