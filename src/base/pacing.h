/* How many threads are worth waking.
 *
 * A parallel region cannot end before every helper has been through it, and on a busy machine a
 * helper may wait a whole time slice for a core. The number of threads never changes a result, so a
 * team whose helpers cost more time than they save does without some of them for a while. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* All zero, it holds back no thread. */
typedef struct pacing {
    int64_t balance_ns; /* what helpers have lately saved, less what they have cost */
    uint64_t rest_ns;   /* the work to be done before all threads are tried again */
    uint32_t limit;     /* on the threads until then */
    uint32_t setbacks;  /* since the balance was last full */
    bool has_started;   /* it has had a run with helpers */
} pacing;

typedef struct paced_run {
    uint32_t threads;
    uint64_t elapsed_ns;
    uint64_t saved_ns;  /* the work that helpers took from the leader */
    uint64_t waited_ns; /* by the leader, for helpers */
} paced_run;

static inline uint32_t pacing_threads(const pacing *pacing, uint32_t wanted)
{
    return pacing->rest_ns && pacing->limit < wanted ? pacing->limit : wanted;
}

void pacing_note(pacing *pacing, paced_run run);
