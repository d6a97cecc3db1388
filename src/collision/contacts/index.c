#include "collision/contacts/index.h"

#include <string.h>

static bool make_room(contact_index *index, heap *heap, uint32_t ends, uint32_t slots)
{
    if (index->next_base == 0 || ends > UINT32_MAX - index->next_base) {
        index->next_base = 1;
        index->slots = 0;
    }
    index->base = index->next_base;
    if (!ends)
        return true;
    size_t known = index->slots * sizeof(uint32_t);
    if (!buffer_reserve(&index->next, heap, ends * sizeof(uint32_t), 0) ||
        !buffer_reserve(&index->heads, heap, slots * sizeof(uint32_t), known))
        return false;
    if (slots > index->slots) {
        memset((char *)index->heads.data + known, 0, slots * sizeof(uint32_t) - known);
        index->slots = slots;
    }
    index->next_base += ends;
    return true;
}

static void link_ends(const contact_index *index, const contact_store *store)
{
    uint32_t *head = index->heads.data;
    uint32_t *next = index->next.data;
    const uint32_t base = index->base;
    FOR_RECENT_CONTACTS (each, store) {
        uint32_t end = 2 * (uint32_t)(each - LIST_ITEMS(&store->recent, contact));
        /* The hardware does not fetch ahead across pages. */
        __builtin_prefetch((const void *)((uintptr_t)each + 2048));
        uint32_t a = contact_slot(each, 0);
        uint32_t b = contact_slot(each, 1);
        next[end] = head[a];
        head[a] = base + end;
        next[end + 1] = head[b];
        head[b] = base + end + 1;
    }
}

bool contact_index_update(contact_index *index, const contact_store *store, const shapes *shapes,
                          locked_heap *shared)
{
    if (index->is_current)
        return true;
    heap *heap = heap_lock(shared);
    if (!index->is_current &&
        make_room(index, heap, 2 * store->recent.count, shapes->table.slots)) {
        link_ends(index, store);
        index->is_current = true;
    }
    bool is_current = index->is_current;
    heap_unlock(shared);
    return is_current;
}

void contact_index_free(contact_index *index, heap *heap)
{
    buffer_free(&index->heads, heap);
    buffer_free(&index->next, heap);
}
