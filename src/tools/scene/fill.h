/* The fills of a scene file. */
#pragma once

#include "scene/records.h"

/* Adds the copies after the scene's own bodies, and sets its size. */
scree_status read_fills(scene *s, const json_node *list, const key_path *at,
                        const scene_choices *choices, scree_error *error);
