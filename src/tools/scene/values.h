/* Reading single JSON values, and saying what is wrong with them. */
#pragma once

#include "scene/error.h"

#include <jansson.h>

/* Fails with "PLACE is VALUE; it must be WHAT". */
scree_status expected(const char *what, json_t *value, const key_path *at, scree_error *error);

scree_status read_number(json_t *value, const key_path *at, float *out, scree_error *error);
scree_status read_vector(json_t *value, const key_path *at, scree_vec2 *out, scree_error *error);
