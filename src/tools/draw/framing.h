/* Chooses the part of a world to show. */
#pragma once

#include <scree/scree.h>

/* A box around the dynamic bodies, outliers aside, and the static and kinematic bodies near them.
 * It always has some size, even after a failure. */
scree_status frame_world(const scree_world *world, scree_aabb *frame, scree_error *error);

/* Grows a film's frame to hold that box. Bodies that have fallen past the lowest of the scenery
 * are let go, or the frame would follow them for ever. */
scree_status frame_widen(const scree_world *world, scree_aabb *frame, scree_error *error);
