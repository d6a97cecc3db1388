/* The 16-byte records that make up `joint_params` and `joint_impulses`, eight joints at a time. */
#pragma once

#include "lane_records.h"

typedef struct lane_levers {
    lanes2 a, b;
} lane_levers;
DEFINE_RECORD(levers, a.x, a.y, b.x, b.y)

typedef struct lane_joint_frame {
    lanes2 axis, reference;
} lane_joint_frame;
DEFINE_RECORD(joint_frame, axis.x, axis.y, reference.x, reference.y)

typedef struct lane_joint_options {
    lanes has_across, is_distance, break_force, break_torque;
} lane_joint_options;
DEFINE_RECORD(joint_options, has_across, is_distance, break_force, break_torque)

typedef struct lane_hold {
    lanes rest, hertz, damping_ratio, most;
} lane_hold;
DEFINE_RECORD(hold, rest, hertz, damping_ratio, most)

typedef struct lane_drive {
    lanes motor_speed, motor_force, lower, upper;
} lane_drive;
DEFINE_RECORD(drive, motor_speed, motor_force, lower, upper)

typedef struct lane_point_impulses {
    lanes2 point;
    lanes across, spare;
} lane_point_impulses;
DEFINE_RECORD(point_impulses, point.x, point.y, across, spare)

typedef struct lane_motion_impulses {
    lanes hold, motor, lower, upper;
} lane_motion_impulses;
DEFINE_RECORD(motion_impulses, hold, motor, lower, upper)

typedef struct lane_reaction {
    lanes2 force;
    lanes torque, broken;
} lane_reaction;
DEFINE_RECORD(reaction, force.x, force.y, torque, broken)
