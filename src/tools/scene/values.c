#include "scene/values.h"

#include <math.h>

const char *kind_name(const json_node *value)
{
    static const char *const names[] = {
        [IS_NULL] = "null",         [IS_FALSE] = "false",       [IS_TRUE] = "true",
        [IS_UNSIGNED] = "a number", [IS_NEGATIVE] = "a number", [IS_REAL] = "a number",
        [IS_STRING] = "a string",   [IS_LIST] = "a list",       [IS_OBJECT] = "an object",
    };
    return value ? names[value->kind] : "missing";
}

scree_status repeated_key(const key_path *at, scree_error *error)
{
    return INVALID(error, at, " is a duplicate key; give it once");
}

scree_status expected(const char *what, const json_node *value, const key_path *at,
                      scree_error *error)
{
    if (json_is(value, IS_STRING))
        return INVALID(error, at, " is \"%.40s\"; it must be %s", json_text(value), what);
    if (json_is_numeric(value))
        return INVALID(error, at, " is %.10g; it must be %s", json_number(value), what);
    if (json_is(value, IS_LIST))
        return INVALID(error, at, " is a list of %zu; it must be %s", json_length(value), what);
    return INVALID(error, at, " is %s; it must be %s", kind_name(value), what);
}

scree_status read_number(const json_node *value, const key_path *at, float *out, scree_error *error)
{
    if (!json_is_numeric(value))
        return expected("a number", value, at, error);
    /* The decimals of the largest float are a little above it, and round down. */
    if (isinf((float)json_number(value)))
        return expected("within the range of a float", value, at, error);
    *out = (float)json_number(value);
    return SCREE_OK;
}

scree_status read_vector(const json_node *value, const key_path *at, scree_vec2 *out,
                         scree_error *error)
{
    if (json_length(value) != 2)
        return expected("[x, y]", value, at, error);
    scree_status status = read_number(json_element(value, 0), AT_INDEX(at, 0), &out->x, error);
    if (status != SCREE_OK)
        return status;
    return read_number(json_element(value, 1), AT_INDEX(at, 1), &out->y, error);
}

scree_status read_point(const json_node *value, const key_path *at, scree_precise_point *out,
                        scree_error *error)
{
    *out = (scree_precise_point){json_number(json_element(value, 0)),
                                 json_number(json_element(value, 1))};
    return read_vector(value, at, &(scree_vec2){0}, error);
}
