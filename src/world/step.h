/* One step. */
#pragma once

#include "world/world.h"

/* The arguments must have been checked. */
scree_status world_step(scree_world *world, float dt, uint32_t threads, scree_error *error);
