/* Correcting contacts with the internal edges of a larger surface; see surface.h. */
#pragma once

#include "collision/narrow/input.h"

/* Moves each contact that is inside a surface to an outer face of its piece, or drops it. Returns
 * how many are left. `spare` has room for twice `count` numbers. */
uint32_t fix_internal_edges(const narrow_input *input, manifold *contacts, uint32_t count,
                            uint64_t *spare);
