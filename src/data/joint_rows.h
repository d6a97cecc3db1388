/* Joints as the solver sees them. Every type is a choice from the same rows:
 *
 *   point    the anchors together, as two rows solved at once
 *   across   anchor b on the axis
 *   slide    along the axis, or the line between the anchors: a hold, a motor and two limits
 *   turn     the angle: the same four */
#pragma once

#include "data/batches.h"

enum { JOINT_LANES = 8 };

enum { SLIDE, TURN, MOTIONS };

/* Which rows a joint has. A motion's are shifted left by 3 * its number. */
enum {
    ROW_HOLD = 1,
    ROW_MOTOR = 2,
    ROW_LIMITS = 4,
    ROW_ACROSS = 64,
    ROW_POINT = 128,
    ROW_POINT_VARIES = 256, /* the point is anything but locked */
    ROW_BREAKS = 512,
    ROWS_ON_AXIS = ROW_HOLD | ROW_MOTOR | ROW_LIMITS | ROW_ACROSS,
    ROWS_ON_ANGLE = (ROW_HOLD | ROW_MOTOR | ROW_LIMITS) << 3,
};

static inline uint32_t rows_on(uint32_t rows, int motion)
{
    return rows >> 3 * motion & (ROW_HOLD | ROW_MOTOR | ROW_LIMITS);
}

#define RIGID (-1.0F)
#define NO_LIMIT 1e20F

/* A spring; or if `hertz` is RIGID, a lock; or if it is 0, friction. `most` is its greatest force,
 * and is 0 if the row is absent. */
typedef struct joint_hold {
    float rest, hertz, damping_ratio, most;
} joint_hold;

typedef struct joint_drive {
    float motor_speed, motor_force, lower, upper;
} joint_drive;

/* Eight 16-byte records, of which a plain hinge reads one cache line. Angles count from
 * `reference`, and stay within half a turn of it. */
typedef struct joint_params {
    vec2 lever_a, lever_b; /* from the centres of mass */
    vec2 axis, reference;
    joint_hold point;
    float has_across, is_distance; /* 1 or 0 */
    float break_force, break_torque;
    joint_hold hold[MOTIONS];
    joint_drive drive[MOTIONS];
} joint_params;

typedef struct motion_impulses {
    float hold, motor, lower, upper;
} motion_impulses;

/* The impulses of the last sub-step, and the reaction force and torque that they make. */
typedef struct joint_impulses {
    vec2 point;
    float across, spare;
    motion_impulses motion[MOTIONS];
    vec2 force;
    float torque;
    uint32_t broken;
} joint_impulses;

/* Eight joints that share no dynamic body. Spare lanes repeat the last. */
typedef struct joint_lanes {
    uint32_t joint[JOINT_LANES];
    uint32_t body[2][JOINT_LANES]; /* rows; a's is UINT32_MAX for the fixed world */
    float sharing[JOINT_LANES];    /* the most joints that either dynamic body has */
    uint16_t rows;                 /* of any joint in its wave */
    uint16_t wave;                 /* as for contacts, but at most JOINT_WAVE */
} joint_lanes;

enum { JOINT_WAVE = 4 };

typedef struct soft_rows {
    float rate[JOINT_LANES], scale[JOINT_LANES], most[JOINT_LANES], implicitness[JOINT_LANES];
    float springy[JOINT_LANES]; /* a mask: it stays soft while relaxing */
} soft_rows;

typedef struct motion_rows {
    float position[JOINT_LANES], mass[JOINT_LANES];
    soft_rows soft;
    float error[JOINT_LANES]; /* of the hold, as the sub-step began */
    float rest[JOINT_LANES], hold_impulse[JOINT_LANES];
    float motor_speed[JOINT_LANES], motor_most[JOINT_LANES], motor_impulse[JOINT_LANES];
    float limit[2][JOINT_LANES], limit_impulse[2][JOINT_LANES];
} motion_rows;

/* What every joint uses comes first. Vectors are [0] for x and [1] for y, in world axes. */
typedef struct joint_batch {
    alignas(64) uint32_t body[2][JOINT_LANES];
    uint32_t sink[2][JOINT_LANES]; /* as in contact_batch */
    float inverse_inertia[2][JOINT_LANES];
    float lever[2][2][JOINT_LANES];
    float apart[2][JOINT_LANES];             /* anchor b from anchor a */
    float correction_torque[2][JOINT_LANES]; /* see update_anchors in kernels/joints.c */
    float point_impulse[2][JOINT_LANES];
    float point_mass[3][JOINT_LANES]; /* the factors of L D L' */
    /* Only if the point varies; the error is as in motion_rows. */
    soft_rows point;
    float point_error[2][JOINT_LANES];
    float axis[2][JOINT_LANES], is_distance[JOINT_LANES], correction_force[2][JOINT_LANES];
    float has_across[JOINT_LANES], across_mass[JOINT_LANES], across_impulse[JOINT_LANES];
    motion_rows motion[MOTIONS];
} joint_batch;

typedef struct joint_run {
    const joint_lanes *lanes;
    joint_batch *batch;
    uint32_t count;
} joint_run;
