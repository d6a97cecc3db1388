/* An array that grows. A zeroed one is empty. The caller knows the size of its elements. */
#pragma once

#include "base/memory.h"

typedef struct list {
    buffer storage;
    uint32_t count;
} list;

/* Makes room for `extra` more elements, and keeps those that are there. */
static inline bool list_reserve(list *list, heap *heap, size_t extra, size_t size)
{
    return !extra ||
           buffer_reserve(&list->storage, heap, (list->count + extra) * size, list->count * size);
}

#define LIST_ITEMS(list, type) ((type *)(list)->storage.data)

/* A new last element, in room that has been reserved. */
#define LIST_APPEND(list, type) (LIST_ITEMS(list, type)[(list)->count++])

static inline void list_swap(list *a, list *b)
{
    list held = *a;
    *a = *b;
    *b = held;
}
