/* The vector kernels, compiled once for each instruction set. They do arithmetic on the arrays
 * that they are given: no allocation, no threads and no world. */
#pragma once

#include "broad_kernels.h"

#include <scree/world.h>

typedef struct kernels {
    scree_isa isa;
    const broad_kernels *broad;
} kernels;

/* Null if this CPU or this build lacks the instruction set. */
const kernels *kernels_for(scree_isa isa);
