/* Lanes that hold 32-bit integers. */
#pragma once

#include "lanes.h"

DEFINE_BINARY(add_integers, INTEGERWISE(add, a, b))
DEFINE_BINARY(sub_integers, INTEGERWISE(sub, a, b))

/* Up to eight, with the first lowest. */
INLINE uint64_t load_bytes(const uint8_t *from, uint32_t count)
{
    uint64_t bytes = 0;
    __builtin_memcpy(&bytes, from, count);
    return bytes;
}

#if LANES == 8
DEFINE_BINARY(greater_integers, INTEGERWISE(cmpgt, a, b))

/* Lane i is byte i, counting from the lowest. */
INLINE lanes widen_bytes(uint64_t bytes)
{
    simde__m128i none = simde_mm_setzero_si128();
    simde__m128i words = simde_mm_unpacklo_epi8(simde_mm_cvtsi64_si128((int64_t)bytes), none);
    return join(simde_mm_castsi128_ps(simde_mm_unpacklo_epi16(words, none)),
                simde_mm_castsi128_ps(simde_mm_unpackhi_epi16(words, none)));
}

INLINE lanes widen_shorts(const uint16_t shorts[8])
{
    simde__m128i none = simde_mm_setzero_si128();
    simde__m128i words = simde_mm_loadu_si128((const void *)shorts);
    return join(simde_mm_castsi128_ps(simde_mm_unpacklo_epi16(words, none)),
                simde_mm_castsi128_ps(simde_mm_unpackhi_epi16(words, none)));
}

/* The inverse of mask_bits. */
INLINE lanes mask_of_bits(uint32_t bits)
{
    static const uint32_t each[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    return same_bits(both(splat_bits(bits), load(each)), load(each));
}
#endif

/* Lane i is table[index[i]]. Built in registers, since a vector load of separate stores waits for
 * every store before them. */
INLINE lanes look_up(const uint32_t *table, const uint32_t index[LANES])
{
    const int32_t *t = (const int32_t *)table;
    simde__m128 quad[QUADS];
    UNROLLED for (int q = 0; q < QUADS; q++, index += 4) quad[q] = simde_mm_castsi128_ps(
        simde_mm_setr_epi32(t[index[0]], t[index[1]], t[index[2]], t[index[3]]));
    return join_quads(quad);
}

INLINE lanes look_up_bytes(const uint8_t *table, const uint32_t index[LANES])
{
    simde__m128i none = simde_mm_setzero_si128();
    simde__m128 quad[QUADS];
    UNROLLED for (int q = 0; q < QUADS; q++)
    {
        uint32_t bytes = 0;
        UNROLLED for (int i = 0; i < 4; i++) bytes |= (uint32_t)table[index[4 * q + i]] << 8 * i;
        simde__m128i words = simde_mm_unpacklo_epi8(simde_mm_cvtsi32_si128((int32_t)bytes), none);
        quad[q] = simde_mm_castsi128_ps(simde_mm_unpacklo_epi16(words, none));
    }
    return join_quads(quad);
}

/* first, first + 1 and so on. */
INLINE lanes count_from(uint32_t first)
{
    return add_integers(splat_bits(first), load(IN_ORDER));
}

/* The byte offset of a row of 16-byte records, which spares a gather its shifts. */
INLINE lanes record_offset(lanes row)
{
    return shift_left(row, 4);
}
