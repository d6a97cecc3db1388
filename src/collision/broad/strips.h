/* Boxes binned into strips: flat pieces of the plane, a few boxes high, that can be searched
 * independently. A box is in every strip that it reaches. A pair belongs to the one that holds the
 * lower left corner of its overlap, which is where neither TAG_FROM flag is set in both tags. */
#pragma once

#include "broad_kernels.h"
#include "collision/broad/pair_pool.h"

/* Strip s holds tag[first[s]] to tag[first[s + 1] - 1]. One more, number `layout.strips`, holds the
 * boxes that would reach too many. */
typedef struct strip_set {
    strip_layout layout;
    const uint32_t *first;
    const uint32_t *tag;
} strip_set;

/* Fills in a set that has its layout. This and the next take memory from the arena, and return
 * false if there is none. */
bool strips_bin(strip_set *strips, const aabb *box, const uint8_t *state, uint32_t rows,
                const stage_context *context);

/* Feeds the pool the pairs among all but the oversized boxes. `passive` is the flag, TAG_STILL or
 * TAG_SETTLED, that is likely to rule out the most. */
bool strips_search(const strip_set *strips, uint32_t passive, pair_pool *pool);

/* Calls `search`, with the pool's first `rows` boxes transposed if the layout is. */
bool strips_orient(pair_pool *pool, strip_layout layout, uint32_t rows,
                   bool (*search)(pair_pool *pool, strip_layout layout));
