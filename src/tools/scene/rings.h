/* Lists of points in JSON, as scene files and outline files both have them. */
#pragma once

#include "scene/error.h"
#include "scene/json.h"

#include <scree/geometry.h>

/* Reads `fewest` or more points, measured from `origin`. Whatever the result, call
 * scene_free_points. */
scree_status read_points(const json_node *list, const key_path *at, size_t fewest,
                         const double origin[2], scree_geometry_def *geometry, scree_error *error);

/* The same for a list of holes, which may be missing. */
scree_status read_holes(const json_node *list, const key_path *at, const double origin[2],
                        scree_geometry_def *geometry, scree_error *error);

/* Restates what the library said of "points" or "holes", given where the file has them. */
scree_status restate_points_error(const char *text, scree_status status, const key_path *shape,
                                  const char *key, scree_error *error);
