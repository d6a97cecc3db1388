/* Refuses to compile under arithmetic that would change results. Both builds turn all of it off for
 * scree's own files, whatever a parent project asks for. */
#pragma once

#include <float.h>

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || \
    defined(__NO_SIGNED_ZEROS__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) || \
    (defined(__GCC_IEC_559) && __GCC_IEC_559 == 0 && !defined(__clang__))
#error "scree needs exact arithmetic: add -fno-fast-math -ffp-contract=off after the other flags"
#endif

/* Outside ISO C, gcc fuses a multiply and an add, and no macro says whether it was told not to. */
#if defined(__FP_FAST_FMAF) && !defined(__STRICT_ANSI__) && !defined(__clang__)
#error "scree needs exact arithmetic: compile it with -std=c17"
#endif

#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#endif

/* 16 differs from 0 only for half-precision numbers. */
#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error \
    "scree needs each float rounded as a float, which the x87 does not do: add -msse2 -mfpmath=sse"
#endif

#ifdef __arm__
#error "scree does not support 32-bit Arm, whose vector division and square root are estimates"
#endif

_Static_assert(sizeof 1.0 == sizeof(double), "scree cannot use -fsingle-precision-constant");
