/* Timing the stages. Nothing that is timed affects a result. */
#pragma once

#include "base/system.h"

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
