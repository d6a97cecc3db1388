/* Eight lanes in one AVX2 register. Only lanes.h includes this. */
#pragma once

#include <simde/x86/avx2.h>

typedef simde__m256 lanes;

#define LANEWISE(op, a, b) simde_mm256_##op##_ps(a, b)
#define COMPARE(op, predicate, a, b) simde_mm256_cmp_ps(a, b, SIMDE_CMP_##predicate##_OQ)
#define SHUFFLE(a, b, order) simde_mm256_shuffle_ps(a, b, order)

INLINE lanes join(simde__m128 low, simde__m128 high)
{
    return simde_mm256_insertf128_ps(simde_mm256_castps128_ps256(low), high, 1);
}

INLINE simde__m128 low_half(lanes a)
{
    return simde_mm256_castps256_ps128(a);
}

INLINE simde__m128 high_half(lanes a)
{
    return simde_mm256_extractf128_ps(a, 1);
}

INLINE lanes splat(float value)
{
    return simde_mm256_set1_ps(value);
}

INLINE lanes splat_bits(uint32_t bits)
{
    return simde_mm256_castsi256_ps(simde_mm256_set1_epi32((int32_t)bits));
}

INLINE lanes load(const void *from)
{
    return simde_mm256_loadu_ps(from);
}

INLINE void store(void *to, lanes a)
{
    simde_mm256_storeu_ps(to, a);
}

INLINE lanes root(lanes a)
{
    return simde_mm256_sqrt_ps(a);
}

INLINE lanes pick(lanes mask, lanes yes, lanes no)
{
    return simde_mm256_blendv_ps(no, yes, mask);
}

/* Bit i is the sign of lane i, and so its truth in a mask. */
INLINE uint32_t mask_bits(lanes mask)
{
    return (uint32_t)simde_mm256_movemask_ps(mask);
}

/* Compares lanes that hold integers. */
INLINE lanes same_bits(lanes a, lanes b)
{
    return simde_mm256_castsi256_ps(
        simde_mm256_cmpeq_epi32(simde_mm256_castps_si256(a), simde_mm256_castps_si256(b)));
}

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
