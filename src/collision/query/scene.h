/* What queries read of a world. */
#pragma once

#include "collision/broad/idle_index.h"
#include "data/shapes.h"

typedef struct query_scene {
    const shapes *shapes;
    const bodies *bodies;
    const geometries *geometries;
    const idle_index *idle;
    const struct query_index *index;
    const struct kernels *kernels;
    float skin;    /* by which boxes are too large, so that rounding cannot hide a hit */
    float flush;   /* pieces this close are one surface to a thick probe */
    uint32_t copy; /* in a shard, the one that is searched. The index is then not used */
} query_scene;
