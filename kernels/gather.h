/* Moving 16-byte records between memory and lanes, by 4 x 8 transposes. Hardware gathers are
 * slower than this on most CPUs, and SSE2 and NEON have none. */
#pragma once

#include "lanes.h"

#include <stddef.h>

/* Eight records, field by field. */
typedef struct lanes4 {
    lanes x, y, z, w;
} lanes4;

/* By shuffles alone: recent Intel cores run those on two ports, and an unpack on one. */
INLINE lanes4 transpose(lanes4 r)
{
    lanes a = SHUFFLE(r.x, r.y, 0x44);
    lanes b = SHUFFLE(r.x, r.y, 0xEE);
    lanes c = SHUFFLE(r.z, r.w, 0x44);
    lanes d = SHUFFLE(r.z, r.w, 0xEE);
    return (lanes4){SHUFFLE(a, c, 0x88), SHUFFLE(a, c, 0xDD), SHUFFLE(b, d, 0x88),
                    SHUFFLE(b, d, 0xDD)};
}

INLINE lanes load_two(const void *base, size_t low, size_t high)
{
    return join(simde_mm_loadu_ps((const float *)((const char *)base + low)),
                simde_mm_loadu_ps((const float *)((const char *)base + high)));
}

INLINE void store_two(void *base, size_t low, size_t high, lanes records)
{
    simde_mm_storeu_ps((float *)((char *)base + low), low_half(records));
    simde_mm_storeu_ps((float *)((char *)base + high), high_half(records));
}

/* Lane i is the record at base + index[i] * stride bytes. */
INLINE lanes4 gather(const void *base, size_t stride, const uint32_t *index)
{
    return transpose((lanes4){load_two(base, index[0] * stride, index[4] * stride),
                              load_two(base, index[1] * stride, index[5] * stride),
                              load_two(base, index[2] * stride, index[6] * stride),
                              load_two(base, index[3] * stride, index[7] * stride)});
}

INLINE void scatter(void *base, size_t stride, const uint32_t *index, lanes4 fields)
{
    lanes4 records = transpose(fields);
    store_two(base, index[0] * stride, index[4] * stride, records.x);
    store_two(base, index[1] * stride, index[5] * stride, records.y);
    store_two(base, index[2] * stride, index[6] * stride, records.z);
    store_two(base, index[3] * stride, index[7] * stride, records.w);
}

/* As eight pairs. */
INLINE void store_interleaved(void *to, lanes x, lanes y)
{
    lanes low = SHUFFLE(x, y, 0x44);
    lanes high = SHUFFLE(x, y, 0xEE);
    store_two(to, 0, 32, SHUFFLE(low, low, 0xD8));
    store_two(to, 16, 48, SHUFFLE(high, high, 0xD8));
}

/* Rows first to first + 7. Those from `end` on repeat the last, so a tail needs no special case. */
INLINE void consecutive_rows(uint32_t *index, uint32_t first, uint32_t end)
{
    UNROLLED for (uint32_t i = 0; i < 8; i++) index[i] = first + i < end ? first + i : end - 1;
}

/* Calls visit(arguments..., first, lane) for each eight of `rows`, where lane i stands for row
 * first + lane[i]. For all but a tail, `lane` is known at compile time. */
#define FOR_EACH_EIGHT(rows, visit, ...)                         \
    do {                                                         \
        static const uint32_t all[8] = {0, 1, 2, 3, 4, 5, 6, 7}; \
        uint32_t first = (rows).begin;                           \
        for (; first + 8 <= (rows).end; first += 8)              \
            visit(__VA_ARGS__, first, all);                      \
        if (first == (rows).end)                                 \
            break;                                               \
        uint32_t tail[8];                                        \
        consecutive_rows(tail, 0, (rows).end - first);           \
        visit(__VA_ARGS__, first, tail);                         \
    } while (0)

/* Stores lanes of indices that will be read back one at a time. Left to itself, a compiler picks
 * them out of the register instead, which is slower. */
INLINE void store_indices(uint32_t (*to)[8], lanes indices)
{
    store(*to, indices);
    __asm__("" : "+m"(*to));
}
