/* Draws the force chains: a line from centre to centre through each contact that bears a load. */
#pragma once

#include "draw/camera.h"
#include "draw/canvas.h"
#include "draw/loads.h"
#include "draw/scale.h"

/* `body_size` is that of a typical body, in points, or 0 if none is in view. */
void draw_force_chains(canvas *c, const camera *camera, const force_link *links, uint32_t count,
                       const scale *forces, float body_size);

/* The colour of a line for a share of the top force. */
colour force_colour(float share);
