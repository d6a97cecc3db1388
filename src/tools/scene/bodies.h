/* The bodies of a scene file, with their shapes. */
#pragma once

#include "scene/records.h"

scree_status read_body(scene *s, const json_node *object, const key_path *at, scree_error *error);

/* [index, index], of bodies that the scene already has. If it `allows_world`, the first may be
 * null, which gives SCENE_WORLD. */
scree_status read_body_pair(const scene *s, const json_node *pair, const key_path *at,
                            bool allows_world, uint32_t *a, uint32_t *b, scree_error *error);
