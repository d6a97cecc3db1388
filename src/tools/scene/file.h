/* The bytes of an input file. */
#pragma once

#include <scree/base.h>

/* Reads a file, or standard input for "-", onto `*text` and `*length`, which start as null and 0.
 * The caller frees the text, whatever the result. */
scree_status scene_read_file(const char *path, char **text, size_t *length, scree_error *error);
