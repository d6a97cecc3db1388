/* The tiles and groups that have work in this step, and the memory to do it in. */
#pragma once

#include "world/schedule/worker.h"

typedef struct group {
    uint32_t index;
    uint32_t run; /* which run of the contacts it writes: a tile's is its own number */
    constraints all;
    coloured_contacts *boundary; /* null for a tile */
} group;

typedef struct group_list {
    group *group;
    uint32_t count;
} group_list;

typedef struct schedule {
    schedule_input input;
    team *team;
    worker_context *workers;
    group_list closed;
    group_list open[MAX_LEVELS]; /* tiles, then the groups that have boundary contacts */
    uint32_t levels;
    uint32_t level; /* that the current loop is over */
    uint32_t runs;
    /* Shared by the open tiles. */
    solver solver;
    uint32_t *colours_used[MAX_LEVELS];
    _Atomic uint32_t pool_used;
    _Atomic bool bounced; /* some boundary contact has, in this round */
    uint32_t *run_size;   /* the most contacts that each run can hold */
} schedule;

static inline span bodies_of(const schedule *schedule, const group *tile)
{
    return schedule->input.tiling->tile[tile->index].bodies;
}

static inline void raise_to(uint32_t *most, uint32_t value)
{
    *most = value > *most ? value : *most;
}

/* Bounds on what a step writes, if the open tiles fit in a pool whose batches have `lanes` in all.
 */
size_t most_contacts(const tiling *tiling, const joint_plan *plan, size_t lanes);
uint32_t most_contact_runs(const tiling *tiling);

/* Fills the rest, given `input`, `team` and the solver's settings. False if there is no memory. */
bool tasks_list(schedule *schedule, arena *arena);
