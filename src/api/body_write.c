/* Moving and pushing bodies from the caller's arrays. */
#include "api/write.h"
#include "world/motion.h"

static void set_pose(scree_world *world, uint32_t row, written_value value)
{
    world_set_pose(world, row, placement_of_pose(world, row, value.pose));
}

static scree_status check_precise_pose(const scree_world *world, uint32_t row, written_value value,
                                       scree_error *error)
{
    (void)row;
    TRY(check_position(error, "position", value.precise_pose.position,
                       world_units(world, MAX_COORDINATE)));
    return check_size(error, "angle", narrowed(value.precise_pose.angle), MAX_ANGLE);
}

static void set_precise_pose(scree_world *world, uint32_t row, written_value value)
{
    world_set_pose(world, row, placement_of_precise_pose(world, row, value.precise_pose));
}

static scree_status check_velocity(const scree_world *world, uint32_t row, written_value value,
                                   scree_error *error)
{
    (void)row;
    TRY(check_vector(error, "linear", value.velocity.linear, world_units(world, MAX_SPEED)));
    return check_size(error, "angular", value.velocity.angular, MAX_SPEED);
}

static void set_velocity(scree_world *world, uint32_t row, written_value value)
{
    world_set_velocity(world, row, value.velocity);
}

static written_value about_center(const scree_world *world, uint32_t row, written_value value)
{
    return (written_value){.push = world_push_about_center(world, row, value.push_at)};
}

static scree_status check_push_at(const scree_world *world, uint32_t row, written_value value,
                                  scree_error *error)
{
    TRY(check_vector(error, "point", value.push_at.point, world_units(world, MAX_COORDINATE)));
    return check_push(world, row, about_center(world, row, value), error);
}

static void add_force(scree_world *world, uint32_t row, written_value value)
{
    world_add_force(world, row, value.push);
}

static void add_impulse(scree_world *world, uint32_t row, written_value value)
{
    world_add_impulse(world, row, value.push);
}

static void add_force_at(scree_world *world, uint32_t row, written_value value)
{
    add_force(world, row, about_center(world, row, value));
}

static void add_impulse_at(scree_world *world, uint32_t row, written_value value)
{
    add_impulse(world, row, about_center(world, row, value));
}

const writing POSE_WRITING = {check_pose, set_pose, "poses", sizeof(scree_pose), .subject = BODIES};

scree_status scree_bodies_set_poses(scree_world *world, const scree_body *bodies,
                                    uint32_t body_stride, uint32_t count, const scree_pose *poses,
                                    uint32_t stride, scree_error *error)
{
    return write_all(POSE_WRITING, world, bodies, body_stride, count, poses, stride, error);
}

scree_status scree_bodies_set_precise_poses(scree_world *world, const scree_body *bodies,
                                            uint32_t body_stride, uint32_t count,
                                            const scree_precise_pose *poses, uint32_t stride,
                                            scree_error *error)
{
    const writing writing = {check_precise_pose, set_precise_pose, "poses", sizeof *poses,
                             .subject = BODIES};
    return write_all(writing, world, bodies, body_stride, count, poses, stride, error);
}

const writing VELOCITY_WRITING = {check_velocity, set_velocity, "velocities",
                                  sizeof(scree_velocity), .subject = BODIES};

scree_status scree_bodies_set_velocities(scree_world *world, const scree_body *bodies,
                                         uint32_t body_stride, uint32_t count,
                                         const scree_velocity *velocities, uint32_t stride,
                                         scree_error *error)
{
    return write_all(VELOCITY_WRITING, world, bodies, body_stride, count, velocities, stride,
                     error);
}

static written_value velocity_towards(const scree_world *world, uint32_t row, written_value value,
                                      bool is_precise)
{
    placement to = is_precise ? placement_of_precise_pose(world, row, value.target.precise_pose)
                              : placement_of_pose(world, row, value.target.pose);
    return (written_value){.velocity = world_velocity_towards(world, row, to, value.target.dt)};
}

static scree_status check_reach(const scree_world *world, uint32_t row, written_value velocity,
                                scree_error *error)
{
    if (check_velocity(world, row, velocity, NULL))
        return FAIL(error, SCREE_INVALID, " is too far to reach in that time");
    return SCREE_OK;
}

static scree_status check_target(const scree_world *world, uint32_t row, written_value value,
                                 scree_error *error)
{
    TRY(check_pose(world, row, value, error));
    return check_reach(world, row, velocity_towards(world, row, value, false), error);
}

static scree_status check_precise_target(const scree_world *world, uint32_t row,
                                         written_value value, scree_error *error)
{
    TRY(check_precise_pose(world, row, value, error));
    return check_reach(world, row, velocity_towards(world, row, value, true), error);
}

static void set_target(scree_world *world, uint32_t row, written_value value)
{
    set_velocity(world, row, velocity_towards(world, row, value, false));
}

static void set_precise_target(scree_world *world, uint32_t row, written_value value)
{
    set_velocity(world, row, velocity_towards(world, row, value, true));
}

scree_status scree_bodies_set_targets(scree_world *world, const scree_body *bodies,
                                      uint32_t body_stride, uint32_t count, const scree_pose *poses,
                                      uint32_t stride, float dt, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_dt(error, dt));
    const writing writing = {check_target, set_target, "poses", sizeof *poses,
                             .common.target.dt = dt};
    return write_all(writing, world, bodies, body_stride, count, poses, stride, error);
}

scree_status scree_bodies_set_precise_targets(scree_world *world, const scree_body *bodies,
                                              uint32_t body_stride, uint32_t count,
                                              const scree_precise_pose *poses, uint32_t stride,
                                              float dt, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_dt(error, dt));
    const writing writing = {check_precise_target, set_precise_target, "poses", sizeof *poses,
                             .common.target.dt = dt};
    return write_all(writing, world, bodies, body_stride, count, poses, stride, error);
}

const writing FORCE_WRITING = {check_push, add_force, "forces", sizeof(scree_push),
                               .subject = BODIES};

scree_status scree_bodies_apply_forces(scree_world *world, const scree_body *bodies,
                                       uint32_t body_stride, uint32_t count,
                                       const scree_push *forces, uint32_t stride,
                                       scree_error *error)
{
    return write_all(FORCE_WRITING, world, bodies, body_stride, count, forces, stride, error);
}

const writing FORCE_AT_WRITING = {check_push_at, add_force_at, "forces", sizeof(scree_push_at),
                                  .subject = BODIES};

scree_status scree_bodies_apply_forces_at(scree_world *world, const scree_body *bodies,
                                          uint32_t body_stride, uint32_t count,
                                          const scree_push_at *forces, uint32_t stride,
                                          scree_error *error)
{
    return write_all(FORCE_AT_WRITING, world, bodies, body_stride, count, forces, stride, error);
}

const writing IMPULSE_WRITING = {check_push, add_impulse, "impulses", sizeof(scree_push),
                                 .subject = BODIES};

scree_status scree_bodies_apply_impulses(scree_world *world, const scree_body *bodies,
                                         uint32_t body_stride, uint32_t count,
                                         const scree_push *impulses, uint32_t stride,
                                         scree_error *error)
{
    return write_all(IMPULSE_WRITING, world, bodies, body_stride, count, impulses, stride, error);
}

const writing IMPULSE_AT_WRITING = {check_push_at, add_impulse_at, "impulses",
                                    sizeof(scree_push_at), .subject = BODIES};

scree_status scree_bodies_apply_impulses_at(scree_world *world, const scree_body *bodies,
                                            uint32_t body_stride, uint32_t count,
                                            const scree_push_at *impulses, uint32_t stride,
                                            scree_error *error)
{
    return write_all(IMPULSE_AT_WRITING, world, bodies, body_stride, count, impulses, stride,
                     error);
}

scree_status scree_body_set_pose(scree_world *world, scree_body body, scree_pose pose,
                                 scree_error *error)
{
    return scree_bodies_set_poses(world, &body, 0, 1, &pose, 0, error);
}

scree_status scree_body_set_precise_pose(scree_world *world, scree_body body,
                                         scree_precise_pose pose, scree_error *error)
{
    return scree_bodies_set_precise_poses(world, &body, 0, 1, &pose, 0, error);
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
