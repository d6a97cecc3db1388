/* What the narrow phase and the solver work on in one step. */
#pragma once

#include "collision/events/impacts.h"
#include "collision/narrow/input.h"
#include "data/features.h"
#include "data/outcomes.h"
#include "data/tiles.h"
#include "dynamics/joint_plan.h"

typedef struct batch_pool {
    contact_batch *batch;
    batch_extra *extra; /* null if no material needs it */
    uint32_t room;
} batch_pool;

/* Check `arena->failed`. */
static inline batch_pool batch_pool_take(arena *arena, uint32_t room, features features)
{
    batch_pool pool = {ARENA_ARRAY(arena, contact_batch, room), NULL, room};
    if (features.bounces || features.conveyors || features.rolling)
        pool.extra = ARENA_ARRAY(arena, batch_extra, room);
    return pool;
}

/* The bodies' poses, velocities and forces are written, and the impulses of pairs and joints. */
typedef struct schedule_input {
    narrow_input world;
    features features;
    const tiling *tiling;
    const joints *joints;
    const joint_plan *joint_plan;
    batch_pool pool; /* for the open tiles */
    body_outcomes outcomes;
    contact *contacts;
    span *contact_runs;
    /* Null if nothing resists rolling. */
    const float *earlier_rolling; /* by pair */
    float *rolling;               /* beside the contacts */
    impact *impacts;              /* beside the contacts; null if no shape asks for events */
} schedule_input;
