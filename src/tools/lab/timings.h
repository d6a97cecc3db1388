/* The times of a run's steps, in memory that does not grow with their number. */
#pragma once

#include <scree/stats.h>

#include <stdbool.h>

enum { MAX_STAGES = 32 };

/* What one step took, and what it had to do. */
typedef struct timed_step {
    scree_stats stats;
    scree_stage stages[MAX_STAGES];
    uint32_t stage_count;
    uint64_t allocated_bytes; /* by how much it raised the world's peak */
    uint32_t preemptions;     /* how often the system gave one of the program's cores to another */
} timed_step;

typedef struct timings {
    double budget_ms;
    uint32_t steps, over_budget;
    timed_step last, slowest;
    /* Summed over the steps. */
    double total_ms, serial_ms, stage_ms[MAX_STAGES];
    uint64_t awake, pairs, contacts;
    struct time_bin *histogram;
} timings;

/* False if there is no memory. Whatever the result, call timings_free. */
bool timings_init(timings *times, const scree_world *world, double budget_ms);
void timings_free(timings *times);

void timings_add(timings *times, const timed_step *step);
/* Steps the world, and adds that step. */
scree_status timings_step(timings *times, scree_world *world, float dt, scree_error *error);

typedef struct time_summary {
    double mean, p50, p99, max;
} time_summary;

/* A percentile is the time of a step, and within 0.1% above that of the nearest rank. */
time_summary timings_summary(const timings *times);

/* How many of that many steps may be slower than their 99th percentile. */
static inline uint32_t steps_past_p99(uint32_t steps)
{
    return steps / 100;
}
