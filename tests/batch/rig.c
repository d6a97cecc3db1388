#include "rig.h"

rig make_rig(scree_world_def def)
{
    rig r = {.world = make_world(def)};
    r.ground = add_ground(r.world);
    r.crate = add_body(r.world, box(1, 1), .at = {0, 0.5F});
    r.wheel = add_body(r.world, circle(1), .at = {-5, 3});
    scree_joint_def hinge;
    scree_joint_def_init(&hinge, sizeof hinge);
    hinge.body_b = r.wheel;
    hinge.anchor_a = (scree_vec2){-5, 3};
    hinge.break_force = 1000;
    assert_ok(scree_joint_create(r.world, &hinge, &r.hinge, NULL));
    assert_ok(scree_batch_create(r.world, COPIES, &r.batch, NULL));
    return r;
}

void destroy_rig(rig *r)
{
    scree_batch_destroy(r->batch);
    scree_world_destroy(r->world);
}

void step_batch(scree_batch *batch, int count)
{
    scree_error error = {0};
    for (int i = 0; i < count; i++)
        if (scree_batch_step(batch, DT, &error) != SCREE_OK)
            cr_assert_fail("%s", error.message);
}
