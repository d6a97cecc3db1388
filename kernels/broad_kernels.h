/* The kernels of the broad phase. */
#pragma once

typedef struct broad_kernels {
    int unused;
} broad_kernels;

extern const broad_kernels broad_kernels_baseline, broad_kernels_avx2;
