#include "horde.h"
#include "support.h"

#include <box2d/box2d.h>
#include <stdlib.h>

static void *open_game(uint32_t threads)
{
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = b2Vec2_zero;
    def.workerCount = (int)threads;
    b2WorldId *world = allocate(1, sizeof *world);
    *world = b2CreateWorld(&def);
    return world;
}

static void spawn(void *world, actor *actors, uint32_t first, uint32_t count)
{
    bool are_shots = first >= ENEMIES;
    b2ShapeDef shape = b2DefaultShapeDef();
    shape.enableHitEvents = are_shots;
    if (are_shots)
        shape.filter = (b2Filter){.categoryBits = 2, .maskBits = 1};
    b2Circle circle = {.radius = are_shots ? SHOT_RADIUS : ENEMY_RADIUS};
    b2BodyDef def = b2DefaultBodyDef();
    def.type = b2_dynamicBody;
    for (actor *a = actors + first; a < actors + first + count; a++) {
        def.position = (b2Pos){a->at.position.x, a->at.position.y};
        def.linearVelocity = (b2Vec2){a->velocity.linear.x, a->velocity.linear.y};
        def.userData = shape.userData = a;
        b2BodyId body = b2CreateBody(*(b2WorldId *)world, &def);
        b2CreateCircleShape(body, &shape, &circle);
        a->handle = b2StoreBodyId(body);
    }
}

static void remove_actors(void *world, actor *actors, uint32_t first, uint32_t count)
{
    (void)world;
    for (uint32_t i = first; i < first + count; i++)
        b2DestroyBody(b2LoadBodyId(actors[i].handle));
}

static void advance(void *context, actor *actors)
{
    b2WorldId world = *(b2WorldId *)context;
    for (actor *a = actors; a < actors + ENEMIES; a++)
        b2Body_SetLinearVelocity(b2LoadBodyId(a->handle),
                                 (b2Vec2){a->velocity.linear.x, a->velocity.linear.y});
    b2World_Step(world, DT, 4);
    b2ContactEvents contacts = b2World_GetContactEvents(world);
    for (int i = 0; i < contacts.hitCount; i++) {
        ((actor *)b2Shape_GetUserData(contacts.hitEvents[i].shapeIdA))->hits++;
        ((actor *)b2Shape_GetUserData(contacts.hitEvents[i].shapeIdB))->hits++;
    }
    b2BodyEvents bodies = b2World_GetBodyEvents(world);
    for (const b2BodyMoveEvent *e = bodies.moveEvents; e < bodies.moveEvents + bodies.moveCount;
         e++)
        ((actor *)e->userData)->at = (scree_transform){{e->transform.p.x, e->transform.p.y},
                                                       {e->transform.q.c, e->transform.q.s}};
}

static void close_game(void *world)
{
    b2DestroyWorld(*(b2WorldId *)world);
    free(world);
}

const horde_engine box2d_horde = {"Box2D", open_game, spawn, remove_actors, advance, close_game};
