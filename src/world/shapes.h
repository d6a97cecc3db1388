/* Adding, removing and changing shapes. The arguments have been checked, and nothing here fails
 * once the room is reserved. A shape is named by the row of its first piece. */
#pragma once

#include "world/world.h"

/* Makes room for that many more pieces, and for sensors among all of them if `any_sensor`. */
bool world_reserve_pieces(scree_world *world, uint32_t pieces, bool any_sensor);

/* For a body that is being made or destroyed, and so is out of play: these two only change its
 * list. The first returns the slot of the new shape. */
uint32_t shape_attach(scree_world *world, uint32_t body_row, const scree_shape_def *def);
void shape_detach(scree_world *world, uint32_t body_row, uint32_t slot);

scree_shape world_add_shape(scree_world *world, uint32_t body_row, const scree_shape_def *def);
void world_remove_shape(scree_world *world, uint32_t first);

/* A write that changes nothing wakes nothing. */
void world_set_material(scree_world *world, uint32_t first, scree_material material);
void world_set_filter(scree_world *world, uint32_t first, scree_filter filter);
void world_set_group(scree_world *world, uint32_t first, int32_t group);
void world_set_shape_flags(scree_world *world, uint32_t first, uint32_t flags);
void world_set_shape_tag(scree_world *world, uint32_t first, uint64_t tag);

scree_material world_material(const scree_world *world, uint32_t row);

static inline scree_material material_of_def(const scree_shape_def *def)
{
    return (scree_material){def->density,     def->friction,           def->static_friction,
                            def->restitution, def->rolling_resistance, def->surface_speed};
}
