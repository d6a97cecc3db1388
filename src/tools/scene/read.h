/* Loading a scene in two stages, for a caller that makes many scenes of one file. */
#pragma once

#include "scene/json.h"
#include "scene/scene.h"

/* The file that scene_load would read, or null for a built-in scene. The caller frees it. */
scree_status scene_read_source(const char *source, json_node **root, scree_error *error);

/* `choices` may not be null. After a failure there is nothing to free. */
scree_status scene_from_json(scene *out, const json_node *root, const scene_choices *choices,
                             scree_error *error);
