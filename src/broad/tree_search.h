/* The pairs that active boxes make with boxes in quadtrees. Rows may come in any order, and
 * neighbours that are also near in space share the top of the way down. */
#pragma once

#include "broad/pair_pool.h"

void search_idle(pair_pool *pool);

/* Finds every pair of active boxes that includes one of these. False if there
 * is no memory. */
bool search_oversized(pair_pool *pool, const uint32_t *tags, uint32_t count);
