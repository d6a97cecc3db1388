/* Reading joints into the caller's arrays. */
#include "api/check.h"
#include "api/listing.h"
#include "world/joints.h"

static scree_status check_reading(const scree_world *world, const scree_joint *joints,
                                  uint32_t stride, uint32_t count, const char *name,
                                  const void *out, uint32_t size, scree_error *error)
{
    TRY(check_present(error, "world", world));
    TRY(check_handles(error, "joints", &world->joints.table, joints, stride, count));
    TRY(check_count(error, "size", size, sizeof(scree_vec2), UINT32_MAX));
    return check_input(error, name, out, count);
}

scree_status scree_joints_get_defs(const scree_world *world, const scree_joint *joints,
                                   uint32_t joint_stride, uint32_t count, scree_joint_def *defs,
                                   uint32_t size, scree_error *error)
{
    TRY(check_reading(world, joints, joint_stride, count, "defs", defs, size, error));
    for (uint32_t i = 0; i < count; i++)
        def_write((char *)defs + (size_t)i * size, size,
                  &world->joints.def[(uint32_t)handle_at(joints, joint_stride, i)], sizeof *defs);
    return SCREE_OK;
}

scree_status scree_joints_get_states(const scree_world *world, const scree_joint *joints,
                                     uint32_t joint_stride, uint32_t count,
                                     scree_joint_state *states, uint32_t size, scree_error *error)
{
    ENTER_FLOAT_MODE();
    TRY(check_reading(world, joints, joint_stride, count, "states", states, size, error));
    for (uint32_t i = 0; i < count; i++) {
        scree_joint_state state =
            world_joint_state(world, (uint32_t)handle_at(joints, joint_stride, i));
        record_write((char *)states + (size_t)i * size, size, &state, sizeof state);
    }
    return SCREE_OK;
}

scree_status scree_body_get_joints(const scree_world *world, scree_body body, scree_joint *joints,
                                   uint32_t capacity, uint32_t *count, scree_error *error)
{
    TRY(check_present(error, "world", world));
    TRY(check_handle(error, "body", &world->bodies.table, body.id));
    TRY(check_input(error, "joints", joints, capacity));
    uint32_t row = world->bodies.table.row_of_slot[(uint32_t)body.id];
    uint32_t written = 0;
    FOR_EDGES (edge, &world->joints, &world->bodies, row) {
        if (written == capacity)
            break;
        joints[written++].id = table_handle(&world->joints.table, edge / 2);
    }
    if (count)
        *count = world->bodies.edges[row].count;
    return SCREE_OK;
}

scree_status scree_world_get_joints(const scree_world *world, scree_joint *joints, uint32_t stride,
                                    uint32_t capacity, uint32_t *count, scree_error *error)
{
    TRY(check_present(error, "world", world));
    return list_handles(&world->joints.table, "joints", joints, stride, capacity, count, error);
}

uint32_t scree_joint_exists(const scree_world *world, scree_joint joint)
{
    return world && table_holds(&world->joints.table, joint.id);
}
