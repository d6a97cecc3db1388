/* What the user does to a world: dragging, spawning and shooting. */
#pragma once

#include "viewer/camera.h"

#include <scree/scree.h>
#include <stdbool.h>

/* Both handles are null while it is empty. Restoring a snapshot voids them, so let go first. */
typedef struct hand {
    scree_body body;
    scree_joint joint;
} hand;

/* Takes the dynamic body at the pointer, or within a few points of it. */
bool hand_grab(hand *h, scree_world *world, const camera *c, vec2 pointer);
/* Pulls the body by a spring, or, in a world that is `still`, carries it there at once. */
void hand_move(const hand *h, scree_world *world, vec2 pointer, bool still);
void hand_release(hand *h, scree_world *world);

/* Both are sized to suit the zoom. A bullet comes from the top left of the window. */
scree_status spawn_bodies(scree_world *world, const camera *c, vec2 at, scree_error *error);
scree_status fire_bullet(scree_world *world, const camera *c, vec2 target, scree_error *error);
