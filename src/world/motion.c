#include "world/motion.h"

#include "base/trig.h"
#include "world/impulses.h"
#include "world/invalidate.h"
#include "world/unloading.h"
#include "world/waking.h"

static bool same_vector(vec2 a, vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

scree_pose world_pose(const scree_world *world, uint32_t row)
{
    return (scree_pose){body_origin(&world->bodies, row),
                        angle_of(world->bodies.pose[row].rotation)};
}

/* A pose that was read and is written back means the present one, whatever the rounding. */
static body_pose center_pose(const scree_world *world, uint32_t row, scree_pose pose)
{
    body_pose now = world->bodies.pose[row];
    if (same_vector(pose.position, body_origin(&world->bodies, row)) &&
        pose.angle == angle_of(now.rotation))
        return now;
    vec2 rotation = rotation_of((double)pose.angle);
    vec2 lever = vec2_rotate(rotation, world->bodies.detail[row].local_center);
    return (body_pose){vec2_add(pose.position, lever), rotation};
}

/* The impulses of a body at rest still suit it if it is only shifted, as when a whole scene is. */
static bool keeps_impulses(const scree_world *world, uint32_t row, body_pose to)
{
    static const float LEAST_TURN = 1e-3F;
    body_pose start = world->bodies.start[row];
    float travel = vec2_length(vec2_sub(world->bodies.pose[row].center, start.center));
    float turn = vec2_length(vec2_sub(to.rotation, start.rotation));
    return world->bodies.type[row] != SCREE_BODY_DYNAMIC ||
           (travel <= scaled_length(world, CONTACT_TOLERANCE) && turn <= LEAST_TURN);
}

void world_set_pose(scree_world *world, uint32_t row, scree_pose pose)
{
    bodies *bodies = &world->bodies;
    body_pose to = center_pose(world, row, pose);
    if (same_vector(to.center, bodies->pose[row].center) &&
        same_vector(to.rotation, bodies->pose[row].rotation))
        return;
    world_wake_jointed(world, row);
    world_wake_near_body(world, row);
    bool keeps = keeps_impulses(world, row, to);
    if (!keeps)
        world_scale_impulses(world, row, 0);
    if (!keeps || vec2_length(vec2_sub(to.center, bodies->pose[row].center)) >
                      scaled_length(world, SPECULATIVE_DISTANCE))
        world_unload(world, row, bodies->detail[row].mass, 0);
    bodies->pose[row] = to;
    bodies->residue[row] = (pose_residue){0};
    world_note_displaced(world, row);
    world_wake_near_body(world, row);
    FOR_BODY_PIECES (piece, &world->shapes, bodies, row)
        world_invalidate(world, CHANGE_PIECE_POSE, piece);
}

/* Only a faster motion restarts the rest time. So a character that is told to stand still in every
 * frame does fall asleep. */
void world_set_velocity(scree_world *world, uint32_t row, scree_velocity velocity)
{
    bodies *bodies = &world->bodies;
    if (bodies->type[row] == SCREE_BODY_STATIC)
        return;
    if (bodies->detail[row].flags & SCREE_BODY_FIXED_ROTATION)
        velocity.angular = 0;
    body_velocity old = bodies->velocity[row];
    bool was_mobile = body_is_mobile(bodies, row);
    bodies->velocity[row] = (body_velocity){velocity.linear, velocity.angular, old.inverse_mass};
    if (vec2_taxicab(velocity.linear) <= vec2_taxicab(old.linear) &&
        fabsf(velocity.angular) <= fabsf(old.angular))
        return;
    world_wake_jointed(world, row);
    if (!was_mobile)
        world_wake_near_body(world, row);
}

scree_velocity world_velocity_towards(const scree_world *world, uint32_t row, scree_pose target,
                                      float dt)
{
    body_pose now = world->bodies.pose[row];
    body_pose to = center_pose(world, row, target);
    return (scree_velocity){vec2_scale(vec2_sub(to.center, now.center), 1 / dt),
                            angle_of(vec2_unrotate(now.rotation, to.rotation)) / dt};
}

scree_push world_push_about_center(const scree_world *world, uint32_t row, scree_push_at push)
{
    vec2 lever = vec2_sub(push.point, world->bodies.pose[row].center);
    return (scree_push){push.linear, vec2_cross(lever, push.linear)};
}

/* Wakes the body if it does. */
static bool responds(scree_world *world, uint32_t row, scree_push push)
{
    if (world->bodies.type[row] != SCREE_BODY_DYNAMIC || !body_in_play(&world->bodies, row) ||
        (push.linear.x == 0 && push.linear.y == 0 && push.angular == 0))
        return false;
    world_wake(world, row);
    return true;
}

void world_add_force(scree_world *world, uint32_t row, scree_push force)
{
    if (!responds(world, row, force))
        return;
    body_force *sum = &world->bodies.force[row];
    sum->linear = vec2_add(sum->linear, force.linear);
    sum->torque += force.angular;
}

void world_add_impulse(scree_world *world, uint32_t row, scree_push impulse)
{
    if (!responds(world, row, impulse))
        return;
    body_velocity *velocity = &world->bodies.velocity[row];
    velocity->linear =
        vec2_add(velocity->linear, vec2_scale(impulse.linear, velocity->inverse_mass));
    velocity->angular += impulse.angular * world->bodies.force[row].inverse_inertia;
}
