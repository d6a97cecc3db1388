/* The narrow phase for one group's pairs. */
#pragma once

#include "kernels.h"

/* Tests the listed pairs, and returns how many manifolds it wrote. `spare` has room for twice
 * `count` numbers, and `out` for one more manifold than `count`. */
uint32_t narrow_collide(const kernels *kernels, const collide_input *input, const uint8_t *pairing,
                        const uint32_t *list, uint32_t count, uint32_t *spare, manifold *out);
