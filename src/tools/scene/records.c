#include "scene/records.h"

#include "scene/position.h"
#include "scene/values.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static scree_status read_bounded(const field *f, const json_node *value, const key_path *at,
                                 void *out, scree_error *error)
{
    double number = json_number(value);
    bool whole = f->kind != FIELD_NUMBER;
    if (!json_is_numeric(value) || number < f->min || number > f->max ||
        (whole && number != floor(number))) {
        char range[80];
        (void)snprintf(range, sizeof range, "a %snumber from %.10g to %.10g", whole ? "whole " : "",
                       f->min, f->max);
        return expected(range, value, at, error);
    }
    if (f->kind == FIELD_COUNT)
        *(uint32_t *)out = (uint32_t)number;
    else if (f->kind == FIELD_INTEGER)
        *(int32_t *)out = (int32_t)number;
    else
        *(float *)out = (float)number;
    return SCREE_OK;
}

static scree_status read_filter(const json_node *value, const key_path *at, uint64_t *out,
                                scree_error *error)
{
    if (json_is(value, IS_UNSIGNED) || json_is(value, IS_NEGATIVE)) {
        *out = value->integer;
        return SCREE_OK;
    }
    double number = json_number(value);
    if (json_is(value, IS_REAL) && fabs(number) < 0x1p53 && number == floor(number)) {
        *out = (uint64_t)(int64_t)number;
        return SCREE_OK;
    }
    const char *text = json_text(value);
    if (text && isdigit((unsigned char)text[0])) {
        char *end;
        errno = 0;
        *out = strtoull(text, &end, tolower((unsigned char)text[1]) == 'x' ? 16 : 10);
        if (!errno && !*end)
            return SCREE_OK;
    }
    return expected("a 64-bit integer, or a string such as \"0xff00\"", value, at, error);
}

static scree_status read_choice(const field *f, const json_node *value, const key_path *at,
                                int32_t *out, scree_error *error)
{
    for (int32_t i = 0; json_is(value, IS_STRING) && f->name_of(i); i++) {
        if (strcmp(json_text(value), f->name_of(i)) == 0) {
            *out = i;
            return SCREE_OK;
        }
    }
    char names[128] = "";
    for (int32_t i = 0; f->name_of(i); i++) {
        const char *separator = f->name_of(i + 1) ? ", " : " or ";
        size_t used = strlen(names);
        (void)snprintf(names + used, sizeof names - used, "%s\"%s\"", i ? separator : "",
                       f->name_of(i));
    }
    return expected(names, value, at, error);
}

scree_status read_field(const field *f, const json_node *value, const key_path *at, void *record,
                        scree_error *error)
{
    void *out = (char *)record + f->offset;
    switch (f->kind) {
    case FIELD_NUMBER:
    case FIELD_COUNT:
    case FIELD_INTEGER:
        return f->min < f->max ? read_bounded(f, value, at, out, error)
                               : read_number(value, at, out, error);
    case FIELD_VECTOR:
        return read_vector(value, at, out, error);
    case FIELD_POSITION: {
        scree_body_def *def = out;
        return read_position(value, at, &def->position, &def->offset, error);
    }
    case FIELD_FILTER:
        return read_filter(value, at, out, error);
    case FIELD_CHOICE:
        return read_choice(f, value, at, out, error);
    case FIELD_BOOLEAN:
    case FIELD_FLAG:
        if (!json_is(value, IS_TRUE) && !json_is(value, IS_FALSE))
            return expected("true or false", value, at, error);
        if (f->kind == FIELD_BOOLEAN)
            *(bool *)out = json_is(value, IS_TRUE);
        else if (json_is(value, IS_TRUE))
            *(uint32_t *)out |= f->flag;
        break;
    case FIELD_STRUCTURE:
        break;
    }
    return SCREE_OK;
}

scree_status unknown_key(const field *fields, const char *key, const key_path *at,
                         scree_error *error)
{
    return INVALID(error, at, "%s%.60s is not a known key; the nearest is \"%s\"", at ? "." : "",
                   *key ? key : "\"\"", field_nearest(fields, key)->name);
}

scree_status find_values(const field *fields, const json_node *object, const key_path *at,
                         const json_node *values[MAX_FIELDS], scree_error *error)
{
    if (!json_is(object, IS_OBJECT))
        return expected("an object", object, at, error);
    for (const json_node *key = json_first_key(object); key; key = json_next_key(object, key)) {
        const field *f = field_named(fields, json_text(key));
        if (!f)
            return unknown_key(fields, json_text(key), at, error);
        if (values[f - fields])
            return repeated_key(AT_KEY(at, f->name), error);
        values[f - fields] = json_next(object, key);
    }
    return SCREE_OK;
}

scree_status read_values(const field *fields, const json_node *const values[MAX_FIELDS],
                         const key_path *at, void *record, scree_error *error)
{
    scree_status status = SCREE_OK;
    for (size_t i = 0; fields[i].name && status == SCREE_OK; i++)
        if (values[i])
            status = read_field(&fields[i], values[i], AT_KEY(at, fields[i].name), record, error);
    return status;
}

scree_status read_record(const field *fields, const json_node *object, const key_path *at,
                         void *record, scree_error *error)
{
    const json_node *values[MAX_FIELDS] = {0};
    scree_status status = find_values(fields, object, at, values, error);
    return status == SCREE_OK ? read_values(fields, values, at, record, error) : status;
}

scree_status read_list(scene *s, const json_node *list, const key_path *at,
                       element_reader *read_element, scree_error *error)
{
    if (list && !json_is(list, IS_LIST))
        return expected("a list", list, at, error);
    scree_status status = SCREE_OK;
    size_t index = 0;
    for (const json_node *e = json_first(list); e && status == SCREE_OK; e = json_next(list, e))
        status = read_element(s, e, AT_INDEX(at, index++), error);
    return s->out_of_memory ? NO_MEMORY(error) : status;
}
