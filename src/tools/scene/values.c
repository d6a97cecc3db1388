#include "scene/values.h"

#include <float.h>
#include <math.h>

scree_status expected(const char *what, json_t *value, const key_path *at, scree_error *error)
{
    static const char *const kinds[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list",  [JSON_STRING] = "a string",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null",
    };
    if (json_is_string(value))
        return INVALID(error, at, " is \"%.40s\"; it must be %s", json_string_value(value), what);
    if (json_is_number(value))
        return INVALID(error, at, " is %.10g; it must be %s", json_number_value(value), what);
    if (json_is_array(value))
        return INVALID(error, at, " is a list of %zu; it must be %s", json_array_size(value), what);
    return INVALID(error, at, " is %s; it must be %s", kinds[json_typeof(value)], what);
}

scree_status read_number(json_t *value, const key_path *at, float *out, scree_error *error)
{
    if (!json_is_number(value))
        return expected("a number", value, at, error);
    if (fabs(json_number_value(value)) > (double)FLT_MAX)
        return expected("within the range of a float", value, at, error);
    *out = (float)json_number_value(value);
    return SCREE_OK;
}

scree_status read_vector(json_t *value, const key_path *at, scree_vec2 *out, scree_error *error)
{
    if (json_array_size(value) != 2)
        return expected("[x, y]", value, at, error);
    scree_status status = read_number(json_array_get(value, 0), AT_INDEX(at, 0), &out->x, error);
    if (status != SCREE_OK)
        return status;
    return read_number(json_array_get(value, 1), AT_INDEX(at, 1), &out->y, error);
}
