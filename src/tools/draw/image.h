/* The canvas backend for files: PNG or SVG, drawn by cairo. */
#pragma once

#include "draw/canvas.h"

#include <cairo.h>
#include <stdbool.h>
#include <stdio.h>

/* IMAGE_PIXELS stays in memory, and needs no stream. */
typedef enum image_format { IMAGE_SVG, IMAGE_PNG, IMAGE_PIXELS } image_format;

typedef struct image {
    canvas canvas;
    cairo_t *cairo; /* read it through image_cairo */
    FILE *stream;
    image_format format;
    /* Consecutive polygons of one colour are gathered in a path and filled together. Filled one at
     * a time, their antialiased edges would leave a faint line wherever two meet. */
    bool is_gathering;
    colour gathered;
} image;

/* `size` is in points, and a PNG has `density` pixels to each. image_close reports any failure. */
void image_open(image *im, image_format format, vec2 size, float density, FILE *stream);

/* Finishes what the canvas has begun, and returns the context, for text and charts. */
cairo_t *image_cairo(image *im);

/* Null, or a static text that says what has failed. */
const char *image_failure(image *im);

/* What has been drawn, as 0xXXRRGGBB, row after row from the top. An SVG has none. */
uint32_t *image_pixels(image *im);

/* Writes the file. Returns null, or a static text that says what failed. */
const char *image_close(image *im);

void set_source_colour(cairo_t *cairo, colour colour);
