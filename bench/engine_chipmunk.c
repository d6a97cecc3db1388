/* Chipmunk2D. Its solver has iterations instead of sub-steps, and runs its default ten. */
#include "engine.h"
#include "support.h"

#include <chipmunk/chipmunk.h>
#include <chipmunk/cpHastySpace.h>
#include <math.h>
#include <stdlib.h>

/* Chipmunk's default of 0.1 is meant for pixels. It needs some, to keep resting contacts alive. */
static const double SLOP_SIZES = 0.005;

typedef struct chipmunk_scene {
    const model *model;
    cpSpace *space;
    cpBody **bodies;
    cpShape **shapes;
    cpConstraint **joints;
} chipmunk_scene;

static cpVect vector(scree_vec2 v)
{
    return cpv((double)v.x, (double)v.y);
}

static scree_vec2 narrowed(cpVect v)
{
    return (scree_vec2){(float)v.x, (float)v.y};
}

/* Chipmunk would multiply the two. */
static cpBool use_larger_restitution(cpArbiter *arbiter, cpSpace *space, void *unused)
{
    (void)space;
    (void)unused;
    CP_ARBITER_GET_SHAPES(arbiter, a, b);
    cpArbiterSetRestitution(arbiter, fmax(cpShapeGetElasticity(a), cpShapeGetElasticity(b)));
    return cpTrue;
}

/* Chipmunk's gravity and damping belong to the space, and a scene's to each body. */
static void update_velocity(cpBody *body, cpVect gravity, cpFloat damping, cpFloat dt)
{
    const scree_body_def *def = cpBodyGetUserData(body);
    double spin = cpBodyGetAngularVelocity(body) * exp(-(double)def->angular_damping * dt);
    cpBodyUpdateVelocity(body, cpvmult(gravity, (double)def->gravity_scale),
                         damping * exp(-(double)def->linear_damping * dt), dt);
    cpBodySetAngularVelocity(body, spin);
}

static cpShape *create_shape(cpBody *body, const model_piece *piece)
{
    const scree_convex *convex = &piece->convex;
    double radius = (double)convex->radius;
    cpVect points[sizeof convex->vertices / sizeof *convex->vertices] = {0};
    for (uint32_t i = 0; i < convex->count; i++)
        points[i] = vector(convex->vertices[i]);
    cpShape *shape = convex->count == 1 ? cpCircleShapeNew(body, radius, points[0])
                     : convex->count == 2
                         ? cpSegmentShapeNew(body, points[0], points[1], radius)
                         : cpPolyShapeNewRaw(body, (int)convex->count, points, radius);
    const scree_shape_def *def = piece->shape;
    cpShapeSetDensity(shape, (double)def->density);
    /* The product of two roots is the geometric mean. */
    cpShapeSetFriction(shape, sqrt((double)def->friction));
    cpShapeSetElasticity(shape, (double)def->restitution);
    cpShapeSetFilter(shape,
                     cpShapeFilterNew(CP_NO_GROUP, (cpBitmask)def->category, (cpBitmask)def->mask));
    return shape;
}

static void add_body(chipmunk_scene *s, uint32_t index)
{
    const scree_body_def *def = &s->model->scene.bodies[index].def;
    const model_body *source = &s->model->bodies[index];
    cpBody *body = def->type == SCREE_BODY_STATIC      ? cpBodyNewStatic()
                   : def->type == SCREE_BODY_KINEMATIC ? cpBodyNewKinematic()
                                                       : cpBodyNew(1, (double)INFINITY);
    s->bodies[index] = cpSpaceAddBody(s->space, body);
    cpBodySetAngle(body, (double)def->angle);
    cpBodySetPosition(body, vector(def->position));
    cpShape **shapes = s->shapes + (source->pieces - s->model->pieces);
    for (uint32_t i = 0; i < source->piece_count; i++)
        shapes[i] = cpSpaceAddShape(s->space, create_shape(body, &source->pieces[i]));
    if (def->type == SCREE_BODY_STATIC)
        return;
    cpBodySetVelocity(body, vector(def->velocity));
    cpBodySetAngularVelocity(body, (double)def->angular_velocity);
    if (def->type == SCREE_BODY_KINEMATIC)
        return;
    if (def->flags & SCREE_BODY_FIXED_ROTATION)
        cpBodySetMoment(body, (double)INFINITY);
    if (def->gravity_scale != 1 || def->linear_damping > 0 || def->angular_damping > 0) {
        cpBodySetUserData(body, (void *)def);
        cpBodySetVelocityUpdateFunc(body, update_velocity);
    }
}

/* Its other joints differ too much from scree's to compare. */
static bool has_joint(const scree_joint_def *def)
{
    const scree_joint_motion *turn = &def->angular;
    return def->type == SCREE_JOINT_REVOLUTE && turn->hertz == 0 && turn->motor_force == 0 &&
           isinf(turn->upper) && isinf(def->break_force) && isinf(def->break_torque);
}

static void add_hinge(chipmunk_scene *s, uint32_t index)
{
    const scene_joint *joint = &s->model->scene.joints[index];
    const scree_joint_def *def = &s->model->joints[index];
    cpBody *a = joint->a == SCENE_WORLD ? cpSpaceGetStaticBody(s->space) : s->bodies[joint->a];
    cpBody *b = s->bodies[joint->b];
    if (isinf(cpBodyGetMass(a)) && isinf(cpBodyGetMass(b)))
        return; /* Chipmunk would divide by zero */
    s->joints[index] = cpPivotJointNew2(a, b, vector(def->anchor_a), vector(def->anchor_b));
    cpConstraintSetCollideBodies(s->joints[index], (def->flags & SCREE_JOINT_COLLIDE) != 0);
    cpSpaceAddConstraint(s->space, s->joints[index]);
}

static void *create(const model *m)
{
    chipmunk_scene *s = allocate(1, sizeof *s);
    *s = (chipmunk_scene){m, cpHastySpaceNew(), allocate(m->scene.body_count, sizeof(cpBody *)),
                          allocate(m->piece_count, sizeof(cpShape *)),
                          allocate(m->scene.joint_count, sizeof(cpConstraint *))};
    cpHastySpaceSetThreads(s->space, m->world.threads);
    cpSpaceSetGravity(s->space, vector(m->scene.settings.gravity));
    cpSpaceSetCollisionSlop(s->space, SLOP_SIZES * (double)m->scene.settings.body_size);
    for (uint32_t i = 0; i < m->scene.body_count; i++)
        add_body(s, i);
    for (uint32_t i = 0; i < m->scene.joint_count; i++)
        add_hinge(s, i);
    for (uint32_t i = 0; i < m->piece_count; i++)
        if (m->pieces[i].shape->restitution > 0)
            cpSpaceAddDefaultCollisionHandler(s->space)->preSolveFunc = use_larger_restitution;
    return s;
}

static void step(void *simulation, const scene_settings *settings)
{
    chipmunk_scene *s = simulation;
    cpHastySpaceStep(s->space, (double)settings->dt);
}

static body_sample sample(const void *simulation, uint32_t index)
{
    const cpBody *body = ((const chipmunk_scene *)simulation)->bodies[index];
    cpVect position = cpBodyGetPosition(body);
    return (body_sample){{narrowed(position), narrowed(cpBodyGetRotation(body))},
                         narrowed(cpBodyGetVelocity(body)),
                         {position.x, position.y}};
}

static void destroy(void *simulation)
{
    chipmunk_scene *s = simulation;
    cpHastySpaceFree(s->space);
    for (uint32_t i = 0; i < s->model->scene.joint_count; i++)
        cpConstraintFree(s->joints[i]);
    for (uint32_t i = 0; i < s->model->piece_count; i++)
        cpShapeFree(s->shapes[i]);
    for (uint32_t i = 0; i < s->model->scene.body_count; i++)
        cpBodyFree(s->bodies[i]);
    free(s->joints);
    free(s->shapes);
    free(s->bodies);
    free(s);
}

const engine chipmunk_engine = {"chipmunk", create, step, sample, destroy, has_joint};
