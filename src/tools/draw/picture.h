/* A picture of a whole world, as a file. */
#pragma once

#include "draw/style.h"

/* Writes a PNG that is 2,000 pixels wide. Returns null, or a text that says what failed, which is
 * static or lies in `error`. */
const char *picture_write(scree_world *world, world_style style, FILE *stream, scree_error *error);
