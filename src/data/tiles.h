/* Tiles: runs of neighbouring dynamic bodies that are solved together while they are in cache.
 *
 * Tiles are grouped eight at a time, and those groups eight at a time, and so on. A pair belongs to
 * the smallest group that holds both of its bodies: level 0 is one tile, and the pairs of higher
 * levels are boundary pairs. The groups of a level share no body, so they run in parallel. */
#pragma once

#include "base/memory.h"
#include "base/team.h"
#include "data/bodies.h"
#include "data/pairs.h"

enum { TILE_BODIES = 512, GROUP_BITS = 3, MAX_LEVELS = 8 };

typedef struct tile {
    span bodies, shapes;
    /* Its pairs of level k are listed in pair_order from cut[k] to cut[k + 1]. */
    uint32_t cut[MAX_LEVELS + 1];
    pair_buckets buckets; /* of level 0 */
    /* It shares a pair with another tile or a kinematic body, so it cannot be solved by itself. */
    _Atomic bool open;
} tile;

typedef struct tiling {
    tile *tile;
    uint32_t count;
    uint32_t *tile_of_body;
    uint32_t *pair_order;
    buffer tile_storage, body_storage, pair_storage;
} tiling;

/* Such a world is one tile, which is solved in the order of its slots. Its results then owe nothing
 * to where its rows have been, and so are the same in a shard. */
static inline bool is_small_world(const bodies *bodies)
{
    return movable_bodies(bodies) <= TILE_BODIES;
}

static inline uint32_t groups_at_level(uint32_t tiles, uint32_t level)
{
    return chunk_count(tiles, 1U << (GROUP_BITS * level));
}

/* The level of the smallest group that holds both tiles. */
static inline uint32_t level_between(uint32_t a, uint32_t b)
{
    return a == b ? 0 : (uint32_t)(31 - __builtin_clz(a ^ b)) / GROUP_BITS + 1;
}

static inline span tiles_of_group(uint32_t tiles, uint32_t level, uint32_t group)
{
    return chunk_span(tiles, 1U << (GROUP_BITS * level), group);
}
