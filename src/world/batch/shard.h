/* A shard: a world of one tile that holds many copies of another; see data/copies.h. */
#pragma once

#include "world/world.h"

/* How many copies one can hold. Under 2, each is better off as a world of its own. */
uint32_t shard_capacity(const scree_world *original);

/* Null if there is no memory. It borrows the layout, and the original's geometry. */
scree_world *shard_create(scree_world *original, const tree_layout *layout, uint32_t copies);
void shard_destroy(scree_world *shard);
