/* What a step found out about each awake body, for the stages after the solver. */
#pragma once

#include "data/records.h"

enum {
    NEWS_FAST = 1,   /* it moved far enough to pass through something */
    NEWS_LOST = 2,   /* it left the coordinate range, or is not finite */
    NEWS_DROWSY = 4, /* it has been calm for half the time that sleep needs */
    NEWS_BROKEN = 8, /* a joint broke */
};

/* Written only for a body that is fast or lost. */
typedef struct trip {
    body_pose from;
    float turn;
    float time; /* the share of the step that it has used */
    vec2 gain;  /* what gravity and forces added to its velocity; zero if anything touched it */
} trip;

typedef struct trips {
    uint8_t *news;
    trip *trip;
} trips;
