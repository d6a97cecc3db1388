/* Sixteen lanes in one AVX-512 register. Only lanes.h includes this; lanes_256.h says what each
 * function means. A comparison gives a bit for each lane, which is widened to a mask. */
#pragma once

#include <simde/x86/avx512.h>

typedef simde__m512 lanes;

INLINE simde__m512i bits_of(lanes a)
{
    return simde_mm512_castps_si512(a);
}

INLINE lanes mask_of_bits(uint32_t bits)
{
    return simde_mm512_castsi512_ps(simde_mm512_movm_epi32((simde__mmask16)bits));
}

#define LANEWISE(op, a, b) simde_mm512_##op##_ps(a, b)
#define COMPARE(op, predicate, a, b) \
    mask_of_bits(simde_mm512_cmp_ps_mask(a, b, SIMDE_CMP_##predicate##_OQ))
#define SHUFFLE(a, b, order) simde_mm512_shuffle_ps(a, b, order)
#define INTEGERWISE(op, a, b) \
    simde_mm512_castsi512_ps(simde_mm512_##op##_epi32(bits_of(a), bits_of(b)))

INLINE lanes join_quads(const simde__m128 quad[4])
{
    lanes all = simde_mm512_insertf32x4(simde_mm512_castps128_ps512(quad[0]), quad[1], 1);
    return simde_mm512_insertf32x4(simde_mm512_insertf32x4(all, quad[2], 2), quad[3], 3);
}

INLINE void split_quads(lanes a, simde__m128 quad[4])
{
    quad[0] = simde_mm512_castps512_ps128(a);
    quad[1] = simde_mm512_extractf32x4_ps(a, 1);
    quad[2] = simde_mm512_extractf32x4_ps(a, 2);
    quad[3] = simde_mm512_extractf32x4_ps(a, 3);
}

INLINE lanes splat(float value)
{
    return simde_mm512_set1_ps(value);
}

INLINE lanes splat_bits(uint32_t bits)
{
    return simde_mm512_castsi512_ps(simde_mm512_set1_epi32((int32_t)bits));
}

INLINE lanes load(const void *from)
{
    return simde_mm512_loadu_ps(from);
}

INLINE void store(void *to, lanes a)
{
    simde_mm512_storeu_ps(to, a);
}

INLINE lanes root(lanes a)
{
    return simde_mm512_sqrt_ps(a);
}

INLINE lanes pick(lanes mask, lanes yes, lanes no)
{
    enum { FIRST_CHOOSES = 0xCA }; /* the truth table of a ? b : c */
    return simde_mm512_castsi512_ps(
        simde_mm512_ternarylogic_epi32(bits_of(mask), bits_of(yes), bits_of(no), FIRST_CHOOSES));
}

INLINE uint32_t mask_bits(lanes mask)
{
    return simde_mm512_movepi32_mask(bits_of(mask));
}

INLINE lanes same_bits(lanes a, lanes b)
{
    return mask_of_bits(simde_mm512_cmpeq_epi32_mask(bits_of(a), bits_of(b)));
}

INLINE lanes greater_integers(lanes a, lanes b)
{
    return mask_of_bits(simde_mm512_cmpgt_epi32_mask(bits_of(a), bits_of(b)));
}

INLINE lanes shift_left(lanes a, uint32_t bits)
{
    return simde_mm512_castsi512_ps(
        simde_mm512_sll_epi32(bits_of(a), simde_mm_cvtsi32_si128((int32_t)bits)));
}
