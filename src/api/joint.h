/* What the rest of the API needs of joints. */
#pragma once

#include "world/world.h"

/* All but the handles of the bodies. */
scree_status check_joint_numbers(const scree_world *world, const scree_joint_def *def,
                                 scree_error *error);

/* Reads and checks element i of the caller's array, and puts it in body coordinates. */
scree_status read_joint_def(const scree_world *world, const scree_joint_def *defs, uint32_t i,
                            scree_joint_def *def, scree_error *error);

/* Where a body's origin is; that of the fixed world for a null handle. */
scree_transform joint_body_transform(const scree_world *world, scree_body body);

void world_destroy_joint(scree_world *world, uint32_t slot);

/* Destroys the joints that the step broke, and reports them. */
void world_break_joints(scree_world *world);
