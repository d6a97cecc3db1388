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
    /* If bouncy: an approach slower than `threshold` does not bounce. `fall` is the most that
     * gravity and forces add to it in a sub-step, and `most_impulse` is what the relax pass may
     * leave. */
    float restitution[LANES], threshold[LANES], fall[LANES], most_impulse[2][LANES];
    /* Each point's impulse from this sub-step's bounces, and its fastest in the whole step. */
    float bounce_impulse[2][LANES], bounce_speed[2][LANES];
    /* If textured: how fast the surfaces slide on their own, and the row that resists rolling. */
    float surface_speed[LANES], rolling_resistance[LANES], rolling_mass[LANES],
        rolling_impulse[LANES];
    float earlier_rolling[LANES]; /* as it was cached */
} batch_extra;

/* No body appears in two contacts of a batch unless it is `overflow`. Spare lanes repeat the last
 * contact, compute the same numbers, and so need no mask. */
typedef struct contact_batch {
    alignas(64) uint8_t count;
    bool two_points : 1; /* some lane has a second point */
    bool overflow : 1;
    bool bouncy, textured;
    uint8_t wave;     /* how many batches, from this one on, share no body; at most WAVE */
    uint8_t skidding; /* a bit a lane: it has two points and no load, and slides fast */
    uint8_t landed;   /* a bit a lane: it skids, and has just been hit */
    uint8_t parting;  /* a bit a lane: it is deep, and its bodies part with no push */
    uint64_t copies_a, copies_b; /* if `overflow`, a byte a lane; see mass_splitting.h */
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
    float point_response[LANES]; /* the speed that a unit impulse at either point gives the other */
    /* By how much the friction impulse falls for each unit that a point applies. */
    float tangent_coupling[2][LANES];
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
    float speculative; /* shapes this close make a contact */
    float tolerance;   /* a length too small to matter */
    float margin;      /* of the broad phase's boxes */
    float range;       /* of coordinates */
    float sleep_speed; /* NaN if nothing sleeps */
    float sleep_time;
    bool continuous;
    bool is_calm; /* saves work: no near miss is possible, except by falling past a fixed shape */
    /* Cached impulses are those of a sub-step `impulse_time` long. That is h, unless the steps have
     * just become much shorter. What such a step corrects is then an impulse, which must not be
     * taken for a force when a long one follows. So the cache keeps a share of what it held, and
     * adds the short sub-step's impulse to that. */
    float impulse_time;
    float warm_scale,
        kept_scale;   /* of a cached impulse: to start this step, and to keep after it */
    float unevenness; /* the largest recent change of h, as a share of the longer */
    uint32_t stamp, last_stamp;
} step_settings;
