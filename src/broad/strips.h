/* The active boxes dealt into strips: flat pieces of the plane, a few boxes high, that can be swept
 * apart. A box is in every strip that it reaches. A pair belongs to the one that holds the lower
 * left corner of its overlap, which is where neither TAG_FROM flag is set in both tags. */
#pragma once

#include "broad/pair_pool.h"

/* Strip s holds tag[first[s]] to tag[first[s + 1] - 1]. One more, number `count`, holds the boxes
 * that would reach too many. */
typedef struct strip_set {
    uint32_t count;
    const uint32_t *first;
    uint32_t *tag;
} strip_set;

/* Both take memory from the arena, and return false if there is none. */
bool strips_deal(const broad_input *input, const stage_context *context, strip_set *strips);
/* Feeds the pool the pairs among all but the oversized boxes. It spoils their tags. */
bool strips_sweep(const strip_set *strips, pair_pool *pool);
