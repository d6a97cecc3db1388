/* One step of one joint in double precision, a row at a time, with a textbook warm start. */
#pragma once

#include "fixture.h"

typedef struct plain_body {
    point center, rotation, velocity;
    double spin, inverse_mass, inverse_inertia;
} plain_body;

/* False if it came so near a limit that rounding decides whether that is rigid or soft. */
bool plain_joint_step(const step_settings *step, const joint_params *params, plain_body ends[2],
                      joint_impulses *impulses);
