/* What the fixed shapes around a swept piece add to its test against one of them. */
#pragma once

#include "collision/continuous/input.h"
#include "geometry/placed.h"

/* Whether the middle of a piece, which is measured from `origin`, is inside a solid fixed shape. */
bool ground_buries(const continuous_input *input, uint32_t row, const placed *piece,
                   position origin);

/* A piece that lands flat across a seam is held up to its ends. This widens its `count` points of
 * contact to each end of its face that is on a fixed shape too, and returns the new count. */
uint32_t ground_widen(const continuous_input *input, uint32_t row, const placed *piece,
                      position origin, vec2 normal, vec2 points[2], uint32_t count);
