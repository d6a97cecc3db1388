/* Draws what the engine works with, over the bodies. */
#pragma once

#include "draw/camera.h"
#include "draw/canvas.h"

#include <scree/draw.h>

void draw_boxes(canvas *c, const camera *camera, const scree_aabb *boxes, uint32_t count);
void draw_cells(canvas *c, const camera *camera, const scree_drawn_cell *cells, uint32_t count);
void draw_contacts(canvas *c, const camera *camera, const scree_drawn_contact *contacts,
                   uint32_t count);
/* `body_size` is that of a typical body, in points, or 0 if none is in view. */
void draw_joints(canvas *c, const camera *camera, const scree_drawn_joint *joints, uint32_t count,
                 float body_size);
