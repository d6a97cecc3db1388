/* What the narrow phase reads. */
#pragma once

#include "data/batches.h"
#include "data/pairs.h"
#include "data/shapes.h"

typedef struct narrow_input {
    const struct kernels *kernels;
    const step_settings *step;
    const shapes *shapes;
    const bodies *bodies;
    const geometries *geometries;
    pair_list pairs;    /* those of one body a are together */
    bool has_all_pairs; /* it is the world's own list, which the shapes' runs describe */
} narrow_input;
