/* Runs the narrow phase and the solver over the tiles, across threads. It holds no arithmetic. */
#pragma once

#include "base/clock.h"
#include "data/batches.h"
#include "data/bodies.h"
#include "data/geometries.h"
#include "data/pairs.h"
#include "data/tiles.h"
#include "data/trips.h"
#include "events/outcomes.h"
#include "joints/plan.h"

typedef struct schedule_input {
    const step_settings *step;
    const tiling *tiling;
    const shapes *shapes;
    const geometries *geometries;
    const pair_list *pairs; /* its memory is written */
    const bodies *bodies;   /* its poses, velocities and forces are written */
    trips trips;            /* written */
    outcomes outcomes;      /* written */
    const joints *joints;   /* its memory is written */
    const joint_plan *joint_plan;
} schedule_input;

typedef struct schedule_state {
    uint32_t batch_room; /* what the open tiles are expected to need */
    uint32_t contacts, seams;
    uint32_t news; /* of all the bodies */
} schedule_state;

/* False, with no body or pair changed, if there is no memory. */
bool schedule_run(schedule_state *state, const schedule_input *input, const stage_context *context,
                  stopwatch *watch);
