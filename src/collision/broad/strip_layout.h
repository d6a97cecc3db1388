/* Chooses how to cut up the plane, from a sample of the boxes. There must be at least one. */
#pragma once

#include "broad_kernels.h"

strip_layout layout_for_sweep(const aabb *box, uint32_t count);

/* A `cell_size` of 0 chooses one. Any other is kept between half a typical box and 64 of them. */
strip_layout layout_for_grid(const aabb *box, uint32_t count, float cell_size);

/* A coarser layout, which fits every box that `layout` did and most of the tagged ones. */
strip_layout layout_above(strip_layout layout, const aabb *box, const uint32_t *tags,
                          uint32_t count);
