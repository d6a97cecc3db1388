#include "broad/idle_index.h"

#include <string.h>

typedef struct entry {
    aabb box;
    bool present;
} entry;

bool idle_index_reserve(idle_index *index, heap *heap, uint32_t ids)
{
    size_t old = index->entries.bytes;
    if (!buffer_reserve(&index->entries, heap, ids * sizeof(entry), old))
        return false;
    memset((char *)index->entries.data + old, 0, index->entries.bytes - old);
    return true;
}

void idle_index_free(idle_index *index, heap *heap)
{
    buffer_free(&index->entries, heap);
}

void idle_index_put(idle_index *index, uint32_t id, aabb box)
{
    ((entry *)index->entries.data)[id] = (entry){box, true};
}

void idle_index_remove(idle_index *index, uint32_t id)
{
    if (id < index->entries.bytes / sizeof(entry))
        ((entry *)index->entries.data)[id].present = false;
}

bool idle_index_refresh(idle_index *index, const stage_context *context)
{
    (void)index;
    (void)context;
    return true;
}

void idle_index_query(const idle_index *index, aabb box, void (*visit)(void *context, uint32_t id),
                      void *context)
{
    const entry *entries = index->entries.data;
    for (uint32_t id = 0; id < index->entries.bytes / sizeof(entry); id++)
        if (entries[id].present && aabb_overlaps(entries[id].box, box))
            visit(context, id);
}
