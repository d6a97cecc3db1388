/* The rows of a contact in each lane, as the solver keeps them through a step. */
#pragma once

#include "data/batches.h"
#include "isa.h"

#include <stdalign.h>

enum { WAVE = WAVE_CONTACTS / LANES };

/* A bit for each lane. */
#if LANES == 8
typedef uint8_t lane_bits;
#else
typedef uint16_t lane_bits;
#endif

/* A Jacobian here is the angular part: the cross product of a body's lever with the row's
 * direction. It is fixed for the step. `mass` is the row's effective mass. */
typedef struct contact_row {
    float jacobian_a[LANES], jacobian_b[LANES], mass[LANES], impulse[LANES];
} contact_row;

/* What only bouncy or textured materials need. A world without them has no room for it. */
struct batch_extra {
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
};

/* No body appears in two contacts of a batch unless it is `overflow`. Spare lanes repeat the last
 * contact, compute the same numbers, and so need no mask. */
struct contact_batch {
    alignas(64) uint8_t count;
    bool overflow : 1;
    /* Each holds for the whole wave if it does for any of its contacts. */
    bool two_points : 1, bouncy : 1, textured : 1;
    uint8_t wave;       /* how many batches, from this one on, share no body; at most WAVE */
    uint8_t to_landed;  /* no batch nearer than this, after this one, has landed; see landing.c */
    lane_bits skidding; /* it has two points and no load, and slides fast */
    lane_bits landed;   /* it skids, and has just been hit */
    lane_bits parting;  /* it is deep, and its bodies part with no push */
    uint8_t copies_a[LANES], copies_b[LANES]; /* if `overflow`; see mass_splitting.h */
    batch_extra *extra;
    /* Byte offsets of records in solver_bodies. Writes to a body that is not dynamic go to a sink
     * row, so threads share no writes and no lane waits on another. */
    alignas(sizeof(float[LANES])) uint32_t a[LANES];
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
};
