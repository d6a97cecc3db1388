/* The outer edges of a geometry's pieces. They never change, so they are found when it is made. */
#pragma once

#include "data/geometries.h"

/* For a geometry that has none yet, by the slot of its first piece. False if there is no memory, in
 * which case the geometry is fit only to be freed. */
bool boundary_find(geometries *store, uint32_t first, bool y_down, const stage_context *context);
