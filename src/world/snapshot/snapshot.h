/* Saving and restoring a world. */
#pragma once

#include "world/world.h"

/* Returns the snapshot's size. It is whole only if that is within `capacity`. */
uint64_t world_save(const scree_world *world, uint8_t *bytes, uint64_t capacity);

/* These two change nothing if they fail. */
scree_status world_restore(scree_world *world, const uint8_t *bytes, uint64_t size,
                           scree_error *error);
scree_status world_trim(scree_world *world, scree_error *error);
