/* The two passes of a counting sort, over keys and values that lie `stride` words apart.
 *
 * Each reads eight items before it writes anything. A CPU may hold a load back until the addresses
 * of all earlier stores are known, and one item at a time is then three times as slow. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define FOR_EIGHT(k) _Pragma("GCC unroll 8") for (size_t k = 0; (k) < 8; (k)++)

/* Adds to each key's count. */
static inline void count_keys(const uint32_t *key, size_t stride, size_t items, uint32_t *count)
{
    for (; items >= 8; items -= 8, key += 8 * stride) {
        uint32_t keys[8];
        FOR_EIGHT(k) keys[k] = key[k * stride];
        FOR_EIGHT(k) count[keys[k]]++;
    }
    for (size_t i = 0; i < items; i++)
        count[key[i * stride]]++;
}

/* Writes each value at its key's next place. */
static inline void place_by_key(const uint32_t *key, const uint32_t *value, size_t stride,
                                size_t items, uint32_t *next, uint32_t *sorted)
{
    for (; items >= 8; items -= 8, key += 8 * stride, value += 8 * stride) {
        uint32_t at[8];
        FOR_EIGHT(k) at[k] = key[k * stride];
        FOR_EIGHT(k) at[k] = next[at[k]]++;
        FOR_EIGHT(k) sorted[at[k]] = value[k * stride];
    }
    for (size_t i = 0; i < items; i++)
        sorted[next[key[i * stride]]++] = value[i * stride];
}
