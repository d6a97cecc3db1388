/* A picture of a whole world, with a legend below it: a file, or the frames of a film. */
#pragma once

#include "draw/image.h"
#include "draw/raster.h"
#include "draw/renderer.h"

typedef struct picture {
    world_renderer renderer;
    camera camera;
    image image;
    raster raster; /* on the image's pixels */
} picture;

typedef struct picture_size {
    vec2 largest;  /* in points. The width is always this, and the height follows the frame */
    float density; /* pixels to a point */
} picture_size;

/* Each of these returns null, or a text that says what failed, which is static or lies in `error`.
 */

/* Aims at `frame`. With a null `stream` the picture stays in memory. Its height in points is even.
 * Whatever the result, call picture_close. */
const char *picture_open(picture *p, world_style style, scree_aabb frame, picture_size size,
                         FILE *stream);

/* Replaces what was drawn before. */
const char *picture_draw(picture *p, scree_world *world, scree_error *error);

/* Writes a PNG, if there is a stream. */
const char *picture_close(picture *p);

/* All three, for a PNG that is 2,000 pixels wide. */
const char *picture_write(scree_world *world, world_style style, FILE *stream, scree_error *error);

/* Fits `frame` in the picture, with a margin. */
void picture_aim(picture *p, scree_aabb frame);
