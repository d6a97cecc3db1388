#include "world/joints.h"

#include "base/trig.h"
#include "dynamics/joint_params.h"
#include "world/invalidate.h"
#include "world/waking.h"

#include <string.h>

static void wake_ends(scree_world *world, uint32_t slot)
{
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t row = joint_body_row(&world->joints, &world->bodies, slot, side);
        if (row != NO_SLOT)
            world_wake(world, row);
    }
}

/* After a joint has come or gone, or changed whether its bodies collide. */
static void note_connection(scree_world *world, uint32_t slot)
{
    wake_ends(world, slot);
    world_invalidate(world, CHANGE_JOINT_ROWS, 0);
    if (world->joints.ends[slot].body[0] != NO_SLOT)
        world_invalidate(world, CHANGE_BODY_FILTER, 0);
}

scree_joint world_add_joint(scree_world *world, const scree_joint_def *def)
{
    joints *joints = &world->joints;
    uint32_t slot = table_take_slot(&joints->table);
    joints->def[slot] = *def;
    joints->ends[slot] = (joint_ends){
        .body = {def->body_a.id ? (uint32_t)def->body_a.id : NO_SLOT, (uint32_t)def->body_b.id}};
    joints->impulses[slot] = (joint_impulses){0};
    joint_link(joints, &world->bodies, slot);
    joint_compile(joints, &world->bodies, slot);
    note_connection(world, slot);
    return (scree_joint){table_handle(&joints->table, slot)};
}

void world_remove_joint(scree_world *world, uint32_t slot)
{
    note_connection(world, slot);
    joint_unlink(&world->joints, &world->bodies, slot);
    table_give_slot(&world->joints.table, slot);
}

/* The impulse of a row that is gone must not be applied again. */
void world_redefine_joint(scree_world *world, uint32_t slot, const scree_joint_def *def)
{
    joints *joints = &world->joints;
    if (memcmp((const char *)&joints->def[slot], (const char *)def, sizeof *def) == 0)
        return;
    bool flags_changed = joints->def[slot].flags != def->flags;
    uint16_t rows = joints->rows[slot];
    joints->def[slot] = *def;
    joint_compile(joints, &world->bodies, slot);
    wake_ends(world, slot);
    if (rows != joints->rows[slot])
        world_invalidate(world, CHANGE_JOINT_ROWS, 0);
    joint_impulses *impulses = &joints->impulses[slot];
    for (int which = 0; which < MOTIONS; which++)
        if (rows_on(rows & ~joints->rows[slot], which))
            impulses->motion[which] = (motion_impulses){0};
    if (!(joints->rows[slot] & ROW_POINT))
        impulses->point = (vec2){0, 0};
    if (!flags_changed)
        return;
    for (uint32_t side = 0; side < 2; side++)
        if (joints->ends[slot].body[side] != NO_SLOT)
            joints_list_excluded(joints, &world->bodies,
                                 joint_body_row(joints, &world->bodies, slot, side));
    note_connection(world, slot);
}

void world_break_joints(scree_world *world)
{
    const joints *joints = &world->joints;
    event_report *report = &world->events.report;
    FOR_PLANNED_JOINTS (slot, &world->joint_plan) {
        const joint_impulses *last = &joints->impulses[slot];
        if (!joint_is_live(joints, slot) || !last->broken)
            continue;
        const scree_joint_def *def = &joints->def[slot];
        if (list_reserve(&report->joints, &world->heap, 1, sizeof(scree_joint_event)))
            LIST_APPEND(&report->joints, scree_joint_event) =
                (scree_joint_event){.joint = {table_handle(&joints->table, slot)},
                                    .body_a = def->body_a,
                                    .body_b = def->body_b,
                                    .tag = def->tag,
                                    .force = last->force,
                                    .torque = last->torque};
        else
            report->incomplete = true;
        world_remove_joint(world, slot);
    }
}

/* What an anchor is measured from: its body's origin, or for the fixed world the offset. */
static precise_pose frame_of(const scree_world *world, const scree_joint_def *def, uint32_t side)
{
    scree_body body = side ? def->body_b : def->body_a;
    if (body.id == 0)
        return (precise_pose){def->offset, {1, 0}};
    uint32_t row = world->bodies.table.row_of_slot[(uint32_t)body.id];
    return (precise_pose){body_precise_origin(&world->bodies, row),
                          world->bodies.pose[row].rotation};
}

position joint_anchor(const scree_world *world, const scree_joint_def *def, uint32_t side)
{
    precise_pose frame = frame_of(world, def, side);
    return position_add(frame.center,
                        vec2_rotate(frame.rotation, side ? def->anchor_b : def->anchor_a));
}

static vec2 anchor_in(precise_pose frame, position anchor)
{
    return vec2_unrotate(frame.rotation, position_sub(anchor, frame.center));
}

void joint_def_to_bodies(const scree_world *world, scree_joint_def *def)
{
    precise_pose a = frame_of(world, def, 0);
    precise_pose b = frame_of(world, def, 1);
    if (def->type == SCREE_JOINT_DISTANCE && def->linear.rest == 0)
        def->linear.rest = vec2_length(vec2_sub(def->anchor_b, def->anchor_a));
    def->anchor_b = anchor_in(b, position_add(def->offset, def->anchor_b));
    if (def->body_a.id) {
        def->anchor_a = anchor_in(a, position_add(def->offset, def->anchor_a));
        def->offset = (position){0, 0};
    }
    def->axis = vec2_unrotate(a.rotation, def->axis);
    def->reference_angle = angle_of(vec2_unrotate(a.rotation, b.rotation));
    def->flags &= ~(uint32_t)SCREE_JOINT_IN_WORLD;
}

static float separation_of(const joint_params *params, float position, float across)
{
    if (params->point.hertz == RIGID)
        return position;
    float past = larger(
        larger(params->drive[SLIDE].lower - position, position - params->drive[SLIDE].upper), 0);
    if (params->hold[SLIDE].hertz == RIGID)
        past = position - params->hold[SLIDE].rest;
    return vec2_length((vec2){past, params->has_across * across});
}

scree_joint_state world_joint_state(const scree_world *world, uint32_t slot)
{
    const scree_joint_def *def = &world->joints.def[slot];
    const joint_params *params = &world->joints.params[slot];
    precise_pose a = frame_of(world, def, 0);
    precise_pose b = frame_of(world, def, 1);
    const position anchor[2] = {joint_anchor(world, def, 0), joint_anchor(world, def, 1)};
    scree_joint_state state = {
        .force = world->joints.impulses[slot].force,
        .torque = world->joints.impulses[slot].torque,
        .angle = joint_middle_angle(def) +
                 angle_of(vec2_unrotate(vec2_rotate(a.rotation, params->reference), b.rotation)),
        .anchor_a = position_rounded(anchor[0]),
        .anchor_b = position_rounded(anchor[1]),
        .type = def->type,
        .flags = def->flags,
        .tag = def->tag};
    vec2 apart =
        vec2_unrotate(vec2_rotate(a.rotation, params->axis), position_sub(anchor[1], anchor[0]));
    state.position = params->has_across > 0 ? apart.x : vec2_length(apart);
    state.separation = separation_of(params, state.position, apart.y);
    return state;
}
