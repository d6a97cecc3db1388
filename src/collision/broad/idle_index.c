#include "collision/broad/idle_index.h"

#include "collision/broad/idle_places.h"

#include <string.h>

_Static_assert((int)IDLE_TIERS <= PENDING, "a place must tell every tier from the pending items");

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
    buffer_free(&index->merge.build, heap);
    buffer_free(&index->pending, heap);
    buffer_free(&index->places, heap);
    copy_trees_free(&index->copies, heap);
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
    index->merge.sources = 0;
    const pending_item *pending = index->pending.data;
    while (index->pending_count)
        places[pending[--index->pending_count].id] = 0;
}

void idle_index_put(idle_index *index, uint32_t id, aabb box)
{
    if (index->copies.layout) {
        copy_trees_set(&index->copies, id, box);
        return;
    }
    idle_index_remove(index, id);
    pending_item *pending = index->pending.data;
    set_place(&index->places, id, PENDING, index->pending_count);
    pending[index->pending_count++] = (pending_item){box, id};
}

void idle_index_remove(idle_index *index, uint32_t id)
{
    if (index->copies.layout)
        copy_trees_set(&index->copies, id, NO_BOX);
    uint32_t *places = index->places.data;
    if (id >= index->ids || !places[id])
        return;
    uint32_t tier = place_of(&index->places, id).tier;
    uint32_t position = place_of(&index->places, id).position;
    if (tier == PENDING) {
        pending_item *pending = index->pending.data;
        pending[position] = pending[--index->pending_count];
        set_place(&index->places, pending[position].id, PENDING, position);
    } else {
        put_in_columns(&index->tiers[tier].tree.items, position, NO_BOX);
        index->tiers[tier].dead++;
    }
    places[id] = 0;
}

bool idle_index_is_pending(const idle_index *index, uint32_t id)
{
    return id < index->ids && place_of(&index->places, id).tier == PENDING;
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
