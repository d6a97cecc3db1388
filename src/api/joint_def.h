/* Checking a joint's definition. */
#pragma once

#include "world/world.h"

/* Reads and checks element i of the caller's array, and puts it in body coordinates. */
scree_status read_joint_def(const scree_world *world, const scree_joint_def *defs, uint32_t i,
                            scree_joint_def *def, scree_error *error);
