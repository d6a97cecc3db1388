/* A geometry's definition, turned into stored pieces and back into outlines. */
#pragma once

#include <scree/geometry.h>

#include "data/geometries.h"

/* Stores a definition whose numbers are in range, and gives the slot of its first piece. On failure
 * nothing is stored. `body_size` is in the units of the definition. */
scree_status pieces_add(geometries *store, const scree_geometry_def *def, float body_size,
                        bool y_down, arena *arena, uint32_t *first, scree_error *error);

/* In the frame that the core's origin is given in. */
scree_convex piece_outline(const geometries *store, const piece *piece);
