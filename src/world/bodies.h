/* Adding and removing bodies, and changing what they are. The arguments have been checked, and
 * nothing here fails once the room is reserved. A write that changes nothing wakes nothing. */
#pragma once

#include "world/world.h"

/* Begin a body, attach its shapes to the row that this returns, and finish it. */
uint32_t world_begin_body(scree_world *world, const scree_body_def *def);
scree_body world_finish_body(scree_world *world, uint32_t row, const scree_body_def *def);

void world_remove_body(scree_world *world, uint32_t row);

void world_set_type(scree_world *world, uint32_t row, scree_body_type type);
void world_set_enabled(scree_world *world, uint32_t row, bool enabled);
void world_set_body_flags(scree_world *world, uint32_t row, uint32_t flags);
void world_set_mass(scree_world *world, uint32_t row, scree_body_mass mass);
void world_set_damping(scree_world *world, uint32_t row, scree_body_damping damping);
void world_set_body_tag(scree_world *world, uint32_t row, uint64_t tag);

/* Also wakes the bodies if gravity, stiffness, friction or sleep changes, and lightens them with
 * gravity. */
void world_set_def(scree_world *world, const scree_world_def *def);
