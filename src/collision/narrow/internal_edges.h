/* Mending the contacts of pieces that are parts of a larger surface; see surface.h. */
#pragma once

#include "data/batches.h"
#include "data/bodies.h"
#include "data/geometries.h"
#include "data/pairs.h"

typedef struct edge_input {
    const step_settings *step;
    const shapes *shapes;
    const geometries *geometries;
    const body_pose *pose;
    const body_velocity *velocity;
    const pair_ends *ends;
    const impulse_cache *impulses;
    const uint8_t *pairing; /* null unless `ends` is the world's own list */
} edge_input;

/* Drops the contacts of one-way platforms that are being passed, and of near misses.
 * Returns how many are left. */
uint32_t keep_solid(const edge_input *input, manifold *contacts, uint32_t count);

/* The same, and then moves each contact that is inside a surface to an outer face of its piece, or
 * drops it. Returns how many are left. `spare` has room for twice `count` numbers. */
uint32_t fix_internal_edges(const edge_input *input, manifold *contacts, uint32_t count,
                            uint64_t *spare);
