/* Whether a world can be transplanted into the copies of another. */
#pragma once

#include "world/world.h"

/* It must have the same settings, bodies and pieces, and no joint that the original lacks. Their
 * state and properties may differ. */
scree_status check_likeness(const scree_world *world, const scree_world *original,
                            scree_error *error);
