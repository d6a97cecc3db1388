/* Draws the shapes of a world's bodies. */
#pragma once

#include "draw/camera.h"
#include "draw/canvas.h"
#include "draw/style.h"

/* Returns the mean size of the dynamic bodies, in points, or 0 if there are none. */
float draw_bodies(canvas *c, const camera *camera, const world_style *style,
                  const world_loads *loads, const scree_drawn_piece *pieces, uint32_t count);
