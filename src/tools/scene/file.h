/* The bytes of an input file. A path of "-" is standard input. */
#pragma once

#include <scree/base.h>

#include <stdio.h>

/* Refuses a file whose size is known to be past the limit. `*stream` starts as null. Whatever the
 * result, call scene_close_file. */
scree_status scene_open_file(const char *path, FILE **stream, scree_error *error);
void scene_close_file(FILE *stream);
scree_status scene_file_too_large(scree_error *error);
