/* Timing strategies on the same work, and checking that they find the same pairs. */
#pragma once

#include "lab/boxes.h"
#include "lab/standings.h"

enum { BENCHMARK_MAX_FRAMES = SCENE_MAX_STEPS + 1 };

/* The status of a benchmark in which two strategies found different pairs. */
enum { BENCHMARK_DISAGREEMENT = -1 };

typedef struct benchmark_def {
    scree_broadphase_def broadphase; /* all but what a candidate gives */
    candidate candidates[MAX_CANDIDATES];
    uint32_t count;
    uint32_t frames; /* at least 1, and no more than the boxes have */
    /* Optional. Called before each piece of work; false ends the benchmark with SCREE_INVALID. */
    bool (*proceed)(void *context, uint64_t done, uint64_t total);
    /* Optional. Given each pair of the last frame, in order. */
    void (*take_pair)(void *context, scree_pair pair);
    void *context;
} benchmark_def;

typedef struct benchmark_result {
    uint32_t frames;
    uint32_t boxes, pairs; /* of the last frame */
    uint32_t near_misses;  /* pairs there that only rounding made, and that are not counted */
    uint32_t groups;       /* the candidates took turns only within these */
    standings standings;
} benchmark_result;

/* How many times each candidate searches in a benchmark of so many frames of boxes. */
uint32_t benchmark_rounds(uint32_t frames);

/* Ranks by the median. `error` must not be null. */
scree_status benchmark_run(const benchmark_def *def, lab_boxes *boxes, benchmark_result *out,
                           scree_error *error);

/* Asks the definition's `proceed`. */
scree_status benchmark_proceed(const benchmark_def *def, uint64_t done, uint64_t total,
                               scree_error *error);

/* Fills `order` with the numbers below `count`. Shuffled turns keep any one candidate from always
 * finding the caches in the same state. */
void shuffle_turns(uint32_t *order, uint32_t count, scene_random *random);

typedef struct pair_list {
    const char *strategy_name;
    const scree_pair *pairs;
    uint32_t count;
} pair_list;

/* Succeeds if two lists are the same, and otherwise names the first pair that only one has. */
scree_status compare_pair_lists(pair_list a, pair_list b, scree_error *error);
