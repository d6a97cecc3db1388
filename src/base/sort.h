/* Sorting by radix. */
#pragma once

#include "base/context.h"

#include <string.h>

/* An integer that sorts as the number does, with -0 before 0. */
static inline uint32_t ascending_bits(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits ^ (-(bits >> 31) | 1U << 31);
}

static inline float float_of_ascending(uint32_t ascending)
{
    uint32_t bits = ascending ^ (-(~ascending >> 31) | 1U << 31);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Orders the items by their high 32 bits, and keeps equal ones in the order they came. Bits above
 * and below those in which the keys differ cost nothing. Scratch comes from the arena and is given
 * back; false, with the items untouched, if there is none. */
bool sort_by_high_half(uint64_t *items, uint32_t count, const stage_context *context);

/* The same on this thread alone, with room for `count` more in `spare`, so a task may call it. */
void sort_by_high_half_alone(uint64_t *items, uint32_t count, uint64_t *spare);

/* A stable sort of records by the 64-bit key that each begins with. The result is in the arena, or
 * null if there is no memory. */
void *sort_records(const void *records, size_t size, uint32_t count, const stage_context *context);

/* The prefix sum of a counting sort. table[chunk * stride + key] comes in as how many items of the
 * chunk have the key, and goes out as the place of the first. Returns the number of items. */
static inline uint64_t counts_to_places(uint32_t *table, uint32_t chunks, uint32_t keys,
                                        size_t stride)
{
    uint64_t next = 0;
    for (uint32_t key = 0; key < keys; key++)
        for (uint32_t chunk = 0; chunk < chunks; chunk++) {
            uint32_t count = table[chunk * stride + key];
            table[chunk * stride + key] = (uint32_t)next;
            next += count;
        }
    return next;
}
