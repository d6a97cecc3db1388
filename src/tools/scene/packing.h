/* Packing boxes upwards between two sides and around obstacles. Here +y is up. */
#pragma once

#include "scene/random.h"
#include "scene/sweep.h"

typedef struct packing_size {
    double width, height;
} packing_size;

typedef struct packing_def {
    precise_box area;          /* its top is no limit */
    double ceiling;            /* which no box may pass */
    const packing_size *sizes; /* none wider than the area */
    uint32_t size_count;
    uint32_t count;
    obstacle_sweep *obstacles;
    scene_random *random;
    /* Told of each box in turn: which size it has, and where its lower left corner is. */
    void (*place)(void *context, uint32_t size, scree_precise_point corner);
    void *context;
} packing_def;

/* Places boxes of sizes drawn at random. Gives SCREE_LIMIT if it meets the ceiling first, or
 * SCREE_NO_MEMORY, with no message. */
scree_status pack_boxes(const packing_def *def);
