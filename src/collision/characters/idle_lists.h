/* The idle pieces near each of several small boxes. One such search is a chain of cache misses with
 * little work between them, so these go down the trees together and their misses overlap. */
#pragma once

#include "collision/broad/idle_index.h"

enum { MOST_NEAR_SLOTS = 59 };

typedef struct near_list {
    aabb box;       /* finite */
    uint32_t count; /* above MOST_NEAR_SLOTS if the list is not whole, and is not to be read */
    uint32_t slots[MOST_NEAR_SLOTS];
} near_list;

static inline bool near_list_is_whole(const near_list *list)
{
    return list->count <= MOST_NEAR_SLOTS;
}

static inline void near_list_add(near_list *list, uint32_t slot)
{
    if (list->count < MOST_NEAR_SLOTS)
        list->slots[list->count] = slot;
    list->count++;
}

/* Adds to each list the items of the trees that overlap its box. Pending ones are not included. */
void idle_lists_fill(const idle_index *idle, near_list *lists, uint16_t count);
