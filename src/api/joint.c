/* Creating, changing and destroying joints. */
#include "api/joint_def.h"
#include "api/write.h"
#include "world/joints.h"

static scree_status create_all(scree_world *world, const scree_joint_def *defs, uint32_t count,
                               scree_joint *handles, uint32_t stride, scree_error *error)
{
    joints *joints = &world->joints;
    if (count > MAX_JOINTS - joints->table.count)
        return FAIL(error, SCREE_LIMIT, "count is %u, which would pass the limit of %d joints",
                    count, MAX_JOINTS);
    scree_joint_def def;
    for (uint32_t i = 0; i < count; i++) {
        scree_status status = read_joint_def(world, defs, i, &def, error);
        if (status != SCREE_OK)
            return fail_within(error, status, "defs", i);
    }
    if (!table_reserve(&joints->table, &world->heap, count))
        return fail_no_memory(error);
    for (uint32_t i = 0; i < count; i++) {
        read_joint_def(world, defs, i, &def, NULL);
        scree_joint joint = world_add_joint(world, &def);
        if (handles)
            write_element(handles, stride, i, &joint, sizeof joint);
    }
    return SCREE_OK;
}

scree_status scree_joints_create(scree_world *world, const scree_joint_def *defs, uint32_t count,
                                 scree_joint *joints, uint32_t joint_stride, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "world", world));
    TRY(check_input(error, "defs", defs, count));
    if (joints)
        TRY(check_output(error, "joints", joints, count, joint_stride, sizeof *joints));
    return create_all(world, defs, count, joints, joint_stride, error);
}

scree_status scree_joints_destroy(scree_world *world, const scree_joint *joints,
                                  uint32_t joint_stride, uint32_t count, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "world", world));
    stage_context context = world_context(world);
    TRY(check_handles(error, "joints", &world->joints.table, joints, joint_stride, count));
    TRY(check_distinct(error, "joints", joints, joint_stride, count, &context));
    for (uint32_t i = 0; i < count; i++)
        world_remove_joint(world, (uint32_t)handle_at(joints, joint_stride, i));
    return SCREE_OK;
}

static scree_status redefine_all(scree_world *world, const scree_joint *handles, uint32_t stride,
                                 uint32_t count, const scree_joint_def *defs, scree_error *error)
{
    scree_joint_def def;
    for (uint32_t i = 0; i < count; i++) {
        const scree_joint_def *old = &world->joints.def[(uint32_t)handle_at(handles, stride, i)];
        scree_status status = read_joint_def(world, defs, i, &def, error);
        if (status == SCREE_OK && (def.type != old->type || def.body_a.id != old->body_a.id ||
                                   def.body_b.id != old->body_b.id))
            status = FAIL(error, SCREE_INVALID, " has another type or other bodies than its joint");
        if (status != SCREE_OK)
            return fail_within(error, status, "defs", i);
    }
    for (uint32_t i = 0; i < count; i++) {
        read_joint_def(world, defs, i, &def, NULL);
        world_redefine_joint(world, (uint32_t)handle_at(handles, stride, i), &def);
    }
    return SCREE_OK;
}

scree_status scree_joints_set_defs(scree_world *world, const scree_joint *joints,
                                   uint32_t joint_stride, uint32_t count,
                                   const scree_joint_def *defs, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_present(error, "world", world));
    TRY(check_handles(error, "joints", &world->joints.table, joints, joint_stride, count));
    TRY(check_input(error, "defs", defs, count));
    return redefine_all(world, joints, joint_stride, count, defs, error);
}

static scree_status check_target(const scree_world *world, uint32_t slot, written_value value,
                                 scree_error *error)
{
    TRY(check_pose(world, slot, value, error));
    scree_joint_def def = world->joints.def[slot];
    def.anchor_a = value.pose.position;
    return def.offset.x != 0 || def.offset.y != 0 ? check_joint_numbers(world, &def, error)
                                                  : SCREE_OK;
}

static void set_target(scree_world *world, uint32_t slot, written_value value)
{
    scree_joint_def def = world->joints.def[slot];
    def.anchor_a = value.pose.position;
    def.angular.rest = value.pose.angle;
    world_redefine_joint(world, slot, &def);
}

scree_status scree_joints_set_targets(scree_world *world, const scree_joint *joints,
                                      uint32_t joint_stride, uint32_t count,
                                      const scree_pose *targets, uint32_t stride,
                                      scree_error *error)
{
    const writing writing = {check_target, set_target, "targets", sizeof *targets,
                             .subject = JOINTS};
    return write_all(writing, world, joints, joint_stride, count, targets, stride, error);
}

scree_status scree_joint_create(scree_world *world, const scree_joint_def *def, scree_joint *joint,
                                scree_error *error)
{
    return scree_joints_create(world, def, 1, joint, sizeof *joint, error);
}

scree_status scree_joint_destroy(scree_world *world, scree_joint joint, scree_error *error)
{
    return scree_joints_destroy(world, &joint, 0, 1, error);
}
