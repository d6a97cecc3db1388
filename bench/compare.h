/* Runs one scene on several engines, taking turns so that a busy machine slows them alike. */
#pragma once

#include "engine.h"

/* Each is the median over the runs, or NAN for an engine that lacks one of the scene's joints. */
typedef enum figure {
    MEAN_MS,
    P50_MS,
    P99_MS,
    RATIO, /* of the mean step to the first engine's in the same round */
    HEAP_MB,
    MEAN_OVERLAP_MM,
    P99_OVERLAP_MM,
    JOINT_SEPARATION_MM,
    MEAN_SPEED,
    CENTER_HEIGHT,
    FIGURE_COUNT
} figure;

enum { MAX_ENGINES = 8 };

typedef struct lineup {
    const engine *engines[MAX_ENGINES];
    uint32_t count;
} lineup;

typedef struct comparison {
    const char *scene;
    uint32_t bodies, steps;
    double figures[MAX_ENGINES][FIGURE_COUNT];
} comparison;

comparison compare(const char *name, const model *m, const lineup *entrants, uint32_t runs);
