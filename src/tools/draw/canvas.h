/* A surface to draw on, in points with y down.
 *
 * A backend supplies two operations, and everything else is built from those here. It makes the
 * canvas the first member of its own struct. draw/image.h draws diagrams with cairo,
 * draw/raster.h draws worlds as pixels, and viewer/mesh.h makes triangles for SDL. */
#pragma once

#include "draw/colour.h"
#include "draw/vec2.h"

#include <scree/geometry.h>

/* A backend is never given a point further than this outside the canvas, because the integer
 * coordinates of cairo and of SDL's software renderer would overflow. */
enum { CANVAS_GUARD_BAND = 200 };

typedef struct canvas {
    /* A convex polygon, in either winding. */
    void (*fill)(struct canvas *self, const vec2 *corners, int count, colour colour);
    /* A closed line, centred on the edges of a polygon. */
    void (*stroke)(struct canvas *self, const vec2 *corners, int count, float width, colour colour);
    vec2 size;
    float least_outlined; /* the size of the smallest body whose outline is worth its cost */
} canvas;

typedef struct rect {
    float x, y, width, height;
} rect;

/* All of these clip. A scree_convex is one that a camera has projected. */
void canvas_fill(canvas *c, const vec2 *corners, int count, colour colour);
void canvas_stroke(canvas *c, const vec2 *corners, int count, float width, colour colour);
void canvas_fill_convex(canvas *c, const scree_convex *shape, colour colour);
void canvas_stroke_convex(canvas *c, const scree_convex *shape, float width, colour colour);

void canvas_line(canvas *c, vec2 from, vec2 to, float width, colour colour);
void canvas_dashes(canvas *c, vec2 from, vec2 to, float width, colour colour);
void canvas_arrow(canvas *c, vec2 from, vec2 to, float width, colour colour);
void canvas_disc(canvas *c, vec2 center, float radius, colour colour);
void canvas_rect(canvas *c, rect r, colour colour);
void canvas_rounded_rect(canvas *c, rect r, float radius, colour colour);

/* The four corners of a line that has a width. */
static inline void line_corners(vec2 from, vec2 to, float width, vec2 corners[4])
{
    vec2 side = vec2_with_length(vec2_perp(vec2_sub(to, from)), width / 2);
    corners[0] = vec2_add(from, side);
    corners[1] = vec2_add(to, side);
    corners[2] = vec2_sub(to, side);
    corners[3] = vec2_sub(from, side);
}
