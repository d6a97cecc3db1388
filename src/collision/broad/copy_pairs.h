/* The broad phase of a shard. A copy has few awake pieces, so each is tested against them all. */
#pragma once

#include "collision/broad/broad_input.h"
#include "data/pairs.h"

/* Finds all the pairs of each copy. Unless `known` is null, a row that has not moved keeps the idle
 * partners that it has there. The pairs are in the arena, which the caller
 * rewinds. False if there is no memory. */
bool copy_pairs_find(broad_phase *broad, const shapes *shapes, const copy_trees *idle,
                     const pair_list *known, arena *arena, broad_pairs *pairs);
