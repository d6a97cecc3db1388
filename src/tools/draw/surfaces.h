/* Marks on the tops of one-way shapes and conveyors, which would otherwise look like any wall. */
#pragma once

#include "draw/camera.h"
#include "draw/canvas.h"

#include <scree/draw.h>

/* `pieces` are those of `world` that are in view. Only static and kinematic ones are marked. */
void draw_surface_marks(canvas *c, const camera *camera, const scree_world *world,
                        const scree_drawn_piece *pieces, uint32_t count);
