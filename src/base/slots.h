/* The slots behind handles. A handle is a slot and the generation that it was given.
 *
 * A new object takes the lowest free slot, and a generation above that of every object freed so
 * far. So a free slot holds no state, and a snapshot need list only the live ones. */
#pragma once

#include "base/memory.h"

#define NO_SLOT UINT32_MAX

/* All that decides the next handles, besides which slots are live. */
typedef struct handle_supply {
    uint32_t generation;   /* for new objects; odd */
    uint32_t first_usable; /* the slots below were retired when the generations ran out */
    uint32_t ever_used;    /* no handle has named a slot from here on */
} handle_supply;

/* Which usable slots are free. A zeroed one is empty. */
typedef struct free_slots {
    uint64_t *bits;
    uint32_t count;
    uint32_t first_word; /* no earlier word has a bit set */
} free_slots;

static inline size_t free_slots_bytes(uint32_t slots)
{
    return whole_lines(((size_t)slots / 64 + 1) * sizeof(uint64_t));
}

static inline void free_slots_add(free_slots *set, uint32_t slot)
{
    set->bits[slot / 64] |= (uint64_t)1 << slot % 64;
    if (set->count++ == 0 || slot / 64 < set->first_word)
        set->first_word = slot / 64;
}

/* The set must not be empty. */
static inline uint32_t free_slots_take_lowest(free_slots *set)
{
    while (!set->bits[set->first_word])
        set->first_word++;
    uint64_t *word = &set->bits[set->first_word];
    uint32_t slot = 64 * set->first_word + (uint32_t)__builtin_ctzll(*word);
    *word &= *word - 1;
    set->count--;
    return slot;
}
