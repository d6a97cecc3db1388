/* The canvas backend for pictures and films of worlds: antialiased polygons, straight into pixels.
 * cairo's set-up for each path costs several times as much as filling a body of a few pixels. */
#pragma once

#include "draw/canvas.h"

#include <stdbool.h>

typedef struct pixel_range {
    int begin, end;
} pixel_range;

typedef struct raster {
    canvas canvas;
    uint32_t *pixels; /* the caller's */
    int width, height;
    float density;
    /* Consecutive polygons of one colour are gathered and painted together, so that no faint line
     * is left where two meet. */
    colour gathered;
    float *steps;         /* by how much more each pixel is covered than the one on its left */
    pixel_range rows;     /* that hold steps */
    pixel_range *columns; /* that hold steps, in each row */
} raster;

/* `size` is in points, and `pixels` has `density` to each, as 0xXXRRGGBB in rows from the top.
 * False if memory ran out. Either way, call raster_close. */
bool raster_open(raster *r, uint32_t *pixels, vec2 size, float density);

/* Paints what is still gathered. */
void raster_flush(raster *r);

void raster_close(raster *r);
