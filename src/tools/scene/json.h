/* From the bytes of a scene file to a JSON tree. */
#pragma once

#include <jansson.h>
#include <scree/base.h>

/* A syntax error names its line and column. An integer past jansson's signed 64 bits, as a filter
 * may be, arrives as a string of its digits. */
scree_status scene_parse_json(const char *text, size_t length, json_t **root, scree_error *error);
