/* The pairs that active boxes make with idle ones, from lists that last many frames. */
#pragma once

#include "collision/broad/pair_pool.h"

/* Needed whenever the idle boxes or the meaning of the rows have changed. */
void neighbourhoods_clear(neighbourhood *near, const aabb *box, uint32_t count);

/* For an input that has `near`. */
void search_neighbourhoods(pair_pool *pool);
