/* Timing strategies on the same boxes, and checking that they find the same pairs. */
#pragma once

#include "lab/boxes.h"

enum { BENCHMARK_MAX_STRATEGIES = 16, BENCHMARK_MAX_FRAMES = SCENE_MAX_STEPS + 1 };

/* The status of a benchmark in which two strategies found different pairs. */
enum { BENCHMARK_DISAGREEMENT = -1 };

typedef struct benchmark_def {
    scree_broadphase_def broadphase; /* all but `strategy` */
    uint32_t strategies;             /* a bit for each */
    uint32_t frames;                 /* at least 1, and no more than the boxes have */
    /* Optional. Called before each round; false ends the benchmark with SCREE_INVALID. */
    bool (*proceed)(void *context, uint32_t round, uint32_t rounds);
    /* Optional. Given each pair of the last frame, in order. */
    void (*take_pair)(void *context, scree_pair pair);
    void *context;
} benchmark_def;

typedef struct strategy_timing {
    scree_strategy strategy;
    double mean_ms, median_ms;
    double first_ms; /* with nothing allocated or indexed; not a part of the other two */
    uint64_t memory_bytes;
} strategy_timing;

typedef struct benchmark_result {
    uint32_t frames;
    uint32_t boxes, pairs; /* of the last frame */
    uint32_t near_misses;  /* pairs there that only rounding made, and that are not counted */
    uint32_t count;
    strategy_timing timings[BENCHMARK_MAX_STRATEGIES]; /* by median, the fastest first */
} benchmark_result;

/* How many times each strategy searches in a benchmark of so many frames. */
uint32_t benchmark_rounds(uint32_t frames);

/* `error` must not be null. */
scree_status benchmark_run(const benchmark_def *def, lab_boxes *boxes, benchmark_result *out,
                           scree_error *error);

typedef struct pair_list {
    const char *strategy_name;
    const scree_pair *pairs;
    uint32_t count;
} pair_list;

/* Succeeds if two lists are the same, and otherwise names the first pair that only one has. */
scree_status compare_pair_lists(pair_list a, pair_list b, scree_error *error);
