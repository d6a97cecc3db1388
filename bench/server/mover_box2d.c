/* A character from Box2D's mover calls, in the order of its manual: collide, solve the planes, cast
 * and clip. One-way shapes, the ground, platforms and pushing are left to the game. */
#include "game_box2d.h"

#include <float.h>

enum { MAX_PLANES = 16, MAX_PUSHES = 32, MAX_PASSES = 5 };
static const float LEAST_GROUND_NORMAL = 0.64F; /* a slope of 50 degrees */
static const float LEAST_MOVE = 0.01F;
static const float RADIUS = PLAYER_WIDTH / 2.0F / METER, HALF_HEIGHT = PLAYER_HEIGHT / 2.0F / METER;

typedef struct surroundings {
    bool passes_one_way;
    b2RayResult ground; /* of the last pass */
    int plane_count, push_count;
    b2CollisionPlane planes[MAX_PLANES];
    struct push {
        b2BodyId body;
        b2Vec2 point, normal; /* the point is relative to the mover, and the normal towards it */
    } pushes[MAX_PUSHES];
} surroundings;

static bool is_walkable(b2Vec2 normal)
{
    return -normal.y >= LEAST_GROUND_NORMAL;
}

/* Debris is waded through and pushed, so it gives no plane. */
static bool add_plane(b2ShapeId shape, const b2PlaneResult *result, void *context)
{
    surroundings *near = context;
    uint64_t category = b2Shape_GetFilter(shape).categoryBits;
    b2Vec2 normal = result->plane.normal;
    if (category & LOOSE) {
        if (near->push_count < MAX_PUSHES)
            near->pushes[near->push_count++] =
                (struct push){b2Shape_GetBody(shape), result->point, normal};
        return true;
    }
    bool is_underfoot = is_walkable(normal) && result->point.y > HALF_HEIGHT - RADIUS;
    bool blocks = category & SOLID || (is_underfoot && !near->passes_one_way);
    if (blocks && is_underfoot)
        near->ground = (b2RayResult){.shapeId = shape, .normal = normal, .hit = true};
    if (blocks && near->plane_count < MAX_PLANES)
        near->planes[near->plane_count++] =
            (b2CollisionPlane){.plane = result->plane, .pushLimit = FLT_MAX, .clipVelocity = true};
    return true;
}

static b2QueryFilter only(uint64_t categories)
{
    b2QueryFilter filter = b2DefaultQueryFilter();
    filter.maskBits = categories;
    return filter;
}

/* Only the first pass looks for debris. */
static void slide(b2WorldId world, mover *m, b2Vec2 target, surroundings *near)
{
    const b2Capsule capsule = {{0, RADIUS - HALF_HEIGHT}, {0, HALF_HEIGHT - RADIUS}, RADIUS};
    for (int pass = 0; pass < MAX_PASSES; pass++) {
        near->plane_count = 0;
        near->ground.hit = false;
        b2World_CollideMover(world, m->position, &capsule,
                             only(SOLID | ONE_WAY | (pass == 0 ? LOOSE : 0)), add_plane, near);
        b2Vec2 move =
            b2SolvePlanes(b2Sub(target, m->position), near->planes, near->plane_count).delta;
        if (b2LengthSquared(move) < LEAST_MOVE * LEAST_MOVE)
            break;
        float fraction = b2World_CastMover(world, m->position, &capsule, move, only(SOLID));
        m->position = b2MulAdd(m->position, fraction, move);
    }
}

/* Each piece is brought up to the mover's speed along the normal. */
static void push_debris(const surroundings *near, b2Vec2 position, b2Vec2 velocity)
{
    for (const struct push *p = near->pushes; p < near->pushes + near->push_count; p++) {
        b2Vec2 point = b2Add(position, p->point);
        float approach =
            b2Dot(b2Sub(b2Body_GetWorldPointVelocity(p->body, point), velocity), p->normal);
        if (approach > 0)
            b2Body_ApplyLinearImpulseToCenter(
                p->body, b2MulSV(-approach * b2Body_GetMass(p->body), p->normal), true);
    }
}

/* Keeps a mover on the ground downhill, by a ray from the centre of its lower cap. */
static b2RayResult snap_down(b2WorldId world, mover *m, bool drops)
{
    float snap = HALF_HEIGHT / 2, reach = RADIUS / LEAST_GROUND_NORMAL + snap;
    b2Vec2 cap = {m->position.x, m->position.y + HALF_HEIGHT - RADIUS};
    b2RayResult ground = b2World_CastRayClosest(world, cap, (b2Vec2){0, reach},
                                                only(drops ? SOLID : SOLID | ONE_WAY));
    if (!ground.hit || !is_walkable(ground.normal))
        return (b2RayResult){0};
    float gap = ground.fraction * reach + RADIUS / ground.normal.y;
    if (gap > snap)
        return (b2RayResult){0};
    m->position.y += gap;
    return ground;
}

static void stand(mover *m, b2RayResult ground)
{
    m->is_grounded = ground.hit;
    if (!ground.hit)
        return;
    m->velocity.y = 0;
    m->slope = -ground.normal.x / ground.normal.y;
    m->carried = b2Body_GetWorldPointVelocity(b2Shape_GetBody(ground.shapeId), m->position);
}

void box2d_move(b2WorldId world, mover *m, input in)
{
    m->velocity.x = meters((float)(RUN_SPEED * in.run));
    if (in.jump && m->is_grounded) {
        m->velocity.y = -meters(JUMP_SPEED);
        m->is_grounded = false;
    }
    if (!m->is_grounded)
        m->velocity.y += GRAVITY * DT;
    bool rises = m->velocity.y < 0;
    b2Vec2 start = m->position, velocity = b2Add(m->velocity, m->carried);
    if (m->is_grounded)
        velocity.y += m->slope * m->velocity.x;
    surroundings near;
    near.passes_one_way = in.drop || rises;
    near.push_count = 0;
    slide(world, m, b2MulAdd(start, DT, velocity), &near);
    push_debris(&near, start, velocity);
    m->velocity = b2ClipVector(m->velocity, near.planes, near.plane_count);
    if (m->is_grounded && !near.ground.hit)
        near.ground = snap_down(world, m, in.drop);
    if (!rises)
        stand(m, near.ground);
}
