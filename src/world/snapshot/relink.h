/* Works out what a snapshot leaves out, and on the way checks every index and link in it, so that
 * no bytes whatever can make a later call misbehave. Each returns false if they are unsound. */
#pragma once

#include "world/world.h"

/* `seen` has a byte for each slot of the pieces, the hulls and the edges. */
bool relink_geometries(geometries *geometries, uint8_t *seen);

/* With their shapes. Also counts the users of each geometry. */
bool relink_bodies(bodies *bodies, shapes *shapes, geometries *geometries);

/* These need the bodies and shapes to be sound. */
bool relink_joints(scree_world *world);
bool relink_history(scree_world *world);
