#include "scene/bodies.h"

#include "scene/rings.h"
#include "scene/values.h"

#include <math.h>

static const double NO_SHIFT[2] = {0, 0};

static scree_status read_outline(const json_node *value, const key_path *at,
                                 scree_geometry_def *geometry, scree_error *error)
{
    const outline_form *form = &outline_forms[geometry->type];
    bool is_open = geometry->type == SCREE_GEOMETRY_CHAIN && !geometry->flags;
    if (form->number_count == 0)
        return read_points(value, at, is_open ? 2 : 3, NO_SHIFT, geometry, error);
    if (form->number_count == 1)
        return read_field(form->numbers, value, at, geometry, error);
    if (json_length(value) != form->number_count)
        return expected(form->layout, value, at, error);
    scree_status status = SCREE_OK;
    for (size_t i = 0; i < form->number_count && status == SCREE_OK; i++)
        status =
            read_field(&form->numbers[i], json_element(value, i), AT_INDEX(at, i), geometry, error);
    return status;
}

static scree_status read_shape(scene *s, const json_node *object, const key_path *at,
                               scree_error *error)
{
    scene_shape shape = scene_default_shape();
    scree_status status = read_record(shape_fields, object, at, &shape, error);
    if (status != SCREE_OK)
        return status;
    if (json_member(object, "static_friction") && shape.def.static_friction < shape.def.friction)
        return INVALID(error, at, ".static_friction is %g; it must be at least friction, %g",
                       (double)shape.def.static_friction, (double)shape.def.friction);

    const char *key = NULL;
    for (scree_geometry_type type = 0; outline_forms[type].key; type++) {
        if (!json_member(object, outline_forms[type].key))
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
    const json_node *holes = json_member(object, "holes");
    if (json_length(holes) && shape.geometry.type != SCREE_GEOMETRY_POLYGON)
        return INVALID(error, at, ".holes are for a polygon, and this is a %s", key);

    status = read_outline(json_member(object, key), AT_KEY(at, key), &shape.geometry, error);
    if (status == SCREE_OK)
        status = read_holes(holes, AT_KEY(at, "holes"), NO_SHIFT, &shape.geometry, error);
    if (status == SCREE_OK)
        scene_add_shape(s, shape);
    else
        scene_free_points(&shape.geometry);
    return status;
}

scree_status read_body(scene *s, const json_node *object, const key_path *at, scree_error *error)
{
    scene_body body = scene_default_body();
    scree_status status = read_record(body_fields, object, at, &body, error);
    if (status != SCREE_OK)
        return status;
    scene_add_body(s, body);
    return read_list(s, json_member(object, "shapes"), AT_KEY(at, "shapes"), read_shape, error);
}

static scree_status read_index(const scene *s, const json_node *value, const key_path *at,
                               uint32_t *out, scree_error *error)
{
    double index = json_number(value);
    if (json_is_numeric(value) && index >= 0 && index < s->body_count && index == floor(index)) {
        *out = (uint32_t)index;
        return SCREE_OK;
    }
    char range[64];
    (void)snprintf(range, sizeof range, "the index, from 0, of one of the %u bodies",
                   s->body_count);
    return expected(range, value, at, error);
}

scree_status read_body_pair(const scene *s, const json_node *pair, const key_path *at,
                            bool allows_world, uint32_t *a, uint32_t *b, scree_error *error)
{
    if (json_length(pair) != 2)
        return expected("[index, index]", pair, at, error);
    scree_status status = SCREE_OK;
    if (allows_world && json_is(json_element(pair, 0), IS_NULL))
        *a = SCENE_WORLD;
    else
        status = read_index(s, json_element(pair, 0), AT_INDEX(at, 0), a, error);
    return status == SCREE_OK ? read_index(s, json_element(pair, 1), AT_INDEX(at, 1), b, error)
                              : status;
}
