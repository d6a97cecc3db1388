/* Short ways to make and measure joints. */
#pragma once

#include "support.h"

#include <stdbool.h>

#define TURN 6.283185307179586
#define WORLD ((scree_body){0})

/* With both anchors at a point of the world. */
scree_joint_def joint_at(scree_joint_type type, scree_body a, scree_body b, float x, float y);
/* A distance joint between two centres. */
scree_joint_def link_between(const scree_world *world, scree_body a, scree_body b);

scree_joint join(scree_world *world, scree_joint_def def);
scree_joint_state joint_state(const scree_world *world, scree_joint joint);
scree_joint_def joint_def(const scree_world *world, scree_joint joint);
void change_joint(scree_world *world, scree_joint joint, scree_joint_def def);

/* A unit square, of mass 1 and inertia 1/6 unless the fields say otherwise. */
#define add_block(world, ...) add_body(world, box(1, 1), __VA_ARGS__)
