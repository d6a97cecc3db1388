/* Box2D 3, given the same work as scree: time step, sub-steps, stiffness, threads and speed caps.
 */
#include "boundary.h"
#include "chains_box2d.h"
#include "engine.h"
#include "joints_box2d.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>

/* Box2D wants a finite cap, and squares it. */
static const float NO_SPEED_CAP = 1e18F;

typedef struct box2d_scene {
    b2WorldId world;
    b2BodyId bodies[];
} box2d_scene;

static b2Vec2 vector(scree_vec2 v)
{
    return (b2Vec2){v.x, v.y};
}

static b2WorldId create_world(const model *m)
{
    const scene_settings *settings = &m->scene.settings;
    /* Its tolerances suit bodies of what it takes for a metre. */
    b2SetLengthUnitsPerMeter(settings->body_size);
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = vector(settings->gravity);
    def.restitutionThreshold = settings->bounce_threshold;
    def.maximumLinearSpeed = fminf(settings->max_speed, NO_SPEED_CAP);
    def.contactHertz = settings->contact_hertz;
    def.contactDampingRatio = settings->contact_damping_ratio;
    def.contactSpeed = settings->max_push_speed;
    def.hitEventThreshold = settings->hit_speed;
    def.enableSleep = settings->sleep;
    def.enableContinuous = settings->continuous;
    def.workerCount = (int)m->world.threads;
    return b2CreateWorld(&def);
}

static b2ShapeDef shape_def(const scree_shape_def *shape)
{
    b2ShapeDef def = b2DefaultShapeDef();
    def.density = shape->density;
    def.material.friction = shape->friction;
    def.material.restitution = shape->restitution;
    def.filter.categoryBits = shape->category;
    def.filter.maskBits = shape->mask;
    return def;
}

static void add_piece(b2BodyId body, const model_piece *piece)
{
    b2ShapeDef def = shape_def(piece->shape);
    const scree_convex *convex = &piece->convex;
    b2Vec2 points[B2_MAX_POLYGON_VERTICES] = {0};
    for (uint32_t i = 0; i < convex->count; i++)
        points[i] = vector(convex->vertices[i]);
    if (convex->count == 1) {
        b2CreateCircleShape(body, &def, &(b2Circle){points[0], convex->radius});
    } else if (convex->count == 2 && convex->radius == 0) {
        b2CreateSegmentShape(body, &def, &(b2Segment){points[0], points[1]});
    } else if (convex->count == 2) {
        b2CreateCapsuleShape(body, &def, &(b2Capsule){points[0], points[1], convex->radius});
    } else {
        b2Hull hull = b2ComputeHull(points, (int)convex->count);
        if (hull.count == 0)
            die(EXIT_USAGE, "bodies[%u] has a polygon too small for Box2D", piece->body);
        b2Polygon polygon = b2MakePolygon(&hull, convex->radius);
        b2CreatePolygonShape(body, &def, &polygon);
    }
}

static void add_shapes(b2BodyId body, const model *m, uint32_t index, bool traces_tiles)
{
    const scene_body *source = &m->scene.bodies[index];
    const model_piece *piece = m->bodies[index].pieces, *end = piece + m->bodies[index].piece_count;
    for (uint32_t i = 0; i < source->def.shape_count; i++) {
        const scene_shape *shape = &m->scene.shapes[source->first_shape + i];
        uint32_t count = 0;
        while (piece + count < end && piece[count].shape == &shape->def)
            count++;
        if (box2d_wants_chain(source, &shape->geometry, count) &&
            !(traces_tiles && is_tile(m, piece))) {
            b2ShapeDef def = shape_def(&shape->def);
            box2d_add_chain(body, &def, &shape->geometry);
        } else {
            for (uint32_t k = 0; k < count; k++)
                if (!traces_tiles || !is_tile(m, &piece[k]))
                    add_piece(body, &piece[k]);
        }
        piece += count;
    }
}

static void add_boundary(b2WorldId world, const model *m)
{
    b2BodyDef ground_def = b2DefaultBodyDef();
    b2BodyId ground = b2CreateBody(world, &ground_def);
    size_t count = 0;
    outer_edge *edges = trace_tiles(m, &count);
    for (size_t i = 0; i < count; i++) {
        b2ShapeDef def = shape_def(edges[i].shape);
        box2d_add_link(ground, &def,
                       (b2Vec2[]){vector(edges[i].before), vector(edges[i].from),
                                  vector(edges[i].to), vector(edges[i].after)});
    }
    free(edges);
}

static b2BodyId create_body(b2WorldId world, const scene_body *source,
                            const scene_settings *settings)
{
    static const b2BodyType types[] = {[SCREE_BODY_DYNAMIC] = b2_dynamicBody,
                                       [SCREE_BODY_STATIC] = b2_staticBody,
                                       [SCREE_BODY_KINEMATIC] = b2_kinematicBody};
    b2BodyDef def = b2DefaultBodyDef();
    def.type = types[source->def.type];
    def.position = (b2Pos){source->def.position.x + (float)source->def.offset.x,
                           source->def.position.y + (float)source->def.offset.y};
    def.rotation = (b2Rot){cosf(source->def.angle), sinf(source->def.angle)};
    def.linearDamping = source->def.linear_damping;
    def.angularDamping = source->def.angular_damping;
    def.gravityScale = source->def.gravity_scale;
    def.motionLocks.angularZ = source->def.flags & SCREE_BODY_FIXED_ROTATION;
    def.isBullet = source->def.flags & SCREE_BODY_BULLET;
    def.sleepThreshold = settings->sleep_speed;
    def.allowFastRotation = true;
    return b2CreateBody(world, &def);
}

static void *build(const model *m, bool traces_tiles)
{
    box2d_scene *s = allocate(1, sizeof *s + m->scene.body_count * sizeof *s->bodies);
    s->world = create_world(m);
    for (uint32_t i = 0; i < m->scene.body_count; i++) {
        const scene_body *source = &m->scene.bodies[i];
        s->bodies[i] = create_body(s->world, source, &m->scene.settings);
        add_shapes(s->bodies[i], m, i, traces_tiles);
        /* Set last, since the velocity is that of the centre of mass, which shapes move. */
        b2Body_SetLinearVelocity(s->bodies[i], vector(source->def.velocity));
        b2Body_SetAngularVelocity(s->bodies[i], source->def.angular_velocity);
    }
    box2d_add_joints(m, s->world, s->bodies);
    if (traces_tiles)
        add_boundary(s->world, m);
    /* scree builds its tree of static shapes whole, so Box2D may too. */
    b2World_RebuildStaticTree(s->world);
    return s;
}

static void *create(const model *m)
{
    return build(m, false);
}

static void *create_traced(const model *m)
{
    return build(m, true);
}

static void step(void *simulation, const scene_settings *settings)
{
    box2d_scene *s = simulation;
    b2World_Step(s->world, settings->dt, (int)settings->substeps);
}

static body_sample sample(const void *simulation, uint32_t body)
{
    const box2d_scene *s = simulation;
    b2Pos position = b2Body_GetPosition(s->bodies[body]);
    b2Rot rotation = b2Body_GetRotation(s->bodies[body]);
    b2Vec2 velocity = b2Body_GetLinearVelocity(s->bodies[body]);
    return (body_sample){{{(float)position.x, (float)position.y}, {rotation.c, rotation.s}},
                         {velocity.x, velocity.y},
                         {(double)position.x, (double)position.y}};
}

static void destroy(void *simulation)
{
    box2d_scene *s = simulation;
    b2DestroyWorld(s->world);
    free(s);
}

const engine box2d_engine = {"box2d", create, step, sample, destroy, box2d_has_joint};
const engine traced_engine = {"traced", create_traced, step, sample, destroy, box2d_has_joint};
