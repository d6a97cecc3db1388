/* What the narrow phase and the solver work on in one step. */
#pragma once

#include "collision/narrow/input.h"
#include "data/features.h"
#include "data/impacts.h"
#include "data/outcomes.h"
#include "data/tiles.h"
#include "dynamics/joint_plan.h"

typedef struct batch_pool {
    char *batches;
    char *extras; /* null if no material needs them */
    uint32_t room;
} batch_pool;

/* Check `arena->failed`. */
static inline batch_pool batch_pool_take(arena *arena, batch_format format, uint32_t room,
                                         features features)
{
    batch_pool pool = {ARENA_ARRAY(arena, char, (size_t)room *format.bytes), NULL, room};
    if (features.bounces || features.conveyors || features.rolling)
        pool.extras = ARENA_ARRAY(arena, char, (size_t)room *format.extra_bytes);
    return pool;
}

/* The bodies' poses, velocities and forces are written, and the impulses of pairs and joints. */
typedef struct schedule_input {
    narrow_input world;
    features features;
    bool is_kinematic_calm; /* see is_too_calm_to_miss */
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
