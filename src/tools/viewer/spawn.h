/* Adds bodies to a world at the pointer. */
#pragma once

#include "draw/camera.h"

#include <scree/scree.h>

/* Both are sized to suit the zoom. A bullet comes from the top left of the window. `pace` is
 * the simulated seconds to each one on the clock. */
scree_status spawn_bodies(scree_world *world, const camera *c, vec2 at, scree_error *error);
scree_status fire_bullet(scree_world *world, const camera *c, vec2 target, float pace,
                         scree_error *error);
