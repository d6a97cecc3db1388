#include "broad/idle_index.h"

#include <float.h>
#include <string.h>

/* A place is a position among a tier's items, above the tier's number plus one. Zero is nowhere. */
enum { TIER_BITS = 3, PENDING = IDLE_TIERS, SMALLEST_TIER = 64 };

static void set_place(idle_index *index, uint32_t id, uint32_t tier, uint32_t position)
{
    ((uint32_t *)index->places.data)[id] = position << TIER_BITS | (tier + 1);
}

bool idle_index_reserve(idle_index *index, heap *heap, uint32_t ids)
{
    if (ids <= index->ids)
        return true;
    size_t known = index->ids * sizeof(uint32_t);
    if (!buffer_reserve(&index->places, heap, ids * sizeof(uint32_t), known) ||
        !buffer_reserve(&index->pending.nodes, heap, ids * sizeof(quad_node),
                        index->pending.nodes.bytes))
        return false;
    memset((char *)index->places.data + known, 0, ids * sizeof(uint32_t) - known);
    index->ids = ids;
    return true;
}

void idle_index_free(idle_index *index, heap *heap)
{
    for (uint32_t t = 0; t < IDLE_TIERS; t++)
        buffer_free(&index->tiers[t].nodes, heap);
    buffer_free(&index->pending.nodes, heap);
    buffer_free(&index->places, heap);
    *index = (idle_index){0};
}

void idle_index_put(idle_index *index, uint32_t id, aabb box)
{
    idle_index_remove(index, id);
    quad_node *pending = index->pending.nodes.data;
    set_place(index, id, PENDING, index->pending.items);
    pending[index->pending.items++] = (quad_node){.box = box, .first = id};
}

void idle_index_remove(idle_index *index, uint32_t id)
{
    uint32_t *places = index->places.data;
    if (id >= index->ids || !places[id])
        return;
    uint32_t tier = places[id] % (1U << TIER_BITS) - 1;
    uint32_t position = places[id] >> TIER_BITS;
    if (tier == PENDING) {
        quad_node *pending = index->pending.nodes.data;
        pending[position] = pending[--index->pending.items];
        set_place(index, pending[position].first, PENDING, position);
    } else {
        ((quad_node *)index->tiers[tier].nodes.data)[position].box = NO_BOX;
        index->tiers[tier].dead++;
    }
    places[id] = 0;
}

/* Empties a tier onto the end of `to`, which may be its own nodes, and returns the new count. */
static uint32_t move_live_items(idle_tier *tier, quad_node *to, uint32_t count)
{
    const quad_node *items = tier->nodes.data;
    for (uint32_t i = 0; i < tier->items; i++)
        if (items[i].box.min_x <= items[i].box.max_x)
            to[count++] = items[i];
    tier->items = tier->dead = 0;
    return count;
}

/* Rebuilds a tier from itself, the smaller ones and the pending boxes: `live` items in all. */
static bool merge_into(idle_index *index, uint32_t target, uint32_t live, heap *heap)
{
    idle_tier *tier = &index->tiers[target];
    size_t bytes = quadtree_room(live, QUADTREE_LEAF_SIZE) * sizeof(quad_node);
    if (!buffer_reserve(&tier->nodes, heap, bytes, tier->nodes.bytes))
        return false;
    quad_node *nodes = tier->nodes.data;
    uint32_t count = 0;
    for (uint32_t t = target + 1; t-- > 0;)
        count = move_live_items(&index->tiers[t], nodes, count);
    tier->items = move_live_items(&index->pending, nodes, count);
    if (tier->items)
        quadtree_build(nodes, tier->items, QUADTREE_LEAF_SIZE);
    for (uint32_t i = 0; i < tier->items; i++)
        set_place(index, nodes[i].first, target, i);
    return true;
}

bool idle_index_refresh(idle_index *index, const stage_context *context)
{
    uint32_t stale_tiers = index->pending.items > 0;
    for (uint32_t t = 0; t < IDLE_TIERS; t++)
        if (index->tiers[t].dead > index->tiers[t].items / 2)
            stale_tiers = t + 1;
    if (!stale_tiers)
        return true;
    uint32_t live = index->pending.items;
    for (uint32_t t = 0, room = SMALLEST_TIER;; t++, room *= 8) {
        live += index->tiers[t].items - index->tiers[t].dead;
        if (t + 1 == IDLE_TIERS || (t + 1 >= stale_tiers && live <= room))
            return merge_into(index, t, live, context->heap);
    }
}

void idle_index_query(const idle_index *index, aabb box, void (*visit)(void *context, uint32_t id),
                      void *context)
{
    /* A box without end would overlap even the dead items. */
    box.max_x = box.max_x < FLT_MAX ? box.max_x : FLT_MAX;
    for (uint32_t t = 0; t < IDLE_TIERS; t++)
        if (index->tiers[t].items)
            quadtree_visit(index->tiers[t].nodes.data, index->tiers[t].items, 1, box, visit,
                           context);
    quadtree_visit(index->pending.nodes.data, 0, index->pending.items, box, visit, context);
}
