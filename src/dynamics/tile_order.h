/* The order of the awake rows, and the tiles cut from it. Both depend on the scene alone. */
#pragma once

#include "data/shapes.h"
#include "data/tiles.h"

/* Puts dynamic bodies before kinematic ones and shapes in the order of their bodies, and fits the
 * tiles to them. With `island`, which gives each awake body a row that stands for its island, it
 * first sorts the bodies by island and position and cuts new tiles. A small world is put in
 * the order of its slots. False, with no row moved, if
 * there is no memory. */
bool order_rows(bodies *bodies, shapes *shapes, tiling *tiling, const uint32_t *island,
                const stage_context *context);

/* Makes room for that many tiles, whose bodies a snapshot will give. */
bool tiling_load(tiling *tiling, heap *heap, uint32_t count);

void tiling_free(tiling *tiling, heap *heap);
