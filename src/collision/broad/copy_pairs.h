/* The broad phase of a shard. A copy has few awake pieces, so each is tested against them all. */
#pragma once

#include "collision/broad/broad_input.h"

/* Finds what broad_find would in each copy alone. The pairs are in the arena, which the caller
 * rewinds. False if there is no memory. */
bool copy_pairs_find(broad_phase *broad, const shapes *shapes, const copy_trees *idle, arena *arena,
                     broad_pairs *pairs);
