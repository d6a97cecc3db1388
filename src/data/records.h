/* The 16-byte records that kernels gather, four floats to a body or a shape. */
#pragma once

#include "base/position.h"

#include <float.h>
#include <stdbool.h>

typedef struct body_pose {
    vec2 center; /* of mass */
    vec2 rotation;
} body_pose;

/* What rounding has dropped from a pose. The centre of mass is at the sum of the two `center`s,
 * which has 48 bits, and the pose's is the float nearest to it. */
typedef struct pose_residue {
    vec2 center;
    float turn; /* in radians, which the rotation will take up when they amount to enough */
    /* How far off the position may have been when the host gave it: 0, unless that was in floats.
     * Fixed shapes that miss each other by this much were meant to be flush. */
    float uncertainty;
} pose_residue;

/* A pose with its residue added, for the work outside the kernels. */
typedef struct precise_pose {
    position center;
    vec2 rotation;
} precise_pose;

/* As seen from a body with the pose `frame`. */
static inline precise_pose pose_in_frame(precise_pose frame, precise_pose pose)
{
    return (precise_pose){
        position_of(vec2_unrotate(frame.rotation, position_sub(pose.center, frame.center))),
        vec2_unrotate(frame.rotation, pose.rotation)};
}

static inline float uncertainty_of(vec2 given)
{
    return 2 * FLT_EPSILON * vec2_taxicab(given);
}

/* Kernels leave residues out of a difference of centres within this many speculative distances of
 * the origin, where each is under a thousandth of one. */
#define FAR_IN_SPECULATIVE 25000

/* Each inverse is 0 unless the body is dynamic. They ride along here to save a gather. */
typedef struct body_velocity {
    vec2 linear;
    float angular;
    float inverse_mass;
} body_velocity;

typedef struct body_force {
    vec2 linear;
    float torque;
    float inverse_inertia;
} body_force;

typedef struct body_traits {
    float linear_damping, angular_damping, gravity_scale;
    float reach; /* from the centre of mass to the farthest point */
} body_traits;

/* What decides whether a body is fast, and whether it may sleep. */
typedef struct body_activity {
    float lever;       /* from the centre of mass to the farthest vertex */
    float safe_travel; /* how far it can move in a step and pass through nothing */
    float rest_time;   /* how long it has been below the sleep speed */
    float sleep_share; /* its share of the world's sleep speed; negative if it never sleeps */
} body_activity;

/* The acceleration of a body that is slow enough to rest. One that has been the same for a few
 * steps is not the solver's noise: the body is gaining speed, or is at the top of a swing. */
typedef struct body_trend {
    vec2 linear;
    float angular; /* at its reach */
    float steady_steps;
} body_trend;

enum { STEADY_STEPS = 3 };

/* What the narrow phase makes of a convex piece. */
typedef enum piece_kind {
    KIND_CIRCLE,
    KIND_BOX,  /* sharp, and square to its body */
    KIND_QUAD, /* a hull of two to four vertices */
    KIND_OCT,  /* a hull of five to eight */
    KIND_COUNT
} piece_kind;

/* What sets a shape apart. The narrow phase checks the contacts of most roles further. */
enum {
    ROLE_FIXED = 1,                     /* its body is static or kinematic */
    ROLE_PIECE = 2,                     /* it is one of several pieces of a geometry */
    ROLE_LINK = 4,                      /* of a chain */
    ROLE_ASLEEP = 8,                    /* its body is dynamic, and asleep */
    ROLE_ANY = KIND_COUNT * KIND_COUNT, /* stands for them all */
    ROLE_BULLET = 32,
    ROLE_UNCHECKED = 64, /* an idle sensor that has changed since a step last tested it */
    ROLE_PER_FLAG = 128, /* the public flags come next, in their own order */
    ROLE_SENSOR = 128,
    ROLE_ONE_WAY = 256,
    ROLE_CONTACT_EVENTS = 512,
    ROLE_HIT_EVENTS = 1024,
    ROLES_REPORTING = ROLE_CONTACT_EVENTS | ROLE_HIT_EVENTS,
    ROLES_UNSEEN = ROLE_BULLET | ROLE_UNCHECKED | ROLES_REPORTING, /* by the narrow phase */
};

/* A circle or a box is all here. Any other piece names a hull. */
typedef struct piece_core {
    vec2 origin; /* in a geometry, from the body's origin; in a shape, from its centre of mass */
    union {
        vec2 half; /* of a box */
        struct {
            float radius;
            uint32_t hull;
        };
    };
} piece_core;

enum { MAX_VERTICES = 8 };

/* Anticlockwise about the core's origin. Face i runs from vertex i to the next. Spare entries
 * repeat entry 0, so kernels need not know the count. */
typedef struct hull {
    vec2 vertex[MAX_VERTICES];
    vec2 normal[MAX_VERTICES];
} hull;

typedef struct material {
    float friction, static_friction, restitution;
    float textured; /* 1 if its texture is not zero */
} material;

typedef struct texture {
    float rolling_resistance, surface_speed;
} texture;

static inline bool is_textured(texture texture)
{
    return texture.rolling_resistance != 0 || texture.surface_speed != 0;
}
