/* Setting how bodies move, between steps. The arguments have been checked, and nothing here fails.
 * A write that changes nothing wakes nothing. */
#pragma once

#include "base/trig.h"
#include "world/world.h"

/* Of the body's origin. */
static inline scree_pose world_pose(const scree_world *world, uint32_t row)
{
    return (scree_pose){body_origin(&world->bodies, row),
                        angle_of(world->bodies.pose[row].rotation)};
}

scree_precise_pose world_precise_pose(const scree_world *world, uint32_t row);

/* Where a body is to be, as its columns hold it. */
typedef struct placement {
    body_pose pose;
    pose_residue residue;
} placement;

/* A pose that was read and is written back means the present one, whatever the rounding. */
placement placement_of_pose(const scree_world *world, uint32_t row, scree_pose pose);
placement placement_of_precise_pose(const scree_world *world, uint32_t row,
                                    scree_precise_pose pose);

/* Teleports a body, and wakes what it leaves and what it meets. */
void world_set_pose(scree_world *world, uint32_t row, placement to);
void world_set_velocity(scree_world *world, uint32_t row, scree_velocity velocity);

/* The velocity that takes a body to a pose in that time. */
scree_velocity world_velocity_towards(const scree_world *world, uint32_t row, placement to,
                                      float dt);

/* The same force or impulse, as one through the centre of mass. */
scree_push world_push_about_center(const scree_world *world, uint32_t row, scree_push_at push);

void world_add_force(scree_world *world, uint32_t row, scree_push force);
void world_add_impulse(scree_world *world, uint32_t row, scree_push impulse);
