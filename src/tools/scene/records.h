/* JSON objects, read and written by a table of fields. */
#pragma once

#include "scene/error.h"
#include "scene/fields.h"

#include <jansson.h>

/* Refuses a key that is not in the table, and leaves alone a field that is not in the object. */
scree_status read_record(const field *fields, json_t *object, const key_path *at, void *record,
                         scree_error *error);

/* Writes `before`, the key and value, and `after`, for each field that is not at its default. */
void write_record(FILE *out, const field *fields, const void *record, const void *defaults,
                  const char *before, const char *after);
