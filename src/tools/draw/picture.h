/* A picture of a whole world: a file, or a frame of a film. */
#pragma once

#include "draw/image.h"
#include "draw/renderer.h"

/* A camera that shows `frame` with a margin. Its size is even, and at most `largest`. */
camera picture_camera(scree_aabb frame, vec2 largest);

/* Covers the whole image. */
scree_status picture_draw(image *im, world_renderer *renderer, scree_world *world,
                          const camera *camera, scree_error *error);

/* Writes a PNG that is 2,000 pixels wide. Returns null, or a text that says what failed, which is
 * static or lies in `error`. */
const char *picture_write(scree_world *world, world_style style, FILE *stream, scree_error *error);
