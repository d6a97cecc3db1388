/* From the time of every frame to an order of speed, and to how sure its first place is. */
#pragma once

#include <scree/world.h>

#include <stdbool.h>

enum { MAX_CANDIDATES = 72 };

/* A strategy with its settings. */
typedef struct candidate {
    scree_strategy strategy;
    uint32_t capacity; /* of a quadtree's node; 0 for the other strategies */
    float cell_size;   /* of a grid, in the input's units; 0 chooses one */
} candidate;

typedef struct strategy_timing {
    candidate candidate;
    scree_vec2 cell; /* the width and height that a grid had in its last search, or 0 */
    uint64_t memory_bytes;
    double first_ms; /* with nothing allocated or indexed */
    double step_ms;  /* for a scene, the mean of the whole step */
    /* Set by standings_rank. */
    uint32_t index; /* before the ranking */
    double ms;      /* the mean or the median, whichever is ranked */
    double mean_ms, median_ms, p10_ms, p90_ms, max_ms;
} strategy_timing;

/* A 95% confidence interval for the second's time over the first's, in the median batch. */
typedef struct ratio_interval {
    bool known; /* false if there are too few frames */
    double low, high;
} ratio_interval;

typedef struct standings {
    bool by_mean;
    uint32_t count;
    strategy_timing at[MAX_CANDIDATES];
    ratio_interval lead;
    bool tied; /* the best two cannot be told apart */
} standings;

typedef struct frame_times {
    const double *ms[MAX_CANDIDATES]; /* for each candidate, a time for each frame */
    uint32_t frames;                  /* at least 1 */
    uint32_t turn_frames;             /* how many a candidate took in a row */
} frame_times;

/* Summarises the times, and puts the fastest first. False if there is no memory. */
bool standings_rank(standings *s, const frame_times *times);

/* 1 if the best took no time. */
double standings_ratio(const standings *s, uint32_t place);
