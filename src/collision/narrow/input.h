/* What the narrow phase reads. */
#pragma once

#include "collision/narrow/surface_cache.h"
#include "data/batches.h"
#include "data/joints.h"
#include "data/pairs.h"

/* Pieces are flush when they are within this many of the step's tolerances. */
#define FLUSH_TOLERANCES 4

typedef struct narrow_input {
    const struct kernels *kernels;
    const step_settings *step;
    const shapes *shapes;
    const bodies *bodies;
    const geometries *geometries;
    const joints *joints;
    pair_list pairs;
    /* These three hold during a step. With no cache, each shape is a surface of its own. */
    const idle_index *idle;
    surface_cache *surfaces;
    list passing; /* see one_way.h */
    bool is_calm; /* saves work: no near miss is possible, except by falling past a fixed shape */
} narrow_input;
