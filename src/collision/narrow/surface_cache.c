#include "collision/narrow/surface_cache.h"

#include "collision/broad/idle_batch.h"

#include <string.h>

_Static_assert(sizeof(surface_entry) == sizeof(surface_edge), "they share an array");

/* A tile's entry is two records, and a body touches a few. With more edits than MOST_EDITS between
 * two steps, it is quicker to start again. */
enum { RECORDS_PER_AWAKE_PIECE = 16, LEAST_RECORDS = 1024, MOST_EDITS = 4096 };

void surface_cache_free(surface_cache *cache, heap *heap)
{
    buffer_free(&cache->records, heap);
    buffer_free(&cache->places, heap);
    buffer_free(&cache->edited.storage, heap);
    buffer_free(&cache->moving_poses, heap);
    idle_index_free(&cache->moving, heap);
}

static void drop_entry(void *context, uint32_t slot)
{
    const surface_cache *cache = context;
    if (slot < cache->slots)
        atomic_init((_Atomic uint32_t *)cache->places.data + slot, 0);
}

static void clear(surface_cache *cache)
{
    const surface_entry *records = cache->records.data;
    for (uint32_t at = 1; at < cache->used; at += 1U + records[at].count)
        drop_entry(cache, records[at].slot);
    cache->used = 1;
    cache->edited.count = 0;
}

void surface_cache_forget(surface_cache *cache, uint32_t slot, aabb box)
{
    if (surface_cache_is_empty(cache))
        return;
    drop_entry(cache, slot);
    cache->epoch++;
    if (box.min_x > box.max_x)
        return;
    if ((cache->edited.count + 1) * sizeof(pending_item) <= cache->edited.storage.bytes)
        LIST_APPEND(&cache->edited, pending_item) = (pending_item){box, slot};
    else
        clear(cache);
}

static uint32_t least_of(uint64_t a, uint64_t b)
{
    return (uint32_t)(a < b ? a : b);
}

static bool make_room(surface_cache *cache, const shapes *shapes, uint32_t fixed, heap *heap)
{
    uint32_t slots = shapes->table.slots;
    uint32_t room = least_of((uint64_t)fixed * 2 * (1 + MAX_EDGES) + 1,
                             (uint64_t)shapes->awake * RECORDS_PER_AWAKE_PIECE + LEAST_RECORDS);
    size_t known = cache->slots * sizeof(uint32_t);
    if (!buffer_reserve(&cache->records, heap, room * sizeof(surface_edge), cache->records.bytes) ||
        !buffer_reserve(&cache->places, heap, slots * sizeof(uint32_t), known) ||
        !buffer_reserve(&cache->edited.storage, heap,
                        least_of(2 * (uint64_t)fixed, MOST_EDITS) * sizeof(pending_item),
                        cache->edited.storage.bytes))
        return false;
    cache->room = (uint32_t)(cache->records.bytes / sizeof(surface_edge));
    if (slots > cache->slots) {
        memset((char *)cache->places.data + known, 0, slots * sizeof(uint32_t) - known);
        cache->slots = slots;
    }
    return true;
}

static bool index_moving(surface_cache *cache, const shapes *shapes, const bodies *bodies,
                         const stage_context *context)
{
    uint32_t first = shapes->awake - cache->moving_count;
    size_t bytes = (bodies->awake - bodies->dynamic) * sizeof(precise_pose);
    idle_index_clear(&cache->moving);
    if (!cache->moving_count)
        return true;
    if (!buffer_reserve(&cache->moving_poses, context->heap, bytes, 0))
        return false;
    precise_pose *poses = cache->moving_poses.data;
    for (uint32_t body = bodies->dynamic; body < bodies->awake; body++)
        poses[body - bodies->dynamic] = body_pose_now(bodies, body);
    if (shapes->copies.count) /* a copy has few, in rows of its own */
        return true;
    if (!idle_index_reserve(&cache->moving, context->heap, cache->moving_count,
                            cache->moving_count))
        return false;
    for (uint32_t row = first; row < shapes->awake; row++)
        if (!(shapes->role[row] & ROLE_SENSOR))
            idle_index_put(&cache->moving, row - first, shapes->box[row]);
    enum { FEW = 16 };
    return cache->moving_count <= FEW || idle_index_refresh(&cache->moving, context);
}

typedef struct marking {
    const surface_cache *cache;
    const shapes *shapes;
    bool is_near_fixed[MOST_PROBES];
} marking;

static void disturb_entries(void *context, const uint32_t *slot, const uint32_t *mover,
                            uint32_t count)
{
    marking *job = context;
    for (uint32_t i = 0; i < count; i++) {
        if (!(job->shapes->role[job->shapes->table.row_of_slot[slot[i]]] & ROLE_FIXED))
            continue;
        job->is_near_fixed[mover[i]] = true;
        surface_entry *entry = surface_cache_entry(job->cache, slot[i]);
        if (entry)
            atomic_init(&entry->checked, 0);
    }
}

static void mark_near_moving(const surface_cache *cache, const shapes *shapes,
                             const idle_index *idle, float slack, const struct kernels *kernels)
{
    for (uint32_t chunk = 0; chunk < chunk_count(cache->moving_count, MOST_PROBES); chunk++) {
        span movers = chunk_span(cache->moving_count, MOST_PROBES, chunk);
        uint32_t first = shapes->awake - cache->moving_count + movers.begin;
        uint32_t count = movers.end - movers.begin;
        aabb near[MOST_PROBES];
        for (uint32_t i = 0; i < count; i++) {
            aabb box = shapes->box[first + i];
            near[i] = aabb_grown(box, 2 * surface_reach(box, slack));
        }
        marking job = {.cache = cache, .shapes = shapes};
        idle_index_query_batch(idle, kernels, near, count, disturb_entries, &job);
        for (uint32_t i = 0; i < count; i++) {
            surface_entry *own = surface_cache_entry(cache, shapes->table.slot_of_row[first + i]);
            if (own)
                own->is_clear = !job.is_near_fixed[i];
        }
    }
}

/* Either each moving piece searches for the entries near it, or each entry in use searches for
 * moving pieces. */
static bool is_marking_cheaper(const surface_cache *cache, const shapes *shapes, float slack)
{
    if (shapes->copies.count)
        return !cache->moving_count;
    /* A search costs about twice as much if it covers a square of this side. */
    const float side = 2000 * slack;
    uint32_t first = shapes->awake - cache->moving_count;
    float searches = (float)cache->moving_count;
    for (const aabb *box = shapes->box + first; box < shapes->box + shapes->awake; box++)
        searches += (box->max_x - box->min_x) / side * ((box->max_y - box->min_y) / side);
    return 4 * searches <= (float)least_of(cache->used, first);
}

bool surface_cache_prepare(surface_cache *cache, const shapes *shapes, const bodies *bodies,
                           const idle_index *idle, float slack, const stage_context *context)
{
    cache->moving_count = 0;
    for (uint32_t row = bodies->dynamic; row < bodies->awake; row++)
        cache->moving_count += bodies->parts[row].count;
    for (uint32_t i = 0; i < cache->edited.count; i++) {
        pending_item edit = LIST_ITEMS(&cache->edited, pending_item)[i];
        idle_index_query_near(idle, edit.id, aabb_grown(edit.box, surface_reach(edit.box, slack)),
                              drop_entry, cache);
    }
    cache->edited.count = 0;
    if (!make_room(cache, shapes, shapes->present - shapes->awake + cache->moving_count,
                   context->heap))
        return false;
    cache->round = cache->round % (UNDISTURBED - 1) + 1;
    if (cache->round == 1 || cache->used + 1 + MAX_EDGES > cache->room)
        clear(cache);
    cache->has_marked = is_marking_cheaper(cache, shapes, slack);
    if (cache->has_marked)
        mark_near_moving(cache, shapes, idle, slack, context->kernels);
    return index_moving(cache, shapes, bodies, context);
}

void surface_cache_add(surface_cache *cache, const surface_entry *entry)
{
    uint32_t size = 1U + entry->count;
    uint32_t at = atomic_load_explicit(&cache->used, memory_order_relaxed);
    do {
        if (at + size > cache->room)
            return;
    } while (!atomic_compare_exchange_weak_explicit(&cache->used, &at, at + size,
                                                    memory_order_relaxed, memory_order_relaxed));
    memcpy((surface_entry *)cache->records.data + at, entry, size * sizeof *entry);
    atomic_store_explicit((_Atomic uint32_t *)cache->places.data + entry->slot, at,
                          memory_order_release);
}
