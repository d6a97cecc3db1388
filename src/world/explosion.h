/* Working out the impulses of explosions. */
#pragma once

#include "world/world.h"

/* A shape within reach of one. */
typedef struct blast_target {
    uint32_t explosion; /* its index */
    uint32_t shape_row; /* the first */
    scree_push impulse; /* about the body's centre of mass */
} blast_target;

/* Sets each target's impulse, on the world's threads. Scratch comes from the arena and stays there.
 * False if there is none. */
bool world_find_blast_impulses(scree_world *world, const scree_explosion_def *explosions,
                               blast_target *targets, uint32_t count);
