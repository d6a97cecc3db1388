#include "viewer/spawn.h"

/* In points. */
static const float SPAWNED_RADIUS = 7, BULLET_RADIUS = 7, BULLET_SPEED = 2000;

static const float BULLET_DENSITY = 50;

enum { SPAWNED_SIDE = 5 };

/* Adds a circle, or a regular polygon if it has sides. */
static scree_status add_body(scree_world *world, scree_body_def body, uint32_t sides, float radius,
                             float density, scree_error *error)
{
    scree_geometry_def outline;
    scree_geometry_def_init(&outline, sizeof outline);
    outline.radius = radius;
    if (sides >= 3) {
        outline.type = SCREE_GEOMETRY_REGULAR;
        outline.sides = sides;
    }
    scree_shape_def shape;
    scree_shape_def_init(&shape, sizeof shape);
    shape.density = density;
    scree_status status = scree_geometry_create(world, &outline, &shape.geometry, error);
    if (status != SCREE_OK)
        return status;
    body.shapes = &shape;
    body.shape_count = 1;
    scree_body made;
    status = scree_body_create(world, &body, &made, error);
    (void)scree_geometries_release(world, &shape.geometry, 0, 1, NULL);
    return status;
}

scree_status spawn_bodies(scree_world *world, const camera *c, vec2 at, scree_error *error)
{
    scree_body_def body;
    scree_body_def_init(&body, sizeof body);
    float radius = SPAWNED_RADIUS / c->scale;
    scree_status status = SCREE_OK;
    for (int i = 0; i < SPAWNED_SIDE * SPAWNED_SIDE && status == SCREE_OK; i++) {
        int column = i % SPAWNED_SIDE - SPAWNED_SIDE / 2, row = i / SPAWNED_SIDE - SPAWNED_SIDE / 2;
        body.position = vec2_add(at, vec2_scale((vec2){(float)column, (float)row}, 2.1F * radius));
        body.angle = (float)i;
        status = add_body(world, body, 2 + (uint32_t)i % 6, radius, 1, error);
    }
    return status;
}

scree_status fire_bullet(scree_world *world, const camera *c, vec2 target, float pace,
                         scree_error *error)
{
    scree_body_def body;
    scree_body_def_init(&body, sizeof body);
    body.flags = SCREE_BODY_BULLET;
    body.position = camera_unproject(c, vec2_scale(c->size, 0.12F));
    vec2 aim = vec2_sub(target, body.position);
    float speed = BULLET_SPEED / c->scale / pace;
    float seconds = larger(vec2_length(aim) / speed, 0.001F * pace);
    /* Aimed high by as much as it will fall. */
    scree_world_def def;
    scree_world_get_def(world, &def, sizeof def);
    body.velocity = vec2_sub(vec2_scale(aim, 1 / seconds),
                             vec2_scale(def.gravity, def.units_per_meter * seconds / 2));
    return add_body(world, body, 0, BULLET_RADIUS / c->scale, BULLET_DENSITY, error);
}
