#include "isa.h"
#include "kernels.h"

const kernels KERNEL(kernels) = {
    .isa = KERNEL_ISA,
    .broad = &KERNEL(broad_kernels),
};
