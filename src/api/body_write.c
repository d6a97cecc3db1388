/* Moving and pushing bodies from the caller's arrays. */
#include "api/write.h"
#include "base/trig.h"
#include "world/activation.h"

static void set_pose(scree_world *world, uint32_t row, written_value value)
{
    bodies *bodies = &world->bodies;
    vec2 rotation = rotation_of((double)value.pose.angle);
    vec2 lever = vec2_rotate(rotation, bodies->detail[row].local_center);
    world_move_body(world, row, (body_pose){vec2_add(value.pose.position, lever), rotation});
}

static scree_status check_velocity(const scree_world *world, uint32_t row, written_value value,
                                   scree_error *error)
{
    (void)row;
    TRY(check_vector(error, "linear", value.velocity.linear, world_length(world, MAX_SPEED)));
    return check_size(error, "angular", value.velocity.angular, MAX_SPEED);
}

static void set_velocity(scree_world *world, uint32_t row, written_value value)
{
    bodies *bodies = &world->bodies;
    if (bodies->type[row] == SCREE_BODY_STATIC)
        return;
    body_velocity old = bodies->velocity[row];
    bodies->velocity[row].linear = value.velocity.linear;
    if (!(bodies->detail[row].flags & SCREE_BODY_FIXED_ROTATION))
        bodies->velocity[row].angular = value.velocity.angular;
    body_velocity now = bodies->velocity[row];
    if (now.linear.x != old.linear.x || now.linear.y != old.linear.y || now.angular != old.angular)
        world_wake_jointed(world, row);
}

/* The largest push that would not, in a second, take a body of this inertia past `speed`. */
static float largest_push(float speed, float inverse_inertia)
{
    static const float ANY = 1e30F;
    return speed < ANY * inverse_inertia ? speed / inverse_inertia : ANY;
}

static scree_status check_push(const scree_world *world, uint32_t row, written_value value,
                               scree_error *error)
{
    static const float HEADROOM = 1e3F;
    const bodies *bodies = &world->bodies;
    TRY(check_vector(error, "linear", value.push.linear,
                     largest_push(world_length(world, HEADROOM * MAX_SPEED),
                                  bodies->velocity[row].inverse_mass)));
    return check_size(error, "angular", value.push.angular,
                      largest_push(HEADROOM * MAX_SPEED, bodies->force[row].inverse_inertia));
}

static written_value about_center(const scree_world *world, uint32_t row, written_value value)
{
    vec2 lever = vec2_sub(value.push_at.point, world->bodies.pose[row].center);
    return (written_value){.push = {value.push_at.linear, vec2_cross(lever, value.push_at.linear)}};
}

static scree_status check_push_at(const scree_world *world, uint32_t row, written_value value,
                                  scree_error *error)
{
    TRY(check_vector(error, "point", value.push_at.point, world_length(world, MAX_COORDINATE)));
    return check_push(world, row, about_center(world, row, value), error);
}

/* Rouses the body if it does. */
static bool takes_push(scree_world *world, uint32_t row, scree_push push)
{
    if (world->bodies.type[row] != SCREE_BODY_DYNAMIC || !body_in_play(&world->bodies, row) ||
        (push.linear.x == 0 && push.linear.y == 0 && push.angular == 0))
        return false;
    world_wake(world, row);
    return true;
}

static void add_force(scree_world *world, uint32_t row, written_value value)
{
    if (!takes_push(world, row, value.push))
        return;
    body_force *force = &world->bodies.force[row];
    force->linear = vec2_add(force->linear, value.push.linear);
    force->torque += value.push.angular;
}

static void add_impulse(scree_world *world, uint32_t row, written_value value)
{
    if (!takes_push(world, row, value.push))
        return;
    body_velocity *velocity = &world->bodies.velocity[row];
    velocity->linear =
        vec2_add(velocity->linear, vec2_scale(value.push.linear, velocity->inverse_mass));
    velocity->angular += value.push.angular * world->bodies.force[row].inverse_inertia;
}

static void add_force_at(scree_world *world, uint32_t row, written_value value)
{
    add_force(world, row, about_center(world, row, value));
}

static void add_impulse_at(scree_world *world, uint32_t row, written_value value)
{
    add_impulse(world, row, about_center(world, row, value));
}

scree_status scree_bodies_set_poses(scree_world *world, const scree_body *bodies,
                                    uint32_t body_stride, uint32_t count, const scree_pose *poses,
                                    uint32_t stride, scree_error *error)
{
    const writing writing = {check_pose, set_pose, "poses", sizeof *poses, .subject = BODIES};
    return write_all(writing, world, bodies, body_stride, count, poses, stride, error);
}

scree_status scree_bodies_set_velocities(scree_world *world, const scree_body *bodies,
                                         uint32_t body_stride, uint32_t count,
                                         const scree_velocity *velocities, uint32_t stride,
                                         scree_error *error)
{
    const writing writing = {check_velocity, set_velocity, "velocities", sizeof *velocities,
                             .subject = BODIES};
    return write_all(writing, world, bodies, body_stride, count, velocities, stride, error);
}

static written_value velocity_towards(const scree_world *world, uint32_t row, written_value value)
{
    scree_pose target = value.target.pose;
    body_pose now = world->bodies.pose[row];
    vec2 rotation = rotation_of((double)target.angle);
    vec2 center =
        vec2_add(target.position, vec2_rotate(rotation, world->bodies.detail[row].local_center));
    float turn = angle_of(vec2_unrotate(now.rotation, rotation));
    return (written_value){
        .velocity = {vec2_scale(vec2_sub(center, now.center), 1 / value.target.dt),
                     turn / value.target.dt}};
}

static scree_status check_target(const scree_world *world, uint32_t row, written_value value,
                                 scree_error *error)
{
    TRY(check_pose(world, row, value, error));
    if (check_velocity(world, row, velocity_towards(world, row, value), NULL))
        return FAIL(error, SCREE_INVALID, " is too far to reach in that time");
    return SCREE_OK;
}

static void set_target(scree_world *world, uint32_t row, written_value value)
{
    set_velocity(world, row, velocity_towards(world, row, value));
}

scree_status scree_bodies_set_targets(scree_world *world, const scree_body *bodies,
                                      uint32_t body_stride, uint32_t count, const scree_pose *poses,
                                      uint32_t stride, float dt, scree_error *error)
{
    TRY(check_dt(error, dt));
    const writing writing = {check_target, set_target, "poses", sizeof *poses,
                             .common.target.dt = dt};
    return write_all(writing, world, bodies, body_stride, count, poses, stride, error);
}

scree_status scree_bodies_apply_forces(scree_world *world, const scree_body *bodies,
                                       uint32_t body_stride, uint32_t count,
                                       const scree_push *forces, uint32_t stride,
                                       scree_error *error)
{
    const writing writing = {check_push, add_force, "forces", sizeof *forces, .subject = BODIES};
    return write_all(writing, world, bodies, body_stride, count, forces, stride, error);
}

scree_status scree_bodies_apply_forces_at(scree_world *world, const scree_body *bodies,
                                          uint32_t body_stride, uint32_t count,
                                          const scree_push_at *forces, uint32_t stride,
                                          scree_error *error)
{
    const writing writing = {check_push_at, add_force_at, "forces", sizeof *forces,
                             .subject = BODIES};
    return write_all(writing, world, bodies, body_stride, count, forces, stride, error);
}

scree_status scree_bodies_apply_impulses(scree_world *world, const scree_body *bodies,
                                         uint32_t body_stride, uint32_t count,
                                         const scree_push *impulses, uint32_t stride,
                                         scree_error *error)
{
    const writing writing = {check_push, add_impulse, "impulses", sizeof *impulses,
                             .subject = BODIES};
    return write_all(writing, world, bodies, body_stride, count, impulses, stride, error);
}

scree_status scree_bodies_apply_impulses_at(scree_world *world, const scree_body *bodies,
                                            uint32_t body_stride, uint32_t count,
                                            const scree_push_at *impulses, uint32_t stride,
                                            scree_error *error)
{
    const writing writing = {check_push_at, add_impulse_at, "impulses", sizeof *impulses,
                             .subject = BODIES};
    return write_all(writing, world, bodies, body_stride, count, impulses, stride, error);
}

scree_status scree_body_set_pose(scree_world *world, scree_body body, scree_pose pose,
                                 scree_error *error)
{
    return scree_bodies_set_poses(world, &body, 0, 1, &pose, 0, error);
}

scree_status scree_body_set_velocity(scree_world *world, scree_body body, scree_velocity velocity,
                                     scree_error *error)
{
    return scree_bodies_set_velocities(world, &body, 0, 1, &velocity, 0, error);
}

scree_status scree_body_apply_force(scree_world *world, scree_body body, scree_push force,
                                    scree_error *error)
{
    return scree_bodies_apply_forces(world, &body, 0, 1, &force, 0, error);
}

scree_status scree_body_apply_impulse(scree_world *world, scree_body body, scree_push impulse,
                                      scree_error *error)
{
    return scree_bodies_apply_impulses(world, &body, 0, 1, &impulse, 0, error);
}
