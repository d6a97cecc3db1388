#include "kernels.h"

const kernels *kernels_for(scree_isa isa)
{
#ifdef SCREE_EMULATE_AVX512
    if (isa == SCREE_ISA_AVX512)
        return &kernels_avx512;
#endif
#ifdef __x86_64__
    bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                    __builtin_cpu_supports("popcnt");
#ifndef SCREE_EMULATE_AVX512
    bool has_avx512 = has_avx2 && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl");
    if (has_avx512 && (isa == SCREE_ISA_AUTO || isa == SCREE_ISA_AVX512))
        return &kernels_avx512;
#endif
    if (has_avx2 && (isa == SCREE_ISA_AUTO || isa == SCREE_ISA_AVX2))
        return &kernels_avx2;
#endif
    return isa == SCREE_ISA_AUTO || isa == SCREE_ISA_BASELINE ? &kernels_baseline : NULL;
}
