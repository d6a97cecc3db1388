/* The kernels of the joint solver. They run beside those for contacts, on the same bodies. */
#pragma once

#include "data/joint_rows.h"
#include "isa.h"

typedef struct joint_columns {
    const joint_params *params;
    joint_impulses *impulses;
    const body_pose *pose; /* by body row */
    const pose_residue *residue;
    const pose_residue *anchor_residue; /* by joint: that of an anchor on the fixed world */
} joint_columns;

/* Fills the batches, and warm starts them from the cached impulses. */
typedef void pack_joints_kernel(const step_settings *step, const joint_columns *columns,
                                const solver_bodies *bodies, uint32_t sink, joint_run run);
typedef void joint_kernel(const step_settings *step, const solver_bodies *bodies, joint_run run);
/* Caches each joint's impulses, and returns whether any broke. */
typedef bool finish_joints_kernel(const step_settings *step, const joint_columns *columns,
                                  joint_run run);

pack_joints_kernel EIGHT_LANE_KERNEL(pack_joints);
joint_kernel EIGHT_LANE_KERNEL(solve_joints);
joint_kernel EIGHT_LANE_KERNEL(relax_joints);
finish_joints_kernel EIGHT_LANE_KERNEL(finish_joints);
