/* The bodies of a scene file, with their shapes. */
#pragma once

#include "scene/records.h"

scree_status read_body(scene *s, const json_node *object, const key_path *at, scree_error *error);
