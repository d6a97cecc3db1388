/* Reading single JSON values, and saying what is wrong with them. */
#pragma once

#include "scene/error.h"
#include "scene/json.h"

/* Such as "a list". A null value is "missing". */
const char *kind_name(const json_node *value);
scree_status repeated_key(const key_path *at, scree_error *error);

/* Fails with "PLACE is VALUE; it must be WHAT". */
scree_status expected(const char *what, const json_node *value, const key_path *at,
                      scree_error *error);

scree_status read_number(const json_node *value, const key_path *at, float *out,
                         scree_error *error);
scree_status read_vector(const json_node *value, const key_path *at, scree_vec2 *out,
                         scree_error *error);
/* A vector with all the digits of a double. */
scree_status read_point(const json_node *value, const key_path *at, scree_precise_point *out,
                        scree_error *error);
