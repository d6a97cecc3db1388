/* A picture of an outline and its convex pieces. */
#pragma once

#include "scene/outline_file.h"

#include <stdio.h>

/* Returns null, or a static text that says what failed. */
const char *decomposition_write_svg(const outline_file *file, FILE *stream);
