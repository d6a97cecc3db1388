/* From a JSON tree to a scene. This checks the structure; the library checks the physics when the
 * scene is put in a world. */
#include "scene/joints.h"
#include "scene/json.h"
#include "scene/position.h"
#include "scene/rings.h"
#include "scene/values.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static scree_status read_bounded(const field *f, json_t *value, const key_path *at, void *out,
                                 scree_error *error)
{
    double number = json_number_value(value);
    bool whole = f->kind == FIELD_COUNT;
    if (!json_is_number(value) || number < f->min || number > f->max ||
        (whole && number != floor(number))) {
        char range[80];
        (void)snprintf(range, sizeof range, "a %snumber from %.10g to %.10g", whole ? "whole " : "",
                       f->min, f->max);
        return expected(range, value, at, error);
    }
    if (whole)
        *(uint32_t *)out = (uint32_t)number;
    else
        *(float *)out = (float)number;
    return SCREE_OK;
}

static scree_status read_filter(json_t *value, const key_path *at, uint64_t *out,
                                scree_error *error)
{
    if (json_is_integer(value)) {
        *out = (uint64_t)json_integer_value(value);
        return SCREE_OK;
    }
    double number = json_real_value(value);
    if (json_is_real(value) && fabs(number) < 0x1p53 && number == floor(number)) {
        *out = (uint64_t)(int64_t)number;
        return SCREE_OK;
    }
    const char *text = json_string_value(value);
    if (text && isdigit((unsigned char)text[0])) {
        char *end;
        errno = 0;
        *out = strtoull(text, &end, tolower((unsigned char)text[1]) == 'x' ? 16 : 10);
        if (!errno && !*end)
            return SCREE_OK;
    }
    return expected("a 64-bit integer, or a string such as \"0xff00\"", value, at, error);
}

static scree_status read_body_type(json_t *value, const key_path *at, scree_body_type *out,
                                   scree_error *error)
{
    for (scree_body_type type = 0; json_is_string(value) && body_type_names[type]; type++) {
        if (strcmp(json_string_value(value), body_type_names[type]) == 0) {
            *out = type;
            return SCREE_OK;
        }
    }
    return expected("\"dynamic\", \"static\" or \"kinematic\"", value, at, error);
}

static scree_status read_field(const field *f, json_t *value, const key_path *at, void *record,
                               scree_error *error)
{
    void *out = (char *)record + f->offset;
    switch (f->kind) {
    case FIELD_NUMBER:
    case FIELD_COUNT:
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
    case FIELD_BODY_TYPE:
        return read_body_type(value, at, out, error);
    case FIELD_BOOLEAN:
    case FIELD_FLAG:
        if (!json_is_boolean(value))
            return expected("true or false", value, at, error);
        if (f->kind == FIELD_BOOLEAN)
            *(bool *)out = json_is_true(value);
        else if (json_is_true(value))
            *(uint32_t *)out |= f->flag;
        break;
    case FIELD_STRUCTURE:
        break;
    }
    return SCREE_OK;
}

scree_status read_record(const field *fields, json_t *object, const key_path *at, void *record,
                         scree_error *error)
{
    if (!json_is_object(object))
        return expected("an object", object, at, error);
    for (void *it = json_object_iter(object); it; it = json_object_iter_next(object, it)) {
        const char *key = json_object_iter_key(it);
        const field *f = field_named(fields, key);
        if (!f)
            return INVALID(error, at, "%s%.60s is not a known key; the nearest is \"%s\"",
                           at ? "." : "", *key ? key : "\"\"", field_nearest(fields, key)->name);
        scree_status status =
            read_field(f, json_object_iter_value(it), AT_KEY(at, key), record, error);
        if (status != SCREE_OK)
            return status;
    }
    return SCREE_OK;
}

static const double NO_SHIFT[2] = {0, 0};

static scree_status read_outline(json_t *value, const key_path *at, scree_geometry_def *geometry,
                                 scree_error *error)
{
    const outline_form *form = &outline_forms[geometry->type];
    bool is_open = geometry->type == SCREE_GEOMETRY_CHAIN && !geometry->flags;
    if (form->number_count == 0)
        return read_points(value, at, is_open ? 2 : 3, NO_SHIFT, geometry, error);
    if (form->number_count == 1)
        return read_field(form->numbers, value, at, geometry, error);
    if (json_array_size(value) != form->number_count)
        return expected(form->layout, value, at, error);
    scree_status status = SCREE_OK;
    for (size_t i = 0; i < form->number_count && status == SCREE_OK; i++)
        status = read_field(&form->numbers[i], json_array_get(value, i), AT_INDEX(at, i), geometry,
                            error);
    return status;
}

static scree_status read_shape(scene *s, json_t *object, const key_path *at, scree_error *error)
{
    scene_shape shape = scene_default_shape();
    scree_status status = read_record(shape_fields, object, at, &shape, error);
    if (status != SCREE_OK)
        return status;
    if (json_object_get(object, "static_friction") &&
        shape.def.static_friction < shape.def.friction)
        return INVALID(error, at, ".static_friction is %g; it must be at least friction, %g",
                       (double)shape.def.static_friction, (double)shape.def.friction);

    const char *key = NULL;
    for (scree_geometry_type type = 0; outline_forms[type].key; type++) {
        if (!json_object_get(object, outline_forms[type].key))
            continue;
        if (key)
            return INVALID(error, at, " has both \"%s\" and \"%s\"; make it two shapes", key,
                           outline_forms[type].key);
        key = outline_forms[type].key;
        shape.geometry.type = type;
    }
    if (!key)
        return INVALID(error, at,
                       " needs one of circle, box, capsule, regular, polygon, chain and hull");
    if (shape.geometry.flags && shape.geometry.type != SCREE_GEOMETRY_CHAIN)
        return INVALID(error, at, ".loop is for a chain, and this is a %s", key);
    json_t *holes = json_object_get(object, "holes");
    if (json_array_size(holes) && shape.geometry.type != SCREE_GEOMETRY_POLYGON)
        return INVALID(error, at, ".holes are for a polygon, and this is a %s", key);

    status = read_outline(json_object_get(object, key), AT_KEY(at, key), &shape.geometry, error);
    if (status == SCREE_OK)
        status = read_holes(holes, AT_KEY(at, "holes"), NO_SHIFT, &shape.geometry, error);
    if (status == SCREE_OK)
        scene_add_shape(s, shape);
    else
        scene_free_points(&shape.geometry);
    return status;
}

typedef scree_status element_reader(scene *s, json_t *object, const key_path *at,
                                    scree_error *error);

/* A missing list is an empty one. */
static scree_status read_list(scene *s, json_t *list, const key_path *at,
                              element_reader *read_element, scree_error *error)
{
    if (list && !json_is_array(list))
        return expected("a list", list, at, error);
    scree_status status = SCREE_OK;
    for (size_t i = 0; i < json_array_size(list) && status == SCREE_OK; i++)
        status = read_element(s, json_array_get(list, i), AT_INDEX(at, i), error);
    return status;
}

static scree_status read_body(scene *s, json_t *object, const key_path *at, scree_error *error)
{
    scene_body body = scene_default_body();
    scree_status status = read_record(body_fields, object, at, &body, error);
    if (status != SCREE_OK)
        return status;
    scene_add_body(s, body);
    return read_list(s, json_object_get(object, "shapes"), AT_KEY(at, "shapes"), read_shape, error);
}

/* The defaults depend on the units and the body size, so the keys are read again once those are
 * known. */
static scree_status read_settings(json_t *root, scene_settings *settings, scree_error *error)
{
    scree_status status = read_record(settings_fields, root, NULL, settings, error);
    if (status != SCREE_OK)
        return status;
    float units = settings->units_per_meter;
    *settings = scene_default_settings(
        units, json_object_get(root, "body_size") ? settings->body_size : units);
    (void)read_record(settings_fields, root, NULL, settings, error);
    return scene_apply_settings(settings, &(scree_world_def){0}, error);
}

static scree_status read_scene(scene *s, json_t *root, scree_error *error)
{
    if (!json_is_object(root))
        return INVALID(error, NULL, "the file is a list; it must be an object with \"bodies\"");
    json_t *version = json_object_get(root, "scree");
    if (version && json_number_value(version) != SCENE_FILE_VERSION)
        return expected("1, the only file version that this program reads", version,
                        AT_KEY(NULL, "scree"), error);

    scree_status status = read_settings(root, &s->settings, error);
    if (status != SCREE_OK)
        return status;

    json_t *bodies = json_object_get(root, "bodies");
    if (!bodies)
        return INVALID(error, NULL, "bodies is missing; a scene needs a list of them");
    status = read_list(s, bodies, AT_KEY(NULL, "bodies"), read_body, error);
    if (status == SCREE_OK)
        status = read_list(s, json_object_get(root, "joints"), AT_KEY(NULL, "joints"), read_joint,
                           error);
    return s->out_of_memory ? NO_MEMORY(error) : status;
}

scree_status scene_parse(scene *out, const char *text, size_t length, const scene_choices *choices,
                         scree_error *error)
{
    (void)choices;
    *out = scene_empty();
    json_t *root = NULL;
    scree_status status = scene_parse_json(text, length, &root, error);
    if (status == SCREE_OK)
        status = read_scene(out, root, error);
    json_decref(root);
    if (status != SCREE_OK)
        scene_free(out);
    return status;
}
