/* Dragging a body with the mouse, by a target joint. */
#pragma once

#include "draw/camera.h"

#include <scree/scree.h>
#include <stdbool.h>

/* Both handles are null between drags. Restoring a snapshot invalidates them, so end the drag
 * first. */
typedef struct body_drag {
    scree_body body;
    scree_joint joint;
} body_drag;

/* Takes the dynamic body at the pointer, or within a few points of it. `pace` is the simulated
 * seconds to each one on the clock. */
bool drag_begin(body_drag *drag, scree_world *world, const camera *c, vec2 pointer, float pace);
/* Pulls the body by a spring, or, if the world is `paused`, moves it there at once. */
void drag_move(const body_drag *drag, scree_world *world, vec2 pointer, bool paused);
void drag_end(body_drag *drag, scree_world *world);
