/* Drawing convex pieces with cairo, at any zoom. */
#pragma once

#include <cairo.h>
#include <scree/geometry.h>

typedef struct point {
    double x, y;
} point;

typedef struct colour {
    double red, green, blue;
} colour;

/* A window on the world, with y up. */
typedef struct canvas {
    cairo_t *cairo;
    int width, height; /* in pixels */
    point center;      /* in the world */
    double scale;      /* pixels per unit */
} canvas;

colour colour_of(uint32_t rgb);
colour colour_mix(colour a, colour b, double share_of_b);
void canvas_set_colour(const canvas *c, colour ink);

/* The pixel of a point in the coordinates of a body at `pose`. */
point canvas_pixel(const canvas *c, scree_pose pose, scree_vec2 local);

/* Adds a piece's outline to the current path. */
void canvas_trace(const canvas *c, scree_pose pose, const scree_convex *piece);

/* A cairo_write_func_t whose closure is a FILE. */
cairo_status_t canvas_write(void *stream, const unsigned char *bytes, unsigned count);
