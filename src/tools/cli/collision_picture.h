/* The picture of a collision test: the axis of least overlap, large, and then every axis, small. */
#pragma once

#include "cli/collision_test.h"
#include "draw/image.h"

/* Returns null, or a static text that says what failed. */
const char *collision_picture_write(const collision_test *test, image_format format, FILE *stream);
