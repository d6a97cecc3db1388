/* A step in progress, and its stages; step.c runs them. Each is named for its line in the report,
 * and charges its time there. One that fails has changed only what a later step would change in the
 * same way. */
#pragma once

#include "world/world.h"

typedef struct stepper {
    scree_world *world;
    stage_context context;
    step_settings settings;
    scree_error *error;
    bool has_woken_all; /* that solid shapes touch, at first hand or through other sleepers */
    bool has_bounds;
    uint32_t moved_boxes;
    pair_runs found; /* by the broad phase; null if the pair list stands */
    bool found_all;  /* and not only the pairs of the boxes that moved */
    schedule schedule;
    leg *legs;          /* of the bodies that a sweep deflected, in the late scratch */
    arena late_scratch; /* set aside early, since nothing may fail once bodies have moved */
} stepper;

/* Gives back a stage's scratch memory, and charges its time. */
static inline scree_status end_stage(const stepper *step, stage stage, bool had_memory)
{
    arena_rewind(&step->world->arena, 0);
    lap(&step->world->watch, stage);
    return had_memory ? SCREE_OK : fail_no_memory(step->error);
}

static inline bool has_sleepers(const scree_world *world)
{
    return world->bodies.counts[ACTIVATION_ASLEEP] > 0;
}

/* Before anything moves: who takes part, and who is near whom. */
scree_status stage_wake(stepper *step);
scree_status stage_order(stepper *step);
scree_status stage_bounds(stepper *step);
scree_status stage_broad(stepper *step);
scree_status stage_pairs(stepper *step);
scree_status stage_surfaces(stepper *step); /* it counts as narrow */
scree_status stage_plan(stepper *step);

/* These mark the sleepers that are touched, and count as sleep. The first does the work of the
 * second with no need of the other pairs. Where bodies wake in most steps, that spares finding them
 * twice. */
scree_status stage_early_wake_test(stepper *step);
scree_status stage_wake_test(stepper *step);
scree_status stage_one_way_wake_test(stepper *step);
void stage_wake_ahead(stepper *step);
bool step_expects_wakes(const stepper *step); /* a guess, which no result may depend on */

/* Brings the pairs with idle shapes up to date, for the broad phase or the early wake test. */
scree_status update_idle_pairs(stepper *step);

/* Of the open tiles. It is the last that can fail. */
scree_status stage_narrow_and_pack(stepper *step);

/* Each closed tile has its narrow and pack stages here too, while it is in cache. */
void stage_solve_and_commit(stepper *step);
void stage_continuous(stepper *step);
void stage_events(stepper *step);
void stage_sleep(stepper *step);
