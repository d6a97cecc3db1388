#include "kernels.h"

extern const kernels kernels_baseline, kernels_avx2;

const kernels *kernels_for(scree_isa isa)
{
#ifdef __x86_64__
    if (isa != SCREE_ISA_BASELINE && __builtin_cpu_supports("avx2") &&
        __builtin_cpu_supports("bmi") && __builtin_cpu_supports("popcnt"))
        return &kernels_avx2;
#endif
    return isa == SCREE_ISA_AVX2 ? NULL : &kernels_baseline;
}
