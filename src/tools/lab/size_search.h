/* The search for the largest size of a scene whose steps hold a budget.
 *
 *     size_search search = {.budget_ms = 16.7, .most = 4000000};
 *     for (uint32_t size = 1000; size; size = size_search_next(&search))
 *         size_search_add(&search, try(size));
 */
#pragma once

#include "lab/timings.h"

enum { MAX_TRIALS = 64 };

typedef struct size_trial {
    uint32_t size;
    uint32_t steps; /* that were taken; 0 if the scene cannot run at this size */
    time_summary ms;
    bool is_repeat;
} size_trial;

typedef struct size_search {
    double budget_ms;
    uint32_t most;
    uint32_t count, tries;
    size_trial trials[MAX_TRIALS]; /* the latest of each size, from the smallest */
} size_search;

static inline bool size_trial_holds(const size_trial *trial, double budget_ms)
{
    return trial->steps && trial->ms.p99 <= budget_ms;
}

void size_search_add(size_search *search, size_trial trial);

/* The size to try next, or 0 once a size that holds is within 2% of one that does not. */
uint32_t size_search_next(const size_search *search);

/* The largest size that has held, and the next above it, which has not. Either may be null. */
const size_trial *size_search_best(const size_search *search);
const size_trial *size_search_bound(const size_search *search);

/* Whether the second is far slower than its size explains, as when the machine is busy. Such a miss
 * is tried twice. */
bool size_search_has_cliff(const size_search *search);
