/* The edges of a piece with no regard to other shapes. */
#pragma once

#include "data/shapes.h"

/* Writes up to MAX_EDGES, not yet linked, and returns how many. */
uint32_t edges_alone(const shapes *shapes, const geometries *geometries, uint32_t row,
                     surface_edge *out);

/* The cosine of the steepest slope on which a one-way shape holds. */
#define ONE_WAY_COSINE 0.5F

/* Keeps what a one-way piece holds with, and returns how many edges that is. In its body's frame,
 * up is (0, `up_y`). */
uint32_t edges_facing_up(const shapes *shapes, const geometries *geometries, uint32_t row,
                         float up_y, surface_edge *edges, uint32_t count);
