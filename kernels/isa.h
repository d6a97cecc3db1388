/* Which copy of the kernels is being compiled. The build says so, and not the compiler's own
 * macros, which a parent project's -march would change.
 *
 * KERNEL names this copy of a kernel. Some kernels are written for exactly eight lanes, and the
 * AVX-512 table shares those with a narrower one: EIGHT_LANE_KERNEL names that copy. */
#pragma once

#if defined(KERNELS_AVX512)
#define LANES 16
#define KERNEL(name) name##_avx512
#define KERNEL_ISA SCREE_ISA_AVX512
#ifdef SCREE_EMULATE_AVX512
#define EIGHT_LANE_KERNEL(name) name##_baseline
#else
#define EIGHT_LANE_KERNEL(name) name##_avx2
#endif

#elif defined(KERNELS_AVX2)
#define LANES 8
#define KERNEL(name) name##_avx2
#define KERNEL_ISA SCREE_ISA_AVX2
#define EIGHT_LANE_KERNEL KERNEL

#else
#define LANES 8
#define KERNEL(name) name##_baseline
#define KERNEL_ISA SCREE_ISA_BASELINE
#define EIGHT_LANE_KERNEL KERNEL
#endif
