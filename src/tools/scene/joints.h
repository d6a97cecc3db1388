/* The joints of a scene file. */
#pragma once

#include "scene/records.h"

/* The scene already has its bodies. */
scree_status read_joint(scene *s, const json_node *object, const key_path *at, scree_error *error);
void write_joint(FILE *out, const scene_joint *joint);

/* Whether a file gives it one "anchor" and not two "anchors". */
bool has_one_anchor(const scene_joint *joint);

/* Side 0 is a. */
scree_precise_point joint_anchor_of(const scene_joint *joint, int side);
