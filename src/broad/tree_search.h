/* The pairs that active boxes make with boxes in quadtrees. Neighbouring rows go down a tree
 * together, and share most of the way if they are also near in space. */
#pragma once

#include "broad/pair_pool.h"

void search_idle(pair_pool *pool);

/* Finds every pair of active boxes that includes one of these. False if there
 * is no memory. */
bool search_oversized(pair_pool *pool, const uint32_t *tags, uint32_t count);
