#include "viewer/hand.h"

/* In points. */
static const float REACH = 4, SPAWNED_RADIUS = 7, BULLET_RADIUS = 7, BULLET_SPEED = 2000;

static const float BULLET_DENSITY = 50;
/* The hardest pull, in points per second squared: enough to plough through a pile. */
static const float STRENGTH = 100000;

enum { SPAWNED_SIDE = 5 };

static scree_body body_near(const scree_world *world, vec2 point, float reach)
{
    scree_query_filter filter = {.category = UINT64_MAX,
                                 .mask = UINT64_MAX,
                                 .flags = SCREE_QUERY_SKIP_STATIC | SCREE_QUERY_SKIP_KINEMATIC};
    scree_aabb box = {{point.x - reach, point.y - reach}, {point.x + reach, point.y + reach}};
    scree_query_hit hit = {0};
    (void)scree_world_overlap_box(world, box, &filter, &hit, 1, NULL, NULL);
    return hit.body;
}

bool hand_grab(hand *h, scree_world *world, const camera *c, vec2 pointer)
{
    scree_body body = body_near(world, pointer, 0);
    if (!body.id)
        body = body_near(world, pointer, REACH / c->scale);
    scree_body_state state;
    if (scree_body_get_state(world, body, &state, sizeof state, NULL) != SCREE_OK)
        return false;

    scree_joint_def def;
    scree_joint_def_init(&def, sizeof def);
    def.type = SCREE_JOINT_TARGET;
    def.flags = SCREE_JOINT_IN_WORLD;
    def.body_b = body;
    def.anchor_a = def.anchor_b = pointer;
    def.linear.hertz = 6;
    def.linear.damping_ratio = 0.8F;
    def.linear.spring_force = state.mass * STRENGTH / c->scale;
    def.angular.motor_force = 10 * state.inertia; /* so that it does not swing for ever */
    if (scree_joint_create(world, &def, &h->joint, NULL) != SCREE_OK)
        return false;
    h->body = body;
    return true;
}

/* A target past the world's range is refused, and the last one stands. */
void hand_move(const hand *h, scree_world *world, vec2 pointer, bool still)
{
    scree_joint_state joint;
    scree_pose target = {pointer, 0}, pose;
    if (scree_joints_set_targets(world, &h->joint, 0, 1, &target, 0, NULL) != SCREE_OK || !still ||
        scree_joints_get_states(world, &h->joint, 0, 1, &joint, sizeof joint, NULL) != SCREE_OK ||
        scree_body_get_pose(world, h->body, &pose, NULL) != SCREE_OK)
        return;
    pose.position = vec2_add(pose.position, vec2_sub(pointer, joint.anchor_b));
    (void)scree_body_set_pose(world, h->body, pose, NULL);
}

void hand_release(hand *h, scree_world *world)
{
    if (h->joint.id)
        (void)scree_joint_destroy(world, h->joint, NULL);
    *h = (hand){0};
}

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

scree_status fire_bullet(scree_world *world, const camera *c, vec2 target, scree_error *error)
{
    scree_body_def body;
    scree_body_def_init(&body, sizeof body);
    body.flags = SCREE_BODY_BULLET;
    body.position = camera_unproject(c, vec2_scale(c->size, 0.12F));
    vec2 aim = vec2_sub(target, body.position);
    float speed = BULLET_SPEED / c->scale, seconds = larger(vec2_length(aim) / speed, 0.001F);
    /* Aimed high by as much as it will fall. */
    scree_world_def def;
    scree_world_get_def(world, &def, sizeof def);
    body.velocity = vec2_sub(vec2_scale(aim, 1 / seconds),
                             vec2_scale(def.gravity, def.units_per_meter * seconds / 2));
    return add_body(world, body, 0, BULLET_RADIUS / c->scale, BULLET_DENSITY, error);
}
