#include "collision/events/links.h"

#include "base/sort.h"

#define NO_KEY UINT64_MAX

finding *findings_sort(const finding *findings, uint32_t count, const stage_context *context)
{
    finding *sorted = ARENA_ARRAY(context->arena, finding, count);
    uint64_t *order = ARENA_ARRAY(context->arena, uint64_t, count);
    if (context->arena->failed)
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        order[i] = findings[i].key << 32 | i;
    if (!sort_by_high_half(order, count, context))
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        order[i] = (findings[(uint32_t)order[i]].key & ~(uint64_t)UINT32_MAX) | (uint32_t)order[i];
    if (!sort_by_high_half(order, count, context))
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = findings[(uint32_t)order[i]];
    return sorted;
}

static uint64_t key_of(const shape_link *link)
{
    return link_key((uint32_t)link->side[0].shape.id, (uint32_t)link->side[1].shape.id);
}

static bool is_live(const shapes *shapes, const shape_link *link)
{
    return table_holds(&shapes->table, link->side[0].shape.id) &&
           table_holds(&shapes->table, link->side[1].shape.id);
}

/* Whatever could part a sleeping pair wakes it first. */
static bool is_asleep(const link_update *update, const shape_link *link)
{
    const shapes *shapes = update->shapes;
    bool any_sleeper = false;
    for (int s = 0; s < 2; s++) {
        uint32_t row = shapes->table.row_of_slot[(uint32_t)link->side[s].shape.id];
        if (row >= shapes->present || !(shapes->role[row] & (ROLE_ASLEEP | ROLE_FIXED)))
            return false;
        any_sleeper |= (shapes->role[row] & ROLE_ASLEEP) != 0;
    }
    return any_sleeper;
}

static void report(event_list *changes, shape_link link, scree_event_type type)
{
    ((link_event *)changes->storage.data)[changes->count++] = (link_event){link, type, 0};
}

/* `old` is the link that had this key, if any. Its shapes may since have lost their slots. */
static void update_one(const link_update *update, uint64_t key, const shape_link *old,
                       uint32_t found, event_list *links, event_list *changes)
{
    if (old && !is_live(update->shapes, old)) {
        report(changes, *old, update->end);
        old = NULL;
    }
    if (!old && !(found & (FOUND_JOINED | FOUND_PASSED)))
        return;
    shape_link link = link_of_key(update->shapes, update->bodies, key);
    if (!old)
        report(changes, link, update->begin);
    if ((found & (FOUND_JOINED | FOUND_NEAR)) ||
        (old && update->sleepers_stay && is_asleep(update, old)))
        ((shape_link *)links->storage.data)[links->count++] = link;
    else
        report(changes, link, update->end);
}

bool links_update(event_list *links, event_list *changes, event_list *spare,
                  const link_update *update, heap *heap)
{
    size_t most = (size_t)links->count + update->count;
    spare->count = 0;
    if (!event_list_reserve(spare, heap, most, sizeof(shape_link)) ||
        !event_list_reserve(changes, heap, most + update->count, sizeof(link_event)))
        return false;
    const shape_link *old = links->storage.data;
    for (uint32_t i = 0, f = 0; i < links->count || f < update->count;) {
        uint64_t old_key = i < links->count ? key_of(&old[i]) : NO_KEY;
        uint64_t key = f < update->count ? update->findings[f].key : NO_KEY;
        key = old_key < key ? old_key : key;
        uint32_t found = 0;
        for (; f < update->count && update->findings[f].key == key; f++)
            found |= update->findings[f].found;
        update_one(update, key, old_key == key ? &old[i++] : NULL, found, spare, changes);
    }
    event_list used = *links;
    *links = *spare;
    *spare = used;
    return true;
}
