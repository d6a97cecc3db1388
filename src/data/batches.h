/* What the solver works on: batches of eight contacts, and their bodies. */
#pragma once

#include "data/records.h"

#include <stdalign.h>
#include <stdbool.h>

enum { LANES = 8, WAVE = 8, RECORD = 16 };

/* A Jacobian here is the angular part: the cross product of a body's lever with the row's
 * direction. It is fixed for the step. `mass` is the row's effective mass. */
typedef struct contact_row {
    float jacobian_a[LANES], jacobian_b[LANES], mass[LANES], impulse[LANES];
} contact_row;

/* What only bouncy or textured materials need. A world without them has no room for it. */
typedef struct batch_extra {
    /* If bouncy: each point's speed before the step, negative only if it may bounce; the square
     * of the speed at which it would leave the surface; and the acceleration along the normal. */
    float approach[2][LANES], rebound_squared[2][LANES], acceleration[LANES], restitution[LANES];
    float energy[LANES]; /* of the relative motion, with no contact */
    /* If textured: how fast the surfaces slide on their own, and the row that resists rolling. */
    float surface_speed[LANES], rolling_resistance[LANES], rolling_mass[LANES],
        rolling_impulse[LANES];
} batch_extra;

/* No body appears in two contacts of a batch unless it is `overflow`. Spare lanes repeat the last
 * contact, compute the same numbers, and so need no mask. */
typedef struct contact_batch {
    alignas(64) uint8_t count;
    bool two_points; /* some lane has a second point */
    bool bouncy, textured;
    bool overflow;
    uint8_t wave; /* how many batches, from this one on, share no body; at most WAVE */
    uint64_t copies_a, copies_b; /* if `overflow`, a byte a lane: how many lanes have that body */
    batch_extra *extra;
    /* Byte offsets of records in solver_bodies. Writes to a body that is not dynamic go to a sink
     * row, so threads share no writes and no lane waits on another. */
    alignas(32) uint32_t a[LANES];
    uint32_t b[LANES], b_sink[LANES];
    float normal_x[LANES], normal_y[LANES];
    float inverse_inertia_a[LANES], inverse_inertia_b[LANES];
    float separation[2][LANES];
    contact_row point[2];
    contact_row tangent;
    /* By how much a row's impulse falls for each unit that an earlier row applies: the second
     * point's for the first, and the tangent's for each point. */
    float point_coupling[LANES], tangent_coupling[2][LANES];
    float friction[LANES];
    float total_impulse[LANES]; /* the normal impulse summed over the step */
    uint32_t pair[LANES];
} contact_batch;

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
    float gravity_scale;
} body_anchor;

/* Row i stands for body row `first` + i. */
typedef struct solver_bodies {
    body_velocity *velocity;
    motion *displacement; /* how far it moved in this sub-step */
    body_anchor *anchor;
    /* What only the passes over bodies need. */
    motion *unconstrained; /* the velocity before contacts acted in this sub-step */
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
    softness dynamic_spring, fixed_spring; /* between dynamic bodies, and against a fixed one */
    float rocking; /* how much stiffer a two-point contact is against tilt than its springs */
    softness joint;
    float max_push_speed;
    float slop;
    float max_speed;
    float bounce_threshold;
    float stick_speed; /* a contact that has slipped sticks again below this */
    float slide_speed; /* any contact slides above this */
    float speculative; /* shapes this close make a contact */
    float tolerance;   /* a length too small to matter */
    float margin;      /* of the broad phase's boxes */
    float range;       /* of coordinates */
    float sleep_speed; /* NaN if nothing sleeps */
    float sleep_time;
    bool continuous;
    /* These two only save work. */
    bool bounces;     /* some shape may have restitution */
    bool is_calm;     /* all are too slow for a near miss, except by falling past a fixed shape */
    float warm_scale; /* this sub-step over the last step's */
    uint32_t stamp, last_stamp;
} step_settings;
