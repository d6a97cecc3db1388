/* Lanes that hold 32-bit integers, and packing the chosen ones together. */
#pragma once

#include "lanes.h"

#ifdef __AVX2__

#define INTEGERWISE(op, a, b) \
    simde_mm256_castsi256_ps( \
        simde_mm256_##op##_epi32(simde_mm256_castps_si256(a), simde_mm256_castps_si256(b)))

/* Rounds towards zero. Instruction sets disagree on floats that do not fit, so clamp first. */
INLINE lanes to_integers(lanes a)
{
    return simde_mm256_castsi256_ps(simde_mm256_cvttps_epi32(a));
}

INLINE lanes from_integers(lanes a)
{
    return simde_mm256_cvtepi32_ps(simde_mm256_castps_si256(a));
}

INLINE lanes shift_left(lanes a, uint32_t bits)
{
    return simde_mm256_castsi256_ps(
        simde_mm256_sll_epi32(simde_mm256_castps_si256(a), simde_mm_cvtsi32_si128((int32_t)bits)));
}

INLINE lanes shift_right(lanes a, uint32_t bits)
{
    return simde_mm256_castsi256_ps(
        simde_mm256_srl_epi32(simde_mm256_castps_si256(a), simde_mm_cvtsi32_si128((int32_t)bits)));
}

/* Byte k of ORDER(m) is the position of the kth set bit of m. */
#define PLACE(m, i) ((uint64_t)((m) >> (i)&1) * (i) << 8 * __builtin_popcount((m) % (1 << (i))))
#define ORDER(m)                                                                         \
    (PLACE(m, 1) | PLACE(m, 2) | PLACE(m, 3) | PLACE(m, 4) | PLACE(m, 5) | PLACE(m, 6) | \
     PLACE(m, 7))
#define ORDERS_4(m) ORDER(m), ORDER((m) + 1), ORDER((m) + 2), ORDER((m) + 3)
#define ORDERS_16(m) ORDERS_4(m), ORDERS_4((m) + 4), ORDERS_4((m) + 8), ORDERS_4((m) + 12)
#define ORDERS_64(m) ORDERS_16(m), ORDERS_16((m) + 16), ORDERS_16((m) + 32), ORDERS_16((m) + 48)

/* Stores the lanes whose bits are set, in order, and returns how many. It may write all eight. */
INLINE uint32_t store_chosen(uint32_t *to, lanes a, uint32_t bits)
{
    static const uint64_t orders[256] = {ORDERS_64(0), ORDERS_64(64), ORDERS_64(128),
                                         ORDERS_64(192)};
    simde__m256i order = simde_mm256_cvtepu8_epi32(simde_mm_cvtsi64_si128((int64_t)orders[bits]));
    store(to, simde_mm256_permutevar8x32_ps(a, order));
    return (uint32_t)__builtin_popcount(bits);
}

#else

#define HALF_INTEGERWISE(op, a, b) \
    simde_mm_castsi128_ps(simde_mm_##op##_epi32(simde_mm_castps_si128(a), simde_mm_castps_si128(b)))
#define INTEGERWISE(op, a, b) \
    join(HALF_INTEGERWISE(op, (a).low, (b).low), HALF_INTEGERWISE(op, (a).high, (b).high))

INLINE lanes to_integers(lanes a)
{
    return join(simde_mm_castsi128_ps(simde_mm_cvttps_epi32(a.low)),
                simde_mm_castsi128_ps(simde_mm_cvttps_epi32(a.high)));
}

INLINE lanes from_integers(lanes a)
{
    return join(simde_mm_cvtepi32_ps(simde_mm_castps_si128(a.low)),
                simde_mm_cvtepi32_ps(simde_mm_castps_si128(a.high)));
}

INLINE lanes shift_left(lanes a, uint32_t bits)
{
    simde__m128 by = simde_mm_castsi128_ps(simde_mm_cvtsi32_si128((int32_t)bits));
    return join(HALF_INTEGERWISE(sll, a.low, by), HALF_INTEGERWISE(sll, a.high, by));
}

INLINE lanes shift_right(lanes a, uint32_t bits)
{
    simde__m128 by = simde_mm_castsi128_ps(simde_mm_cvtsi32_si128((int32_t)bits));
    return join(HALF_INTEGERWISE(srl, a.low, by), HALF_INTEGERWISE(srl, a.high, by));
}

INLINE uint32_t store_chosen(uint32_t *to, lanes a, uint32_t bits)
{
    uint32_t values[8];
    store(values, a);
    uint32_t count = 0;
    UNROLLED for (uint32_t i = 0; i < 8; i++)
    {
        to[count] = values[i];
        count += bits >> i & 1;
    }
    return count;
}

#endif

DEFINE_BINARY(add_integers, INTEGERWISE(add, a, b))
DEFINE_BINARY(sub_integers, INTEGERWISE(sub, a, b))
DEFINE_BINARY(greater_integers, INTEGERWISE(cmpgt, a, b))

/* Up to eight, with the first lowest. */
INLINE uint64_t load_bytes(const uint8_t *from, uint32_t count)
{
    uint64_t bytes = 0;
    __builtin_memcpy(&bytes, from, count);
    return bytes;
}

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

/* Lane i is table[index[i]]. Built in registers, since a vector load of eight separate stores waits
 * for every store before them. */
INLINE lanes look_up(const uint32_t *table, const uint32_t index[8])
{
    const int32_t *t = (const int32_t *)table;
    return join(simde_mm_castsi128_ps(
                    simde_mm_setr_epi32(t[index[0]], t[index[1]], t[index[2]], t[index[3]])),
                simde_mm_castsi128_ps(
                    simde_mm_setr_epi32(t[index[4]], t[index[5]], t[index[6]], t[index[7]])));
}

/* The inverse of mask_bits. */
INLINE lanes mask_of_bits(uint32_t bits)
{
    static const uint32_t each[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    return same_bits(both(splat_bits(bits), load(each)), load(each));
}

/* first, first + 1 and so on. */
INLINE lanes count_from(uint32_t first)
{
    static const uint32_t steps[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    return add_integers(splat_bits(first), load(steps));
}

/* The byte offset of a row of 16-byte records, which spares each gather eight shifts. */
INLINE lanes record_offset(lanes row)
{
    return shift_left(row, 4);
}
