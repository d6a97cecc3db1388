/* Eight lanes in a pair of 128-bit vectors, which is several times faster than SIMDe's emulation of
 * a 256-bit one. Only lanes.h includes this; lanes_256.h says what each function means. */
#pragma once

#include <simde/x86/sse2.h>

typedef struct lanes {
    simde__m128 low, high;
} lanes;

#define LANEWISE(op, a, b) \
    join(simde_mm_##op##_ps((a).low, (b).low), simde_mm_##op##_ps((a).high, (b).high))
#define COMPARE(op, predicate, a, b) LANEWISE(op, a, b)
#define SHUFFLE(a, b, order)                           \
    join(simde_mm_shuffle_ps((a).low, (b).low, order), \
         simde_mm_shuffle_ps((a).high, (b).high, order))

INLINE lanes join(simde__m128 low, simde__m128 high)
{
    return (lanes){low, high};
}

INLINE simde__m128 low_half(lanes a)
{
    return a.low;
}

INLINE simde__m128 high_half(lanes a)
{
    return a.high;
}

INLINE lanes splat(float value)
{
    return join(simde_mm_set1_ps(value), simde_mm_set1_ps(value));
}

INLINE lanes splat_bits(uint32_t bits)
{
    simde__m128 half = simde_mm_castsi128_ps(simde_mm_set1_epi32((int32_t)bits));
    return join(half, half);
}

INLINE lanes load(const void *from)
{
    return join(simde_mm_loadu_ps(from), simde_mm_loadu_ps((const float *)from + 4));
}

INLINE void store(void *to, lanes a)
{
    simde_mm_storeu_ps(to, a.low);
    simde_mm_storeu_ps((float *)to + 4, a.high);
}

INLINE lanes root(lanes a)
{
    return join(simde_mm_sqrt_ps(a.low), simde_mm_sqrt_ps(a.high));
}

INLINE lanes pick(lanes mask, lanes yes, lanes no)
{
    lanes kept = LANEWISE(and, mask, yes);
    lanes rest = LANEWISE(andnot, mask, no);
    return LANEWISE(or, kept, rest);
}

INLINE uint32_t mask_bits(lanes mask)
{
    return (uint32_t)(simde_mm_movemask_ps(mask.low) | simde_mm_movemask_ps(mask.high) << 4);
}

INLINE simde__m128 half_same_bits(simde__m128 a, simde__m128 b)
{
    return simde_mm_castsi128_ps(
        simde_mm_cmpeq_epi32(simde_mm_castps_si128(a), simde_mm_castps_si128(b)));
}

INLINE lanes same_bits(lanes a, lanes b)
{
    return join(half_same_bits(a.low, b.low), half_same_bits(a.high, b.high));
}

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
