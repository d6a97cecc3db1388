/* Assigning the pairs to tiles and their groups. */
#pragma once

#include "data/pairs.h"
#include "data/shapes.h"
#include "data/tiles.h"

/* Sets `pair_order`, and each tile's `cut`, `buckets` and `open`. They are valid until the pair
 * list changes. False if there is no memory. */
bool plan_tiles(tiling *tiling, const pair_list *pairs, const shapes *shapes, const bodies *bodies,
                const stage_context *context);
