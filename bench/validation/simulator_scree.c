#include "simulator.h"
#include "support.h"

#include <stdlib.h>

typedef struct scree_simulation {
    scree_world *world;
    scree_body bodies[];
} scree_simulation;

static void require(scree_status status, const scree_error *error)
{
    if (status != SCREE_OK)
        die(EXIT_FAILURE, "%s", error->message);
}

static scree_body add_solid(scree_world *world, const solid *from)
{
    scree_error error;
    scree_shape_def shape;
    scree_shape_def_init(&shape, sizeof shape);
    shape.friction = from->friction;
    shape.restitution = from->restitution;
    if (from->radius > 0)
        require(scree_geometry_create_circle(world, from->radius, &shape.geometry, &error), &error);
    else
        require(
            scree_geometry_create_box(world, from->size.x, from->size.y, &shape.geometry, &error),
            &error);

    scree_body_def def;
    scree_body_def_init(&def, sizeof def);
    def.type = from->fixed ? SCREE_BODY_STATIC : SCREE_BODY_DYNAMIC;
    def.position = from->position;
    def.angle = from->angle;
    def.velocity = from->velocity;
    def.shapes = &shape;
    def.shape_count = 1;
    scree_body body;
    require(scree_body_create(world, &def, &body, &error), &error);
    return body;
}

static void add_tether(scree_world *world, scree_body body, tether from)
{
    scree_joint_def def;
    scree_joint_def_init(&def, sizeof def);
    def.type = SCREE_JOINT_DISTANCE;
    def.body_b = body;
    def.linear.rest = from.length;
    def.linear.hertz = from.hertz;
    def.linear.damping_ratio = from.damping_ratio;
    scree_error error;
    scree_joint joint;
    require(scree_joint_create(world, &def, &joint, &error), &error);
}

static void *create(const setup *from)
{
    scree_simulation *s = allocate(1, sizeof *s + from->count * sizeof *s->bodies);
    scree_error error;
    require(scree_world_create(&from->world, &s->world, &error), &error);
    for (uint32_t i = 0; i < from->count; i++)
        s->bodies[i] = add_solid(s->world, &from->solids[i]);
    if (from->tether.length > 0)
        add_tether(s->world, s->bodies[0], from->tether);
    return s;
}

static void step(void *simulation, float dt)
{
    scree_simulation *s = simulation;
    scree_error error;
    require(scree_world_step(s->world, dt, &error), &error);
}

static reading read_solid(const void *simulation, uint32_t index)
{
    const scree_simulation *s = simulation;
    scree_error error;
    scree_body_state state;
    require(scree_body_get_state(s->world, s->bodies[index], &state, sizeof state, &error), &error);
    scree_pose p = state.pose;
    scree_velocity v = state.velocity;
    return (reading){(double)p.position.x, (double)p.position.y, (double)p.angle,
                     (double)v.linear.x,   (double)v.linear.y,   (double)v.angular};
}

static void destroy(void *simulation)
{
    scree_simulation *s = simulation;
    scree_world_destroy(s->world);
    free(s);
}

const simulator scree_simulator = {"scree", create, step, read_solid, destroy};
