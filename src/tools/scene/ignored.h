/* The pairs of bodies that a scene has ignore each other. */
#pragma once

#include "scene/records.h"

/* The scene already has its bodies. */
scree_status read_ignored_pair(scene *s, const json_node *object, const key_path *at,
                               scree_error *error);
void write_ignored_pair(FILE *out, const scene_ignored_pair *pair);

/* Tells the scene's world of them all. */
scree_status set_ignored_pairs(const scene *s, const scene_instance *made, scree_error *error);
