/* The exposed edges of fixed pieces. Each is worked out when something first touches it, and kept
 * until an edit nearby, so a large map pays only for the tiles in use.
 *
 * An entry follows from the shapes alone. So any thread may add one, and none need ever be kept. */
#pragma once

#include "base/list.h"
#include "collision/broad/idle_index.h"
#include "collision/narrow/exposure.h"

#include <stdatomic.h>

/* No moving piece has come near the entry since it was checked. No round has this number. */
#define UNDISTURBED UINT32_MAX

/* It is followed by its edges, and is the size of one. */
typedef struct surface_entry {
    uint64_t categories, mask; /* see exposure */
    _Atomic uint32_t checked;  /* the last round in which it was known to hold, or UNDISTURBED */
    uint32_t slot;
    uint32_t epoch; /* of the cache, when it was made */
    uint8_t count;
    bool changed : 1, cracked : 1, one_way : 1, grouped : 1;
    bool awake : 1;
    bool is_clear : 1;  /* if awake: marking found no idle fixed piece near it */
    bool transient : 1; /* a neighbour may have moved against it since */
} surface_entry;

/* A zeroed one is empty. */
typedef struct surface_cache {
    buffer records; /* entries and their edges; record 0 is not used */
    buffer places;  /* by shape slot: the record of its entry, or 0 */
    uint32_t slots, room;
    _Atomic uint32_t used;
    list edited;    /* pending_item: where idle pieces have changed since the last step */
    uint32_t round; /* of finding pairs */
    uint32_t epoch; /* of edits. Any edit ends the entries of awake pieces */

    /* The awake kinematic pieces, as the step found them. */
    idle_index moving;
    buffer moving_poses; /* by body row, from the first kinematic one */
    uint32_t moving_count;
    bool has_marked; /* they have each taken UNDISTURBED from the entries near them */
} surface_cache;

void surface_cache_free(surface_cache *cache, heap *heap);

/* How far from a box a piece may hide another, or be hidden, with any rounding. */
static inline float surface_reach(aabb box, float slack)
{
    float size = fabsf(box.min_x) + fabsf(box.min_y) + fabsf(box.max_x) + fabsf(box.max_y);
    return exposure_reach(2 * slack + 0x1p-20F * size);
}

/* A piece that is shorter than this has at most twice the reach of any neighbour. */
static inline bool surface_is_short(aabb box, float slack)
{
    return 0x1p-20F * ((box.max_x - box.min_x) + (box.max_y - box.min_y)) < slack;
}

static inline bool surface_cache_is_empty(const surface_cache *cache)
{
    return cache->used <= 1;
}

/* Notes that a fixed piece has changed: anything but the pose of an awake one. `box` is where it
 * was or is idle, or else empty. It cannot fail. */
void surface_cache_forget(surface_cache *cache, uint32_t slot, aabb box);

/* Makes it ready for a step's pairs. The rows must be in order, their boxes fitted, and the idle
 * index refreshed. False if there is no memory. */
bool surface_cache_prepare(surface_cache *cache, const shapes *shapes, const bodies *bodies,
                           const idle_index *idle, float slack, const stage_context *context);

/* Whether an entry is known to hold in this round. */
static inline bool surface_cache_trusts(const surface_cache *cache, const surface_entry *entry)
{
    uint32_t checked = atomic_load_explicit(&entry->checked, memory_order_relaxed);
    return checked == UNDISTURBED ? cache->has_marked : checked == cache->round;
}

/* Null if it has none. */
static inline surface_entry *surface_cache_entry(const surface_cache *cache, uint32_t slot)
{
    if (slot >= cache->slots)
        return NULL;
    uint32_t place =
        atomic_load_explicit((_Atomic uint32_t *)cache->places.data + slot, memory_order_acquire);
    return place ? (surface_entry *)cache->records.data + place : NULL;
}

/* Copies an entry and the edges that follow it, if there is room. */
void surface_cache_add(surface_cache *cache, const surface_entry *entry);
