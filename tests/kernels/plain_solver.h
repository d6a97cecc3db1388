/* One soft step in double precision, a contact at a time. It knows no bounces or landings. */
#pragma once

#include "fixture.h"

enum { MOST_BODIES = 128, MOST_CONTACTS = 256 };

/* Body i has shape i, and contact i is of pair i. */
typedef struct problem {
    step_settings step;
    /* Dynamic bodies come first, then kinematic ones, and the rest are idle. */
    span dynamic, kinematic;
    body_pose pose[MOST_BODIES];
    body_velocity velocity[MOST_BODIES];
    body_force force[MOST_BODIES];
    body_traits traits[MOST_BODIES];
    material material[MOST_BODIES];
    uint32_t contacts;
    pair_ends ends[MOST_CONTACTS];
    manifold manifold[MOST_CONTACTS];
    impulse_cache impulses[MOST_CONTACTS];
} problem;

/* The manifolds are left with their separations as the step ends. Sequential impulses depend on the
 * order, so this takes the contacts' colours. False if a separation came so near zero that rounding
 * decides whether its contact is rigid or soft. */
bool plain_step(problem *problem, const uint8_t *colour);
