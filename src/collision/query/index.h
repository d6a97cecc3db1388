/* The boxes that queries search. The world's idle trees are always true, so this adds only what
 * they lack: the awake pieces, and the idle ones that are still pending.
 *
 * Nothing is built until a query asks. From then on changes are noted by slot, so that a few of
 * them cost little, and a step that moves bodies drops the whole. */
#pragma once

#include "base/locked_heap.h"
#include "collision/broad/idle_index.h"
#include "data/shapes.h"

typedef enum index_state { INDEX_STALE, INDEX_BEHIND, INDEX_CURRENT } index_state;

/* A zeroed one is ready. It is built while others read the world, from the heap that they share. */
typedef struct query_index {
    _Atomic index_state state;
    arena arena;
    idle_index boxes;
    _Atomic uint64_t idle_merges; /* of the world's idle index, when this was built */
    buffer changed;               /* slots */
    uint32_t changed_count;
} query_index;

/* What queries read of a world. */
typedef struct query_scene {
    const shapes *shapes;
    const bodies *bodies;
    const geometries *geometries;
    const idle_index *idle;
    const idle_index *rest; /* a query_index's boxes */
    const struct kernels *kernels;
    float skin;  /* by which boxes are too large, so that rounding cannot hide a hit */
    float flush; /* pieces this close are one surface to a thick probe */
} query_scene;

/* These two need the world to themselves. */
static inline void query_index_drop(query_index *index)
{
    atomic_store_explicit(&index->state, INDEX_STALE, memory_order_relaxed);
}

/* Notes that a piece has come, gone, moved, woken or fallen asleep. */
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
