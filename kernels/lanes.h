/* Eight floats, and the operations on them that give the same bits on every instruction set.
 * There is no fused multiply-add and no approximate reciprocal here, on purpose.
 *
 * This is the only header that includes SIMDe. Without AVX2 the type is a pair of 128-bit vectors,
 * which is several times faster than SIMDe's emulation of a 256-bit one. */
#pragma once

#include <stdint.h>

/* For builds with sanitizers, which take minutes to instrument a kernel once it is flattened. */
#ifdef SCREE_UNFLATTENED
#define INLINE static inline
#define UNROLLED
#else
#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 8")
#endif

#ifdef __AVX2__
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

#else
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

#endif

#define DEFINE_BINARY(name, result)     \
    INLINE lanes name(lanes a, lanes b) \
    {                                   \
        return result;                  \
    }

DEFINE_BINARY(add, LANEWISE(add, a, b))
DEFINE_BINARY(sub, LANEWISE(sub, a, b))
DEFINE_BINARY(mul, LANEWISE(mul, a, b))
DEFINE_BINARY(divide, LANEWISE(div, a, b))
/* These give b when either is NaN. */
DEFINE_BINARY(min, LANEWISE(min, a, b))
DEFINE_BINARY(max, LANEWISE(max, a, b))

/* A mask has all bits set in the lanes where it holds. */
DEFINE_BINARY(less, COMPARE(cmplt, LT, a, b))
DEFINE_BINARY(greater, COMPARE(cmpgt, GT, a, b))
DEFINE_BINARY(at_most, COMPARE(cmple, LE, a, b))
DEFINE_BINARY(at_least, COMPARE(cmpge, GE, a, b))
DEFINE_BINARY(both, LANEWISE(and, a, b))
DEFINE_BINARY(either, LANEWISE(or, a, b))
DEFINE_BINARY(differ, LANEWISE(xor, a, b))
/* b where mask a holds, or does not, and zero elsewhere. */
DEFINE_BINARY(when, LANEWISE(and, a, b))
DEFINE_BINARY(unless, LANEWISE(andnot, a, b))

INLINE lanes zero(void)
{
    return splat(0.0F);
}

INLINE lanes negate(lanes a)
{
    return differ(a, splat(-0.0F));
}

INLINE lanes absolute(lanes a)
{
    return unless(splat(-0.0F), a);
}

/* a, negated where `sign` is negative or is a mask that holds. */
INLINE lanes flip_sign(lanes a, lanes sign)
{
    return differ(a, both(sign, splat(-0.0F)));
}

INLINE lanes clamp(lanes a, lanes low, lanes high)
{
    return max(min(a, high), low);
}

INLINE lanes square(lanes a)
{
    return mul(a, a);
}
