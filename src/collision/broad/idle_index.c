#include "collision/broad/idle_index.h"

#include <string.h>

/* A place is a position among a tier's items, above the tier's number plus one. Zero is nowhere. */
enum { TIER_BITS = 3, PENDING = IDLE_TIERS, SMALLEST_TIER = 64 };

enum { ITEMS_PER_TASK = 8192 };

static void set_place(idle_index *index, uint32_t id, uint32_t tier, uint32_t position)
{
    ((uint32_t *)index->places.data)[id] = position << TIER_BITS | (tier + 1);
}

bool idle_index_reserve(idle_index *index, heap *heap, uint32_t ids, uint32_t boxes)
{
    if (boxes &&
        !buffer_reserve(&index->pending, heap, boxes * sizeof(pending_item), index->pending.bytes))
        return false;
    if (ids <= index->ids)
        return true;
    size_t known = index->ids * sizeof(uint32_t);
    if (!buffer_reserve(&index->places, heap, ids * sizeof(uint32_t), known))
        return false;
    memset((char *)index->places.data + known, 0, ids * sizeof(uint32_t) - known);
    index->ids = ids;
    return true;
}

void idle_index_free(idle_index *index, heap *heap)
{
    for (uint32_t t = 0; t < IDLE_TIERS; t++)
        buffer_free(&index->tiers[t].memory, heap);
    buffer_free(&index->pending, heap);
    buffer_free(&index->places, heap);
    *index = (idle_index){0};
}

void idle_index_clear(idle_index *index)
{
    uint32_t *places = index->places.data;
    for (idle_tier *tier = index->tiers; tier < index->tiers + IDLE_TIERS; tier++) {
        for (uint32_t i = 0; i < tier->tree.items.count; i++)
            places[tier->tree.items.tag[i]] = 0;
        *tier = (idle_tier){.memory = tier->memory};
    }
    const pending_item *pending = index->pending.data;
    while (index->pending_count)
        places[pending[--index->pending_count].id] = 0;
}

void idle_index_put(idle_index *index, uint32_t id, aabb box)
{
    idle_index_remove(index, id);
    pending_item *pending = index->pending.data;
    set_place(index, id, PENDING, index->pending_count);
    pending[index->pending_count++] = (pending_item){box, id};
}

void idle_index_remove(idle_index *index, uint32_t id)
{
    uint32_t *places = index->places.data;
    if (id >= index->ids || !places[id])
        return;
    uint32_t tier = places[id] % (1U << TIER_BITS) - 1;
    uint32_t position = places[id] >> TIER_BITS;
    if (tier == PENDING) {
        pending_item *pending = index->pending.data;
        pending[position] = pending[--index->pending_count];
        set_place(index, pending[position].id, PENDING, position);
    } else {
        put_in_columns(&index->tiers[tier].tree.items, position, NO_BOX);
        index->tiers[tier].dead++;
    }
    places[id] = 0;
}

/* Copies out the pending items, and the live ones of the tiers up to `last`. */
static void collect(const idle_index *index, uint32_t last, aabb *box, uint32_t *ids)
{
    for (const idle_tier *tier = index->tiers; tier <= index->tiers + last; tier++)
        for (uint32_t i = 0; i < tier->tree.items.count; i++) {
            aabb item = quadtree_item(&tier->tree, i);
            if (item.min_x <= item.max_x) {
                *box++ = item;
                *ids++ = tier->tree.items.tag[i];
            }
        }
    const pending_item *pending = index->pending.data;
    for (uint32_t i = 0; i < index->pending_count; i++) {
        box[i] = pending[i].box;
        ids[i] = pending[i].id;
    }
}

typedef struct place_job {
    idle_index *index;
    uint32_t tier;
} place_job;

static void place_items(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const place_job job = *(place_job *)context;
    const box_columns *items = &job.index->tiers[job.tier].tree.items;
    span run = chunk_span(items->count, ITEMS_PER_TASK, chunk);
    for (uint32_t i = run.begin; i < run.end; i++)
        set_place(job.index, items->tag[i], job.tier, i);
}

/* Rebuilds a tier from itself, the smaller ones and the pending boxes: `live` items in all.
 * Nothing changes until all the memory is in hand. */
static bool merge_into(idle_index *index, uint32_t target, uint32_t live,
                       const stage_context *context)
{
    idle_tier *tier = &index->tiers[target];
    aabb *box = ARENA_ARRAY(context->arena, aabb, live);
    uint32_t *ids = ARENA_ARRAY(context->arena, uint32_t, live);
    if (context->arena->failed)
        return false;
    collect(index, target, box, ids);
    quad_plan plan;
    if (!quad_plan_make((quad_source){box, ids, live, QUADTREE_LEAF_SIZE}, context, &plan) ||
        !buffer_reserve(&tier->memory, context->heap, quadtree_bytes(&plan), tier->memory.bytes))
        return false;
    index->merges += index->pending_count > 0;
    index->pending_count = 0;
    for (uint32_t t = 0; t <= target; t++)
        index->tiers[t] = (idle_tier){.memory = index->tiers[t].memory};
    tier->tree = quadtree_build_in(tier->memory.data, &plan);
    team_for(context->team, chunk_count(live, ITEMS_PER_TASK), place_items,
             &(place_job){index, target});
    return true;
}

bool idle_index_refresh(idle_index *index, const stage_context *context)
{
    uint32_t stale_tiers = index->pending_count > 0;
    for (uint32_t t = 0; t < IDLE_TIERS; t++)
        if (index->tiers[t].dead > index->tiers[t].tree.items.count / 2)
            stale_tiers = t + 1;
    if (!stale_tiers)
        return true;
    uint32_t live = index->pending_count;
    uint32_t target = 0;
    for (uint32_t room = SMALLEST_TIER;; target++, room *= 8) {
        live += index->tiers[target].tree.items.count - index->tiers[target].dead;
        if (target + 1 == IDLE_TIERS || (target + 1 >= stale_tiers && live <= room))
            break;
    }
    size_t mark = context->arena->used;
    bool merged = merge_into(index, target, live, context);
    arena_rewind(context->arena, mark);
    return merged;
}

void idle_index_query(const idle_index *index, aabb box, void (*visit)(void *context, uint32_t id),
                      void *context)
{
    for (uint32_t t = 0; t < IDLE_TIERS; t++)
        if (index->tiers[t].tree.items.count)
            quadtree_visit(&index->tiers[t].tree, box, visit, context);
    const pending_item *pending = index->pending.data;
    for (uint32_t i = 0; i < index->pending_count; i++)
        if (aabb_overlaps(pending[i].box, box))
            visit(context, pending[i].id);
}
