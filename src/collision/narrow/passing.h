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
    if (!passing.count)
        return UINT64_MAX;
    /* No branch depends on a key, since none could be predicted. */
    const uint64_t *low = LIST_ITEMS(&passing, uint64_t);
    const uint64_t *end = low + passing.count;
    for (uint32_t left = passing.count; left > 1; left -= left / 2)
        low += low[left / 2] < key ? left / 2 : 0;
    low += *low < key;
    return low < end ? *low : UINT64_MAX;
}

static inline bool one_way_passes_any(const narrow_input *input, uint32_t body_slot)
{
    return passing_seek(input->passing, passing_key(body_slot, 0)) >> 32 == body_slot;
}

/* Most bodies pass nothing, which is known without fetching the shape's details. */
static inline bool one_way_is_passing(const narrow_input *input, uint32_t visitor_body_row,
                                      uint32_t row)
{
    if (!input->passing.count || !(input->shapes->role[row] & ROLE_ONE_WAY))
        return false;
    uint32_t body = input->bodies->table.slot_of_row[visitor_body_row];
    if (!one_way_passes_any(input, body))
        return false;
    uint64_t key = passing_key(body, input->shapes->detail[row].whole);
    return passing_seek(input->passing, key) == key;
}
