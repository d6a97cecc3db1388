/* How a strategy divides the plane, worked out for a picture rather than for a search. */
#pragma once

#include "collision/broad/broad.h"

#include <scree/draw.h>

typedef struct cell_sink {
    void (*take)(void *context, aabb box, scree_cell_kind kind, uint32_t depth);
    void *context;
} cell_sink;

/* Reads `box`, `count`, `active` and `idle` of the input. False if the arena, which the caller
 * rewinds, has no memory. */
bool broad_list_cells(const broad_phase *broad, const broad_input *input,
                      const stage_context *context, cell_sink sink);
