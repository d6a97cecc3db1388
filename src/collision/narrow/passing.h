/* Which bodies are passing through which one-way shapes: a sorted list of keys, which one_way.h
 * makes once in a step. The solver, the wake test and the sweep all read it. */
#pragma once

#include "collision/narrow/input.h"

/* From the slots of a body and of a whole shape. */
static inline uint64_t passing_key(uint32_t body, uint32_t shape)
{
    return (uint64_t)body << 32 | shape;
}

/* The least key that is not below this one, or UINT64_MAX. */
static inline uint64_t passing_seek(list passing, uint64_t key)
{
    const uint64_t *keys = LIST_ITEMS(&passing, uint64_t);
    uint32_t low = 0;
    for (uint32_t high = passing.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (keys[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low < passing.count ? keys[low] : UINT64_MAX;
}

static inline bool one_way_is_passing(const narrow_input *input, uint32_t visitor_body_row,
                                      uint32_t row)
{
    if (!input->passing.count || !(input->shapes->role[row] & ROLE_ONE_WAY))
        return false;
    uint64_t key = passing_key(input->bodies->table.slot_of_row[visitor_body_row],
                               input->shapes->detail[row].whole);
    return passing_seek(input->passing, key) == key;
}

static inline bool one_way_passes_any(const narrow_input *input, uint32_t body_row)
{
    uint32_t slot = input->bodies->table.slot_of_row[body_row];
    return passing_seek(input->passing, passing_key(slot, 0)) >> 32 == slot;
}
