/* Runs the narrow phase and the solver over the tiles, across threads. It holds no arithmetic. */
#pragma once

#include "base/clock.h"
#include "collision/events/outcomes.h"
#include "data/batches.h"
#include "data/bodies.h"
#include "data/geometries.h"
#include "data/pairs.h"
#include "data/sweeps.h"
#include "data/tiles.h"
#include "dynamics/joint_plan.h"

typedef struct batch_pool {
    contact_batch *batch;
    batch_extra *extra; /* null if no material needs it */
    uint32_t room;
} batch_pool;

/* Check `arena->failed`. */
batch_pool batch_pool_take(arena *arena, uint32_t room, const shapes *shapes);

typedef struct schedule_input {
    const step_settings *step;
    const tiling *tiling;
    const shapes *shapes;
    const geometries *geometries;
    const pair_list *pairs;      /* its memory is written */
    const bodies *bodies;        /* its poses, velocities and forces are written */
    body_outcomes body_outcomes; /* written */
    outcomes outcomes;           /* written */
    const joints *joints;        /* its memory is written */
    const joint_plan *joint_plan;
    batch_pool pool; /* for the open tiles */
} schedule_input;

typedef struct schedule_state {
    uint32_t batches, batch_room; /* what the open tiles last needed, and may need next */
    uint32_t contacts, boundary;
    uint32_t flags; /* of all the bodies */
} schedule_state;

typedef enum schedule_result {
    SCHEDULE_DONE,
    SCHEDULE_NO_MEMORY,
    SCHEDULE_POOL_FULL
} schedule_result;

/* Changes no body or pair unless it is done.
 *
 * How many batches there are is known only after the narrow phase. Room for every pair would double
 * the memory, so the pool is a guess. On the rare step that outgrows it, call again with the new
 * `batch_room`. */
schedule_result schedule_run(schedule_state *state, const schedule_input *input,
                             const stage_context *context, stopwatch *watch);
