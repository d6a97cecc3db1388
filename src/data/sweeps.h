/* What a step found out about each awake body, for the stages after the solver. */
#pragma once

#include "data/records.h"

enum {
    OUTCOME_FAST = 1,        /* it moved far enough to pass through something */
    OUTCOME_LOST = 2,        /* it left the coordinate range, or is not finite */
    OUTCOME_NEAR_SLEEP = 4,  /* it has been calm for half the time that sleep needs */
    OUTCOME_JOINT_BROKE = 8, /* a joint broke */
};

/* Written only for a body that is fast or lost. */
typedef struct fast_body {
    body_pose from;
    float turn;
    float time; /* the share of the step that it has used */
    vec2 gain;  /* what gravity and forces added to its velocity; zero if anything touched it */
} fast_body;

typedef struct body_outcomes {
    uint8_t *flags;
    fast_body *fast_body;
} body_outcomes;
