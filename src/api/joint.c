/* Creating, changing and destroying joints. */
#include "api/joint.h"

#include "api/write.h"
#include "dynamics/joint_params.h"
#include "world/activation.h"

static void wake_ends(scree_world *world, uint32_t slot)
{
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t row = joint_body_row(&world->joints, &world->bodies, slot, side);
        if (row != NO_SLOT)
            world_wake(world, row);
    }
}

/* After a joint has come or gone, or changed whether its bodies collide. */
static void rewire(scree_world *world, uint32_t slot)
{
    wake_ends(world, slot);
    world->joints_stale = true;
    world->pairs_stale |= world->joints.ends[slot].body[0] != NO_SLOT;
}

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
        uint32_t slot = table_take_slot(&joints->table);
        joints->def[slot] = def;
        joints->ends[slot] = (joint_ends){
            .body = {def.body_a.id ? (uint32_t)def.body_a.id : NO_SLOT, (uint32_t)def.body_b.id}};
        joints->impulses[slot] = (joint_impulses){0};
        joint_link(joints, &world->bodies, slot);
        joint_compile(joints, &world->bodies, slot);
        rewire(world, slot);
        if (handles)
            write_element(handles, stride, i, &(scree_joint){table_handle(&joints->table, slot)},
                          sizeof *handles);
    }
    return SCREE_OK;
}

scree_status scree_joints_create(scree_world *world, const scree_joint_def *defs, uint32_t count,
                                 scree_joint *joints, uint32_t joint_stride, scree_error *error)
{
    TRY(check_present(error, "world", world));
    TRY(check_input(error, "defs", defs, count));
    if (joints)
        TRY(check_output(error, "joints", joints, count, joint_stride, sizeof *joints));
    float_mode saved = float_mode_enter();
    scree_status status = create_all(world, defs, count, joints, joint_stride, error);
    float_mode_leave(saved);
    return status;
}

void world_destroy_joint(scree_world *world, uint32_t slot)
{
    rewire(world, slot);
    joint_unlink(&world->joints, &world->bodies, slot);
    table_give_slot(&world->joints.table, slot);
}

scree_status scree_joints_destroy(scree_world *world, const scree_joint *joints,
                                  uint32_t joint_stride, uint32_t count, scree_error *error)
{
    TRY(check_present(error, "world", world));
    stage_context context = world_context(world);
    TRY(check_handles(error, "joints", &world->joints.table, joints, joint_stride, count));
    TRY(check_distinct(error, "joints", joints, joint_stride, count, &context));
    for (uint32_t i = 0; i < count; i++)
        world_destroy_joint(world, (uint32_t)handle_at(joints, joint_stride, i));
    return SCREE_OK;
}

void world_break_joints(scree_world *world)
{
    const joints *joints = &world->joints;
    event_list *broken = &world->events.joints;
    for (uint32_t slot = 0; slot < joints->table.slots; slot++) {
        if (!joint_is_live(joints, slot) || !joints->impulses[slot].broken)
            continue;
        const scree_joint_def *def = &joints->def[slot];
        if (event_list_reserve(broken, &world->heap, 1, sizeof(scree_joint_event)))
            ((scree_joint_event *)broken->storage.data)[broken->count++] =
                (scree_joint_event){{table_handle(&joints->table, slot)},
                                    def->body_a,
                                    def->body_b,
                                    def->tag,
                                    joints->impulses[slot].force,
                                    joints->impulses[slot].torque,
                                    0};
        else
            world->events.incomplete = true;
        world_destroy_joint(world, slot);
    }
}

/* The impulse of a row that is gone must not be applied again. */
static void redefine(scree_world *world, uint32_t slot, const scree_joint_def *def)
{
    joints *joints = &world->joints;
    if (memcmp((const char *)&joints->def[slot], (const char *)def, sizeof *def) == 0)
        return;
    bool rewired = joints->def[slot].flags != def->flags;
    uint16_t rows = joints->rows[slot];
    joints->def[slot] = *def;
    joint_compile(joints, &world->bodies, slot);
    wake_ends(world, slot);
    if (rows != joints->rows[slot])
        world->joints_stale = true;
    joint_impulses *impulses = &joints->impulses[slot];
    for (int which = 0; which < MOTIONS; which++)
        if (rows_on(rows & ~joints->rows[slot], which))
            impulses->motion[which] = (motion_impulses){0};
    if (!(joints->rows[slot] & ROW_POINT))
        impulses->point = (vec2){0, 0};
    for (uint32_t side = 0; rewired && side < 2; side++)
        if (joints->ends[slot].body[side] != NO_SLOT)
            joints_list_excluded(joints, &world->bodies,
                                 joint_body_row(joints, &world->bodies, slot, side));
    if (rewired)
        rewire(world, slot);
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
        redefine(world, (uint32_t)handle_at(handles, stride, i), &def);
    }
    return SCREE_OK;
}

scree_status scree_joints_set_defs(scree_world *world, const scree_joint *joints,
                                   uint32_t joint_stride, uint32_t count,
                                   const scree_joint_def *defs, scree_error *error)
{
    TRY(check_present(error, "world", world));
    TRY(check_handles(error, "joints", &world->joints.table, joints, joint_stride, count));
    TRY(check_input(error, "defs", defs, count));
    float_mode saved = float_mode_enter();
    scree_status status = redefine_all(world, joints, joint_stride, count, defs, error);
    float_mode_leave(saved);
    return status;
}

static void set_target(scree_world *world, uint32_t slot, written_value value)
{
    scree_joint_def def = world->joints.def[slot];
    def.anchor_a = value.pose.position;
    def.angular.rest = value.pose.angle;
    redefine(world, slot, &def);
}

scree_status scree_joints_set_targets(scree_world *world, const scree_joint *joints,
                                      uint32_t joint_stride, uint32_t count,
                                      const scree_pose *targets, uint32_t stride,
                                      scree_error *error)
{
    const writing writing = {check_pose, set_target, "targets", sizeof *targets, .subject = JOINTS};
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
