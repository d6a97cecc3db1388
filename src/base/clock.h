/* Timing the stages. Nothing that is timed affects a result. */
#pragma once

#include <stdint.h>
#include <time.h>

static inline uint64_t clock_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

typedef enum stage {
    STAGE_ORDER,
    STAGE_BOUNDS,
    STAGE_BROAD,
    STAGE_PAIRS,
    STAGE_NARROW,
    STAGE_PACK,
    STAGE_SOLVE,
    STAGE_COMMIT,
    STAGE_CONTINUOUS,
    STAGE_EVENTS,
    STAGE_SLEEP,
    STAGE_COUNT
} stage;

typedef struct stopwatch {
    uint64_t last;
    uint64_t spent[STAGE_COUNT];
} stopwatch;

/* Charges the time since the last lap to a stage. */
static inline void lap(stopwatch *watch, stage stage)
{
    uint64_t now = clock_ns();
    watch->spent[stage] += now - watch->last;
    watch->last = now;
}
