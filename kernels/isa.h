/* Names the copy of a kernel, or of a table of them, that is being compiled. */
#pragma once

#ifdef __AVX2__
#define KERNEL(name) name##_avx2
#define KERNEL_ISA SCREE_ISA_AVX2
#else
#define KERNEL(name) name##_baseline
#define KERNEL_ISA SCREE_ISA_BASELINE
#endif
