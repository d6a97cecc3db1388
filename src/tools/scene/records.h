/* JSON objects, read and written by a table of fields. */
#pragma once

#include "scene/error.h"
#include "scene/fields.h"
#include "scene/json.h"

/* Refuses a key that is repeated or not in the table, and leaves alone a field that is not in the
 * object. */
scree_status read_record(const field *fields, const json_node *object, const key_path *at,
                         void *record, scree_error *error);

/* Its two halves, with a value or null for each field between them. `values` starts as nulls. */
scree_status find_values(const field *fields, const json_node *object, const key_path *at,
                         const json_node *values[MAX_FIELDS], scree_error *error);
scree_status read_values(const field *fields, const json_node *const values[MAX_FIELDS],
                         const key_path *at, void *record, scree_error *error);

scree_status read_field(const field *f, const json_node *value, const key_path *at, void *record,
                        scree_error *error);
/* Fails, and suggests the nearest key. `at` is the object. */
scree_status unknown_key(const field *fields, const char *key, const key_path *at,
                         scree_error *error);

typedef scree_status element_reader(scene *s, const json_node *object, const key_path *at,
                                    scree_error *error);

/* A missing list is an empty one. */
scree_status read_list(scene *s, const json_node *list, const key_path *at,
                       element_reader *read_element, scree_error *error);

/* Writes `before`, the key and value, and `after`, for each field that is not at its default. */
void write_record(FILE *out, const field *fields, const void *record, const void *defaults,
                  const char *before, const char *after);
