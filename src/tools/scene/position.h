/* Points of the world, which a scene holds in double precision. */
#pragma once

#include "scene/scene.h"
#include "scene/values.h"

#include <stdio.h>

/* A scene keeps a point as a vector, which is all that most of its users need, and an offset. The
 * vector stands for the shortest decimals that round to it. So 0.1F means 0.1, whether it was set
 * in code or read from a file, and is written as that. */
scree_precise_point position_joined(scree_vec2 vector, scree_precise_point offset);

/* The reverse. The point must be within the range of a float. */
void position_split(scree_precise_point point, scree_vec2 *vector, scree_precise_point *offset);

/* Turns the two into those of a definition, which the library adds as they are. */
void position_for_world(const scene_settings *settings, scree_vec2 *vector,
                        scree_precise_point *offset);

scree_status read_position(const json_node *value, const key_path *at, scree_vec2 *vector,
                           scree_precise_point *offset, scree_error *error);
void write_position(FILE *out, scree_precise_point point);
