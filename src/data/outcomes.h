/* What the solver found out about each awake body, for the stages after it. */
#pragma once

#include "data/records.h"

enum {
    OUTCOME_FAST = 1,       /* it moved far enough to pass through something */
    OUTCOME_LOST = 2,       /* it left the coordinate range, or is not finite */
    OUTCOME_NEAR_SLEEP = 4, /* it has rested for half the time that sleep needs */
    OUTCOME_JOINT_BROKE = 8,
    OUTCOME_DEFLECTED = 16, /* a hit has changed its path */
};

/* By body row. */
typedef struct body_outcomes {
    uint8_t *flags; /* fast, lost, or 0; the sweep may add deflected */
    float *turn;
    /* What gravity and forces added to its velocity, or zero
     * if anything touched it. */
    vec2 *gain;
} body_outcomes;
