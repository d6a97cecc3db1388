/* Approximates rounded convex shapes by polygons. */
#pragma once

#include "draw/vec2.h"

#include <scree/geometry.h>

enum { MAX_CORNERS = 544 };

/* Writes up to MAX_CORNERS corners of a shape that a camera has projected, and returns their
 * number. Larger arcs get more corners. */
int tessellate(const scree_convex *shape, vec2 *corners);
