/* Lines and figures, drawn into a mesh. */
#pragma once

#include "viewer/mesh.h"

#include <scree/geometry.h>

typedef struct rect {
    float x, y, width, height;
} rect;

/* Writes up to MAX_CORNERS corners of a shape that a camera has projected, with as many on each
 * curve as its size calls for, and returns their number. */
int pen_trace(const scree_convex *shape, vec2 *corners);

void pen_line(mesh *m, vec2 from, vec2 to, float width, ink colour);
void pen_dashes(mesh *m, vec2 from, vec2 to, float width, ink colour);
void pen_arrow(mesh *m, vec2 from, vec2 to, float width, ink colour);
void pen_outline(mesh *m, const vec2 *corners, int count, float width, ink colour);
void pen_disc(mesh *m, vec2 center, float radius, ink colour);
void pen_rect(mesh *m, rect r, ink colour);
void pen_rounded_rect(mesh *m, rect r, float radius, ink colour);
