/* Adding, removing and changing joints, by slot. The arguments have been checked, and nothing here
 * fails once the room is reserved. */
#pragma once

#include "world/world.h"

scree_joint world_add_joint(scree_world *world, const scree_joint_def *def);
void world_remove_joint(scree_world *world, uint32_t slot);
void world_redefine_joint(scree_world *world, uint32_t slot, const scree_joint_def *def);

/* Removes the joints that the step broke, and reports them. */
void world_break_joints(scree_world *world);

/* Where anchor a or b of a stored definition is in the world. */
position joint_anchor(const scree_world *world, const scree_joint_def *def, uint32_t side);

/* Turns a definition in world coordinates into one in its bodies'. */
void joint_def_to_bodies(const scree_world *world, scree_joint_def *def);

scree_joint_state world_joint_state(const scree_world *world, uint32_t slot);
