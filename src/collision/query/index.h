/* The trees that queries search. Each piece in play is live in one of three places: the world's
 * idle trees, the tree of awake pieces, or `recent`, which has what the other two do not have yet.
 *
 * Nothing is built until a query asks. From then on changes are noted by slot, so that a few of
 * them cost little. */
#pragma once

#include "base/locked_heap.h"
#include "collision/query/awake_tree.h"

typedef enum index_state { INDEX_STALE, INDEX_BEHIND, INDEX_CURRENT } index_state;

/* A zeroed one is ready. It is built while others read the world, from the heap that they share. */
typedef struct query_index {
    _Atomic index_state state;
    _Atomic uint64_t idle_version; /* of the world's idle index, at the last update */
    bool has_moved;                /* a step has come since then */
    bool has_labels;               /* no restore has */

    /* What a search reads, besides the few pending items of `recent`. */
    labelled_tree trees[1 + 2 * IDLE_TIERS];
    uint32_t tree_count;
    label_summary summary;

    awake_tree awake;
    float debt; /* what the age of that tree has cost, in items built */
    idle_index recent;
    tree_labels idle_labels[IDLE_TIERS], recent_labels[IDLE_TIERS];
    /* The slots of the awake pieces in `recent` and maybe others, then of those not yet followed.
     */
    buffer changed;
    uint32_t changed_count, followed;
    arena arena;
} query_index;

/* These three need the world to themselves. */
static inline void query_index_drop(query_index *index)
{
    atomic_store_explicit(&index->state, INDEX_STALE, memory_order_relaxed);
    index->has_labels = false;
}

static inline void query_index_note_step(query_index *index)
{
    if (atomic_load_explicit(&index->state, memory_order_relaxed) == INDEX_CURRENT)
        atomic_store_explicit(&index->state, INDEX_BEHIND, memory_order_relaxed);
    index->has_moved = true;
}

/* Notes that a piece has come, gone, moved, woken, fallen asleep or changed its filter. */
static inline void query_index_note(query_index *index, uint32_t slot)
{
    if (atomic_load_explicit(&index->state, memory_order_relaxed) == INDEX_STALE)
        return;
    bool has_room = index->changed_count < index->changed.bytes / sizeof slot;
    if (has_room)
        ((uint32_t *)index->changed.data)[index->changed_count++] = slot;
    atomic_store_explicit(&index->state, has_room ? INDEX_BEHIND : INDEX_STALE,
                          memory_order_relaxed);
}

/* Any number of threads may call this at once. False if there is no memory. */
bool query_index_update(query_index *index, const query_scene *scene, locked_heap *shared,
                        team *team);

void query_index_free(query_index *index, heap *heap);
