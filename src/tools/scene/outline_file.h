/* An outline file, cut into convex pieces. */
#pragma once

#include <scree/outline.h>

typedef struct outline_file {
    /* What the coordinates below are measured from. It is zero unless the outline is so far out
     * that floats would blur it. */
    double origin[2];
    scree_geometry_def rings; /* only the points and the holes */
    uint32_t point_count;     /* of all the rings */
    scree_convex *pieces;
    scree_outline_info info;
} outline_file;

/* `path` may be "-" for standard input. Whatever the result, call outline_file_free. */
scree_status outline_file_load(outline_file *out, const char *path, scree_error *error);
void outline_file_free(outline_file *file);
