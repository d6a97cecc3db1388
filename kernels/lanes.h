/* LANES floats, and the operations on them that give the same bits on every instruction set.
 * There is no fused multiply-add and no approximate reciprocal here, on purpose.
 *
 * A kernel that is compiled for both widths must give each lane the same bits whatever shares its
 * register, down to the sign of a zero. */
#pragma once

#include "base/arithmetic.h"
#include "isa.h"

#include <stdint.h>

/* Sanitizers take minutes to instrument a kernel once it is flattened, and a debug build would give
 * it a huge stack frame. */
#if defined(SCREE_UNFLATTENED) || !defined(__OPTIMIZE__)
#define INLINE static inline
#define UNROLLED
#else
#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")
#endif

#if defined(KERNELS_AVX512)
#include "lanes_512.h"
#elif defined(KERNELS_AVX2)
#include "lanes_256.h"
#else
#include "lanes_128.h"
#endif

/* A quad is four lanes, and holds one 16-byte record. */
enum { QUADS = LANES / 4, ALL_LANES = (1 << LANES) - 1 };

/* Enough for the widest lanes. */
static const uint32_t IN_ORDER[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

#if LANES == 8
INLINE lanes join_quads(const simde__m128 quad[2])
{
    return join(quad[0], quad[1]);
}

INLINE void split_quads(lanes a, simde__m128 quad[2])
{
    quad[0] = low_half(a);
    quad[1] = high_half(a);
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

/* Zero in place of what is smaller than `least`; see step_settings.least_speed. */
INLINE lanes flush(lanes a, lanes least)
{
    return unless(less(absolute(a), least), a);
}

INLINE lanes square(lanes a)
{
    return mul(a, a);
}
