/* Two hosts make the same random calls. One world runs straight, and the other is rolled back or
 * otherwise treated in ways that must not show. */
#pragma once

#include "host.h"

/* What is done to the second world before each step. */
enum {
    RESTORE = 1,       /* it is saved and restored, now and then before the edits too */
    FRESH_WORLD = 2,   /* with RESTORE: into a new world */
    DETOUR = 4,        /* with RESTORE: into itself, after other edits and steps */
    OTHER_MACHINE = 8, /* it is given other threads, kernels and broad phases */
    TRIM = 16,
    UNREAD = 32,    /* only its events are read, but for every 16th step */
    FEW_PAIRS = 64, /* both worlds have a `max_pairs` that hovers about what they need */
    RULES = 128 /* both hosts have `has_rules`, and for an odd seed their worlds have `y_down` */
};

typedef struct plan {
    uint32_t treatment;
    uint32_t plots, bodies_per_plot, steps;
} plan;

/* What happened in the straight runs, so that a test can tell that it tried something. */
typedef struct tally {
    uint32_t contact_events, hits, sensor_events, body_events, broken_joints;
    uint32_t refused_edits, refused_steps;
    uint32_t steps, steps_with_sleepers, steps_with_lost_bodies, steps_with_seams;
} tally;

/* Ends the test at the first difference, naming the seed, the step and the field. */
void run_trial(plan what, uint32_t seed, tally *seen);
