/* The thread pool. One thread leads and starts parallel loops, and the others take tasks from them.
 *
 * No loop waits for a thread that has not claimed part of it, but the end of a run waits for all.
 * See pacing.h for what is done about helpers that are late. */
#pragma once

#include <scree/world.h>

#include "base/pacing.h"

#include <stdbool.h>
#include <stdint.h>

enum { TEAM_MAX_THREADS = 256 };

typedef struct team {
    uint32_t threads;         /* asked for; a task's `worker` is below this */
    uint32_t workers;         /* that took part in the last team_run */
    struct thread_pool *pool; /* set during team_run */
    uint64_t shared_ns;       /* spent in loops of several tasks, in this team_run */
    scree_executor executor;
    pacing pacing; /* of OpenMP's threads; a host schedules its own */
} team;

/* Results must not depend on `worker`, which is only for choosing scratch memory. */
typedef void team_task(void *context, uint32_t index, uint32_t worker);

/* Whether this build has threads of its own. */
bool team_has_threads(void);

/* Calls `lead` on one thread with the helpers standing by, so that each team_for within it costs
 * well under a microsecond. The caller must be in the standard floating-point mode. */
void team_run(team *team, void (*lead)(void *context), void *context);

/* Calls `task` for each index below `count` and returns when all are done. Each worker starts on
 * its own range of indices, the same in every loop, and then steals. Outside team_run the caller
 * does them all, as worker 0. Loops do not nest. */
void team_for(team *team, uint32_t count, team_task *task, void *context);

/* Rows [begin, end). */
typedef struct span {
    uint32_t begin, end;
} span;

/* Cuts `count` rows into chunks of `size`. */
static inline uint32_t chunk_count(uint32_t count, uint32_t size)
{
    return count / size + (count % size != 0);
}

static inline span chunk_span(uint32_t count, uint32_t size, uint32_t index)
{
    uint32_t begin = index * size;
    return (span){begin, count - begin < size ? count : begin + size};
}
