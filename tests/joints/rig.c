#include "rig.h"

scree_joint_def joint_at(scree_joint_type type, scree_body a, scree_body b, float x, float y)
{
    scree_joint_def def;
    scree_joint_def_init(&def, sizeof def);
    def.type = type;
    def.body_a = a;
    def.body_b = b;
    def.anchor_a = def.anchor_b = (scree_vec2){x, y};
    def.flags = SCREE_JOINT_IN_WORLD;
    return def;
}

scree_joint_def link_between(const scree_world *world, scree_body a, scree_body b)
{
    scree_joint_def def = joint_at(SCREE_JOINT_DISTANCE, a, b, 0, 0);
    if (a.id)
        def.anchor_a = state_of(world, a).center;
    def.anchor_b = state_of(world, b).center;
    return def;
}

scree_joint join(scree_world *world, scree_joint_def def)
{
    scree_joint joint = {0};
    scree_error error = {0};
    if (scree_joint_create(world, &def, &joint, &error) != SCREE_OK)
        cr_assert_fail("%s", error.message);
    return joint;
}

scree_joint_state joint_state(const scree_world *world, scree_joint joint)
{
    scree_joint_state state = {0};
    if (scree_joints_get_states(world, &joint, 0, 1, &state, sizeof state, NULL) != SCREE_OK)
        cr_assert_fail("the joint is gone");
    return state;
}

scree_joint_def joint_def(const scree_world *world, scree_joint joint)
{
    scree_joint_def def;
    assert_ok(scree_joints_get_defs(world, &joint, 0, 1, &def, sizeof def, NULL));
    return def;
}

void change_joint(scree_world *world, scree_joint joint, scree_joint_def def)
{
    assert_ok(scree_joints_set_defs(world, &joint, 0, 1, &def, NULL));
}
