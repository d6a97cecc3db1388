#include "simulator.h"
#include "support.h"

#include <box2d/box2d.h>
#include <math.h>
#include <stdlib.h>

typedef struct box2d_simulation {
    b2WorldId world;
    int substeps;
    b2BodyId bodies[];
} box2d_simulation;

/* Every experiment is in metres, on one thread, and far below Box2D's cap on speed. */
static b2WorldId create_world(const scree_world_def *from)
{
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = (b2Vec2){from->gravity.x, from->gravity.y};
    def.restitutionThreshold = from->bounce_threshold;
    def.contactHertz = from->contact_hertz;
    def.contactDampingRatio = from->contact_damping_ratio;
    def.contactSpeed = from->max_push_speed;
    def.enableSleep = from->sleep;
    def.enableContinuous = from->continuous;
    return b2CreateWorld(&def);
}

static b2BodyId add_solid(b2WorldId world, const solid *from)
{
    b2BodyDef def = b2DefaultBodyDef();
    def.type = from->fixed ? b2_staticBody : b2_dynamicBody;
    def.position = (b2Pos){from->position.x, from->position.y};
    def.rotation = (b2Rot){cosf(from->angle), sinf(from->angle)};
    def.linearVelocity = (b2Vec2){from->velocity.x, from->velocity.y};
    def.allowFastRotation = true;
    b2BodyId body = b2CreateBody(world, &def);

    b2ShapeDef shape = b2DefaultShapeDef();
    shape.density = 1;
    shape.material.friction = from->friction;
    shape.material.restitution = from->restitution;
    if (from->radius > 0) {
        b2CreateCircleShape(body, &shape, &(b2Circle){{0, 0}, from->radius});
    } else {
        b2Polygon box = b2MakeBox(from->size.x / 2, from->size.y / 2);
        b2CreatePolygonShape(body, &shape, &box);
    }
    return body;
}

static void add_tether(b2WorldId world, b2BodyId body, const setup *from)
{
    b2BodyDef fixed = b2DefaultBodyDef();
    b2DistanceJointDef def = b2DefaultDistanceJointDef();
    def.base.bodyIdA = b2CreateBody(world, &fixed);
    def.base.bodyIdB = body;
    def.base.constraintHertz = from->world.joint_hertz;
    def.base.constraintDampingRatio = from->world.joint_damping_ratio;
    def.length = from->tether.length;
    def.enableSpring = from->tether.hertz > 0;
    def.hertz = from->tether.hertz;
    def.dampingRatio = from->tether.damping_ratio;
    b2CreateDistanceJoint(world, &def);
}

static void *create(const setup *from)
{
    box2d_simulation *s = allocate(1, sizeof *s + from->count * sizeof *s->bodies);
    s->world = create_world(&from->world);
    s->substeps = (int)from->world.substeps;
    for (uint32_t i = 0; i < from->count; i++)
        s->bodies[i] = add_solid(s->world, &from->solids[i]);
    if (from->tether.length > 0)
        add_tether(s->world, s->bodies[0], from);
    return s;
}

static void step(void *simulation, float dt)
{
    box2d_simulation *s = simulation;
    b2World_Step(s->world, dt, s->substeps);
}

static reading read_solid(const void *simulation, uint32_t index)
{
    b2BodyId body = ((const box2d_simulation *)simulation)->bodies[index];
    b2Pos p = b2Body_GetPosition(body);
    b2Rot q = b2Body_GetRotation(body);
    b2Vec2 v = b2Body_GetLinearVelocity(body);
    return (reading){(double)p.x, (double)p.y, atan2((double)q.s, (double)q.c),
                     (double)v.x, (double)v.y, (double)b2Body_GetAngularVelocity(body)};
}

static void destroy(void *simulation)
{
    box2d_simulation *s = simulation;
    b2DestroyWorld(s->world);
    free(s);
}

const simulator box2d_simulator = {"Box2D", create, step, read_solid, destroy};
