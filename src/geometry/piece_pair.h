/* The separating axis test on two shapes that are each a union of convex pieces. Nothing is
 * checked. */
#pragma once

#include <scree/outline.h>

#include "base/arena.h"
#include "geometry/sat.h"

typedef struct piece_shape {
    const scree_convex *pieces;
    uint32_t count;
    scree_transform at;
} piece_shape;

/* Returns false if there is no memory, and has then written nothing. */
bool piece_pair_explain(const piece_shape *a, const piece_shape *b, arena *arena, axis_log *log,
                        scree_pieces_result *result);
