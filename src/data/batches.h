/* What the solver works on: batches of contacts, and their bodies. */
#pragma once

#include "data/combine.h"
#include "data/pace.h"
#include "data/records.h"

#include <stdalign.h>
#include <stdbool.h>

enum { RECORD = 16 };

/* A wave is up to this many contacts of one colour, and an overflow batch this many of the last.
 * Neither depends on the width of the kernels, and so no result does. */
enum { WAVE_CONTACTS = 64, OVERFLOW_CONTACTS = 8 };

/* The last colour takes the contacts that fit no other. Its batches may repeat a body. */
enum { COLOURS = 32, OVERFLOW_COLOUR = COLOURS - 1 };

/* Overflow contacts are solved first, so that the supports of a heavily loaded body are solved
 * after its load. */
static inline uint32_t colour_in_turn(uint32_t turn)
{
    return (turn + OVERFLOW_COLOUR) % COLOURS;
}

/* A batch has a contact in each lane. Only the kernels know what is in it. */
typedef struct contact_batch contact_batch;
typedef struct batch_extra batch_extra;
typedef struct batch_format {
    uint32_t lanes, bytes, extra_bytes;
} batch_format;

typedef struct batch_run {
    contact_batch *batch;
    uint32_t count;
    /* In the last sub-step, where their records will go. Those lines were last touched a step ago,
     * and the relax pass has time to fetch them. */
    const struct contact *records;
} batch_run;

/* (x, y, angle, unused), or the rate of those. */
typedef struct motion {
    vec2 linear;
    float angular;
    float spare;
} motion;

typedef struct body_anchor {
    vec2 center;
    float inverse_inertia;
    float load; /* the sum of the reduced masses of its overflow contacts */
} body_anchor;

/* Row i stands for body row `first` + i. */
typedef struct solver_bodies {
    body_velocity *velocity;
    motion *displacement; /* how far it moved in this sub-step */
    body_anchor *anchor;
    motion *unconstrained; /* the velocity in this sub-step, without what the warm start repeats */
    motion *setback;       /* what bounces add to this sub-step's move; null if nothing bounces */
    motion *moved;         /* in this step so far */
    motion *external;      /* what gravity and forces add in a sub-step */
    motion *decay;         /* what damping multiplies by; null if no body has any */
    uint32_t first;
    uint32_t dynamic;  /* rows from here on are not dynamic */
    uint32_t moving;   /* and those from here on are idle */
    uint32_t zero_row; /* a row of zeros that stands for every idle body */
} solver_bodies;

/* A contact as a damped spring, after Catto's soft step. */
typedef struct softness {
    float rate;  /* push-out speed per unit of overlap */
    float scale; /* the share of the rigid impulse that is applied */
} softness;

/* The numbers of one step, in world units. */
typedef struct step_settings {
    uint32_t substeps;
    float h, inverse_h; /* the sub-step */
    vec2 gravity;
    float up; /* the y of the unit vector that points up: 1 or -1 */
    scree_combine_rule friction_rule, restitution_rule;
    softness dynamic_spring, fixed_spring; /* between dynamic bodies, and against a fixed one */
    float rocking; /* how much stiffer a two-point contact is against tilt than its springs */
    softness joint;
    float max_push_speed;
    float slop;
    float max_speed;
    float bounce_threshold;
    float stick_speed; /* a contact that has slipped sticks again below this */
    float slide_speed; /* any contact slides above this */
    float jolt_speed;  /* friction that changes a slip by more in a sub-step is an impact's */
    /* Less than these is nothing. What dies away would otherwise end as subnormal numbers, which
     * many CPUs are very slow with, and which WebAssembly cannot flush. */
    float least_speed, least_spin;
    float speculative; /* shapes this close make a contact */
    float tolerance;   /* a length too small to matter */
    float margin;      /* of the broad phase's boxes */
    float range;       /* of coordinates */
    float sleep_speed; /* NaN if nothing sleeps */
    float sleep_time;
    bool continuous;
    step_pace pace;
    /* In a shard, each copy has its own pace. The one above then has only their most `kept_scale`.
     */
    const step_pace *pace_of_copy;
    const uint32_t *copy_of_body; /* by awake row; null in any other world */
    uint32_t stamp, last_stamp;
} step_settings;
