/* Moving 16-byte records between memory and lanes, by 4 x 4 transposes. Hardware gathers are
 * slower than this on most CPUs, and SSE2 and NEON have none. */
#pragma once

#include "lanes.h"

#include <stddef.h>

/* A record for each lane, field by field. */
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

/* Quad q is the record at base + index[4 q] * stride bytes. */
INLINE lanes load_quads(const void *base, size_t stride, const uint32_t *index)
{
    simde__m128 quad[QUADS];
    UNROLLED for (size_t q = 0; q < QUADS; q++) quad[q] =
        simde_mm_loadu_ps((const float *)((const char *)base + index[4 * q] * stride));
    return join_quads(quad);
}

INLINE void store_quads(void *base, size_t stride, const uint32_t *index, lanes records)
{
    simde__m128 quad[QUADS];
    split_quads(records, quad);
    UNROLLED for (size_t q = 0; q < QUADS; q++)
        simde_mm_storeu_ps((float *)((char *)base + index[4 * q] * stride), quad[q]);
}

/* One record, in every quad. */
INLINE lanes load_record(const void *from)
{
    return load_quads(from, 0, IN_ORDER);
}

INLINE void store_record(void *to, lanes records)
{
    simde__m128 quad[QUADS];
    split_quads(records, quad);
    simde_mm_storeu_ps(to, quad[0]);
}

/* Lane i is the record at base + index[i] * stride bytes. */
INLINE lanes4 gather(const void *base, size_t stride, const uint32_t *index)
{
    return transpose((lanes4){load_quads(base, stride, index), load_quads(base, stride, index + 1),
                              load_quads(base, stride, index + 2),
                              load_quads(base, stride, index + 3)});
}

INLINE void scatter(void *base, size_t stride, const uint32_t *index, lanes4 fields)
{
    lanes4 records = transpose(fields);
    store_quads(base, stride, index, records.x);
    store_quads(base, stride, index + 1, records.y);
    store_quads(base, stride, index + 2, records.z);
    store_quads(base, stride, index + 3, records.w);
}

/* As a pair for each lane. */
INLINE void store_interleaved(void *to, lanes x, lanes y)
{
    lanes low = SHUFFLE(x, y, 0x44);
    lanes high = SHUFFLE(x, y, 0xEE);
    store_quads(to, 2 * sizeof(float), IN_ORDER, SHUFFLE(low, low, 0xD8));
    store_quads(to, 2 * sizeof(float), IN_ORDER + 2, SHUFFLE(high, high, 0xD8));
}

/* A row for each lane. Those from `end` on repeat the last, so a tail needs no special case. */
INLINE void consecutive_rows(uint32_t *index, uint32_t first, uint32_t end)
{
    UNROLLED for (uint32_t i = 0; i < LANES; i++) index[i] = first + i < end ? first + i : end - 1;
}

/* Calls visit(arguments..., first, lane) for LANES of `rows` at a time, where lane i stands for row
 * first + lane[i]. For all but a tail, `lane` is known at compile time. */
#define FOR_EACH_IN_LANES(rows, visit, ...)                 \
    do {                                                    \
        uint32_t first = (rows).begin;                      \
        for (; first + LANES <= (rows).end; first += LANES) \
            visit(__VA_ARGS__, first, IN_ORDER);            \
        if (first == (rows).end)                            \
            break;                                          \
        uint32_t tail[LANES];                               \
        consecutive_rows(tail, 0, (rows).end - first);      \
        visit(__VA_ARGS__, first, tail);                    \
    } while (0)

/* Stores lanes of indices that will be read back one at a time. Left to itself, a compiler picks
 * them out of the register instead, which is slower. */
INLINE void store_indices(uint32_t (*to)[LANES], lanes indices)
{
    store(*to, indices);
    __asm__("" : "+m"(*to));
}
