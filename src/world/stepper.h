/* A step in progress, and its stages. One that fails has changed only what a later step would
 * change the same way. */
#pragma once

#include "api/check.h"

typedef struct stepper {
    scree_world *world;
    stage_context context;
    float dt;
    step_settings settings;
    /* Nothing may fail once bodies have moved, so the last stages' memory is set aside before. */
    body_outcomes body_outcomes;
    outcomes outcomes;
    arena reserve;
    bool may_sleep;
    scree_error *error;
    scree_status status;
} stepper;

/* Before anything moves: who takes part, and who is near whom. */
scree_status wake_stage(stepper *stepper);
scree_status order_stage(stepper *stepper);
scree_status pair_stage(stepper *stepper);
scree_status touch_stage(stepper *stepper);
scree_status plan_stage(stepper *stepper);

/* The narrow phase and the solver, then sweeps, events and sleep. */
scree_status motion_stages(stepper *stepper);

/* Only for a step in which nothing is awake; motion_stages includes it. */
void event_stage(const stepper *stepper);
