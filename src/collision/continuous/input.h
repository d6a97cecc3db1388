/* What the stages after the solver know of the step's motion. */
#pragma once

#include "base/list.h"
#include "collision/broad/idle_index.h"
#include "collision/narrow/input.h"
#include "data/joints.h"
#include "data/outcomes.h"

/* A part of a body's path, from `time` until its next hit or the step's end. Time runs from 0 to 1
 * over the step, and `shift` and `turn` are rates in that time. */
typedef struct leg {
    precise_pose from;
    vec2 shift;
    float turn;
    float time;
    uint32_t previous; /* in the log's `legs`, or NO_SLOT */
    uint32_t serial;   /* how many hits the step had had when it began */
    uint16_t hits;     /* that count against this body's bound */
    bool stopped;      /* it has no hits left, and stays where it is */
    bool braced;       /* it has hit something that does not give way */
} leg;

typedef struct swept_hit {
    uint32_t shape[2]; /* rows */
    vec2 point, normal;
    float speed, impulse;
} swept_hit;

/* What events need of the sweeps. No motion depends on it, so it may lack memory. */
typedef struct sweep_log {
    list hits; /* swept_hit: those of shapes that ask for events */
    list legs; /* leg: those that have ended, in a world with sensors */
    bool incomplete;
} sweep_log;

typedef struct continuous_input {
    narrow_input world;
    const step_settings *step;
    const bodies *bodies; /* poses and velocities are written */
    const shapes *shapes;
    const geometries *geometries;
    const idle_index *idle;
    const joints *joints;
    body_outcomes outcomes;
    leg *legs; /* by body row: the last leg of each body that is OUTCOME_DEFLECTED */
    sweep_log *log;
} continuous_input;

typedef struct sleeper_waker {
    void (*wake)(void *context, uint32_t body_row);
    void *context;
} sleeper_waker;
