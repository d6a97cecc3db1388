#include "builder.h"

#include <stdlib.h>

enum { MAX_PARTS = 16, MAX_EVENTS = 256 };

scree_error error;

void require(scree_status status)
{
    if (status != SCREE_OK) {
        fprintf(stderr, "make_fixtures: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

scree_world_def default_settings(void)
{
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    return def;
}

builder start_world(scree_world_def def, float dt)
{
    builder b = {.dt = dt, .notes = json_object()};
    require(scree_world_create(&def, &b.world, &error));
    return b;
}

static json_t *list_named(builder *b, const char *name)
{
    if (!json_object_get(b->notes, name))
        json_object_set_new(b->notes, name, json_array());
    return json_object_get(b->notes, name);
}

void note(builder *b, const char *list, uint64_t id)
{
    json_array_append_new(list_named(b, list), bits_to_json(id));
}

/* Adds `item` to the list if it is not there, and removes it if it is. */
static void toggle(builder *b, const char *name, json_t *item)
{
    json_t *list = list_named(b, name);
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (json_equal(json_array_get(list, i), item)) {
            json_array_remove(list, i);
            json_decref(item);
            return;
        }
    }
    json_array_append_new(list, item);
}

void run(builder *b, int steps)
{
    static scree_contact_event contacts[MAX_EVENTS];
    static scree_sensor_event visits[MAX_EVENTS];
    for (int step = 0; step < steps; step++) {
        require(scree_world_step(b->world, b->dt, &error));
        uint32_t contact_count =
            scree_world_get_contact_events(b->world, contacts, sizeof *contacts, MAX_EVENTS);
        uint32_t visit_count =
            scree_world_get_sensor_events(b->world, visits, sizeof *visits, MAX_EVENTS);
        if (contact_count > MAX_EVENTS || visit_count > MAX_EVENTS)
            abort();
        for (uint32_t i = 0; i < contact_count; i++)
            toggle(b, "touching", parties_to_json(contacts[i].a, contacts[i].b));
        for (uint32_t i = 0; i < visit_count; i++)
            toggle(b, "overlapping", parties_to_json(visits[i].sensor, visits[i].visitor));
    }
}

scree_geometry_def box(float width, float height)
{
    return (scree_geometry_def){.type = SCREE_GEOMETRY_BOX, .width = width, .height = height};
}

scree_geometry_def circle(float radius)
{
    return (scree_geometry_def){.type = SCREE_GEOMETRY_CIRCLE, .radius = radius};
}

scree_shape_def shape_of(builder *b, scree_geometry_def outline)
{
    scree_shape_def shape;
    scree_shape_def_init(&shape, sizeof shape);
    outline.size = sizeof outline;
    require(scree_geometry_create(b->world, &outline, &shape.geometry, &error));
    note(b, "geometries", shape.geometry.id);
    return shape;
}

scree_body_def body_at(scree_body_type type, float x, float y)
{
    scree_body_def def;
    scree_body_def_init(&def, sizeof def);
    def.type = type;
    def.position = (scree_vec2){x, y};
    return def;
}

scree_joint_def joint_between(scree_joint_type type, scree_body a, scree_body b)
{
    scree_joint_def def;
    scree_joint_def_init(&def, sizeof def);
    def.type = type;
    def.body_a = a;
    def.body_b = b;
    return def;
}

scree_body add_body(builder *b, scree_body_def def, scree_shape_def shape)
{
    def.shapes = &shape;
    def.shape_count = 1;
    scree_body body;
    require(scree_body_create(b->world, &def, &body, &error));
    return body;
}

scree_shape add_shape(builder *b, scree_body body, scree_shape_def shape)
{
    scree_shape made;
    require(scree_shape_create(b->world, body, &shape, &made, &error));
    return made;
}

scree_joint add_joint(builder *b, scree_joint_def def)
{
    scree_joint joint;
    require(scree_joint_create(b->world, &def, &joint, &error));
    return joint;
}

void destroy_body(builder *b, scree_body body)
{
    scree_shape shapes[MAX_PARTS];
    scree_joint joints[MAX_PARTS];
    uint32_t count;
    require(scree_body_get_shapes(b->world, body, shapes, MAX_PARTS, &count, &error));
    for (uint32_t i = 0; i < count && i < MAX_PARTS; i++)
        note(b, "stale_shapes", shapes[i].id);
    require(scree_body_get_joints(b->world, body, joints, MAX_PARTS, &count, &error));
    for (uint32_t i = 0; i < count && i < MAX_PARTS; i++)
        note(b, "stale_joints", joints[i].id);
    require(scree_body_destroy(b->world, body, &error));
    note(b, "stale_bodies", body.id);
}

void destroy_shape(builder *b, scree_shape shape)
{
    require(scree_shape_destroy(b->world, shape, &error));
    note(b, "stale_shapes", shape.id);
}

void destroy_joint(builder *b, scree_joint joint)
{
    require(scree_joint_destroy(b->world, joint, &error));
    note(b, "stale_joints", joint.id);
}

void release_geometry(builder *b, scree_geometry geometry)
{
    require(scree_geometry_release(b->world, geometry, &error));
    toggle(b, "geometries", bits_to_json(geometry.id));
    note(b, "stale_geometries", geometry.id);
}

void leave_free_slots(builder *b)
{
    enum { MOST = 3 };
    /* Twelve sides make several pieces, each with a hull. */
    const scree_geometry_def outline = {.type = SCREE_GEOMETRY_REGULAR, .sides = 12, .radius = 1};
    for (int count = MOST; count > 0; count--) {
        scree_shape_def shapes[MOST];
        scree_body bodies[MOST];
        for (int i = 0; i < count; i++) {
            shapes[i] = shape_of(b, outline);
            bodies[i] = add_body(b, body_at(SCREE_BODY_DYNAMIC, 0, -100), shapes[i]);
            add_joint(b, joint_between(SCREE_JOINT_REVOLUTE, (scree_body){0}, bodies[i]));
        }
        for (int i = 0; i < count; i++) {
            destroy_body(b, bodies[(i + 1) % count]);
            release_geometry(b, shapes[i].geometry);
        }
    }
}
