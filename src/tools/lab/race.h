/* Timing strategies on the same boxes, and checking that they find the same pairs. */
#pragma once

#include "lab/boxes.h"

enum { RACE_MAX_ENTRANTS = 16, RACE_MAX_FRAMES = SCENE_MAX_STEPS + 1 };

/* The status of a race in which two strategies found different pairs. */
enum { RACE_DISAGREEMENT = -1 };

typedef struct race_def {
    scree_broadphase_def broadphase; /* all but `strategy` */
    uint32_t strategies;             /* a bit for each */
    uint32_t frames;                 /* at least 1, and no more than the boxes have */
    /* Optional. Called before each round; false ends the race with SCREE_INVALID. */
    bool (*proceed)(void *context, uint32_t round, uint32_t rounds);
    /* Optional. Given each pair of the last frame, in order. */
    void (*take_pair)(void *context, scree_pair pair);
    void *context;
} race_def;

typedef struct race_standing {
    scree_strategy strategy;
    double mean_ms, median_ms;
    double first_ms; /* with nothing allocated or indexed; not a part of the other two */
    uint64_t memory_bytes;
} race_standing;

typedef struct race_result {
    uint32_t frames;
    uint32_t boxes, pairs; /* of the last frame */
    uint32_t near_misses;  /* pairs there that only rounding made, and that are not counted */
    uint32_t count;
    race_standing standings[RACE_MAX_ENTRANTS]; /* by median, the fastest first */
} race_result;

/* How many times each strategy searches in a race of so many frames. */
uint32_t race_rounds(uint32_t frames);

/* `error` must not be null. */
scree_status race_run(const race_def *def, lab_boxes *boxes, race_result *out, scree_error *error);

typedef struct race_finding {
    const char *finder;
    const scree_pair *pairs;
    uint32_t count;
} race_finding;

/* Succeeds if two lists are the same, and otherwise names the first pair that only one has. */
scree_status race_compare(race_finding a, race_finding b, scree_error *error);
