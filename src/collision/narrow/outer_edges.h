/* Holding contacts to the outer edges of surfaces. */
#pragma once

#include "collision/narrow/input.h"
#include "narrow_kernels.h"

/* Keeps the manifolds that both pieces' edges admit, and replaces the others by an edge's own, or
 * drops them. One-way shapes that are being passed have none. Returns how many are left, in the
 * order that they came. */
uint32_t keep_to_outer_edges(const narrow_input *input, const collide_input *collide,
                             manifold *contacts, uint32_t count);
