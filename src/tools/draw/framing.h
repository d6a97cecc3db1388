/* Chooses the part of a world to show. */
#pragma once

#include <scree/scree.h>

/* A box around the dynamic bodies, outliers aside, and the static and kinematic bodies near them.
 * It always has some size, even after a failure. */
scree_status frame_world(const scree_world *world, scree_aabb *frame, scree_error *error);
