/* The diagram of a separating axis test (SAT): two shapes, their projections on an axis, and the
 * minimum translation vector (MTV). `scree collide` and the viewer each add their own labels. */
#pragma once

#include "draw/camera.h"
#include "draw/canvas.h"

#include <scree/collide.h>

typedef struct diagram_shape {
    const scree_convex *pieces;
    uint32_t count;
    scree_transform at;
    const scree_convex *tested; /* the one piece that the axes belong to, or null for all */
} diagram_shape;

typedef struct sat_theme {
    colour shapes[2], axis, overlap, gap, mtv, contact;
} sat_theme;

typedef struct sat_diagram {
    canvas *canvas;
    camera camera;
    const sat_theme *theme;
    float line; /* the width of an outline, in points; everything else is in proportion */
    diagram_shape shapes[2];
} sat_diagram;

/* Where an axis is drawn: below or beside the shapes, at `offset` along `across` from the origin.
 */
typedef struct axis_line {
    vec2 along, across;
    float offset;
} axis_line;

const char *axis_source_name(scree_axis_source source);

/* The point of a shape that is farthest along a unit vector, among all its pieces. */
vec2 diagram_support(const diagram_shape *shape, vec2 direction);

/* A line that passes both shapes at a distance of `clearance`, in the world's units. */
axis_line sat_axis_line(const sat_diagram *d, const scree_axis *axis, float clearance);
/* The point of the world at a position along the line. */
vec2 axis_line_at(axis_line line, float position);

void sat_draw_shape(const sat_diagram *d, int side);
/* A faint copy of a shape, to show where it was or will be. */
void sat_draw_ghost(const sat_diagram *d, diagram_shape shape, colour colour);

/* Draws the axis, both projections, and their overlap or gap. Returns the middle of that, as a
 * position along the line. */
float sat_draw_axis(const sat_diagram *d, const scree_axis *axis, axis_line line);

/* Draws the arrow, and the second shape where it takes it. Returns the arrow's tail, in the world.
 */
vec2 sat_draw_mtv(const sat_diagram *d, const scree_collision *hit);

void sat_draw_contact_points(const sat_diagram *d, const scree_collision *hit);
