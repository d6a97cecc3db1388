#include "broad_kernels.h"
#include "isa.h"

const broad_kernels KERNEL(broad_kernels) = {0};
