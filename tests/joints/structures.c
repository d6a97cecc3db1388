/* Many joints together: sleep, hubs, tiles and snapshots. */
#include "rig.h"

#include <stdlib.h>

/* Blocks that hang from one another below (x, 0), without touching. */
static void add_string(scree_world *world, float x, scree_body *links, scree_joint *joints,
                       uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        float top = -2 * (float)i;
        links[i] = add_block(world, .at = {x, top - 1});
        joints[i] =
            join(world, joint_at(SCREE_JOINT_REVOLUTE, i ? links[i - 1] : WORLD, links[i], x, top));
    }
}

Test(structures, a_string_sleeps_and_wakes_as_one_and_leaves_its_neighbour_asleep)
{
    for (int cause = 0; cause < 4; cause++) {
        scree_world *world = make_world(sleepy_world());
        scree_body links[4];
        scree_joint joints[4];
        add_string(world, 20, links, joints, 3);
        add_string(world, 0, links, joints, 4);
        step(world, 120);
        cr_assert_eq(stats_of(world).asleep, 7);
        expect_within(joint_state(world, joints[0]).force.y, 4 * GRAVITY, 0.005);
        scree_joint_def hinge = joint_def(world, joints[2]);
        change_joint(world, joints[2], hinge);
        step(world, 1);
        cr_expect_eq(stats_of(world).asleep, 7, "writing back the same is no change");
        hinge.angular.motor_force = 1;
        if (cause == 0)
            assert_ok(scree_body_set_velocity(world, links[3], (scree_velocity){{1, 0}, 0}, NULL));
        else if (cause == 1)
            assert_ok(scree_joint_destroy(world, joints[0], NULL));
        else if (cause == 2)
            change_joint(world, joints[2], hinge);
        else
            assert_ok(scree_body_destroy(world, links[0], NULL));
        step(world, 1);
        cr_expect_eq(stats_of(world).asleep, 3, "cause %d", cause);
        scree_world_destroy(world);
    }
}

Test(structures, a_sleeper_follows_the_body_that_it_hangs_from)
{
    for (int driven = 0; driven < 2; driven++) {
        scree_world *world = make_world(sleepy_world());
        scree_body hook =
            add_block(world, .type = driven ? SCREE_BODY_KINEMATIC : SCREE_BODY_STATIC);
        scree_body weight = add_block(world, .at = {0, -3});
        join(world, link_between(world, hook, weight));
        step(world, 120);
        cr_assert_gt(stats_of(world).asleep, 0);
        if (driven)
            assert_ok(scree_body_set_velocity(world, hook, (scree_velocity){{0, 0.1F}, 0}, NULL));
        else
            assert_ok(scree_body_set_pose(world, hook, (scree_pose){{0, 0.1F}, 0}, NULL));
        step(world, 60);
        expect_near(state_of(world, weight).center.y, -2.9, 0.005);
        scree_world_destroy(world);
    }
}

/* No two of a hub's joints can share a batch, and the larger hub's lie in several tiles. */
Test(structures, a_hub_carries_all_that_hangs_from_it)
{
    for (uint32_t spokes = 100; spokes <= 1000; spokes *= 10) {
        scree_world *world = make_world(default_world());
        scree_body hub = add_block(world, .density = (float)spokes);
        scree_joint axle = join(world, joint_at(SCREE_JOINT_WELD, WORLD, hub, 0, 0)), last = {0};
        for (uint32_t i = 0; i < spokes; i++) {
            scree_body weight = add_block(world, .at = {0, -2 - 2 * (float)i});
            last = join(world, link_between(world, hub, weight));
        }
        step(world, 60);
        cr_expect_eq(state_of(world, hub).joint_count, spokes + 1);
        expect_within(joint_state(world, axle).force.y, 2 * spokes * GRAVITY, 0.005);
        expect_within(joint_state(world, last).force.y, GRAVITY, 0.02);
        scree_world_destroy(world);
    }
}

Test(structures, every_link_of_many_strings_carries_the_weight_below_it)
{
    enum { STRINGS = 300, LINKS = 7 };
    scree_world_def def = default_world();
    def.threads = 3;
    scree_world *world = make_world(def);
    scree_body links[LINKS];
    scree_joint joints[STRINGS][LINKS];
    for (int i = 0; i < STRINGS; i++)
        add_string(world, (float)(2 * i), links, joints[i], LINKS);
    step(world, 120);
    double worst = 0;
    for (int i = 0; i < STRINGS; i++)
        for (int k = 0; k < LINKS; k++)
            worst = fmax(worst, fabs((double)joint_state(world, joints[i][k]).force.y -
                                     (LINKS - k) * GRAVITY));
    expect_near(worst, 0, 0.1);
    scree_world_destroy(world);
}

Test(structures, a_snapshot_goes_on_with_the_same_bits_and_handles)
{
    scree_world *world = make_world(sleepy_world()), *copy = make_world(default_world());
    scree_body links[6];
    scree_joint joints[6];
    add_string(world, 30, links, joints, 3);
    step(world, 60);
    add_string(world, 0, links, joints, 6);
    assert_ok(scree_joint_destroy(world, joints[5], NULL));
    scree_body last = links[4];
    for (scree_joint_type type = 0; type <= SCREE_JOINT_TARGET; type++) {
        scree_body next = add_block(world, .at = {(float)type + 0.5F, -9});
        scree_joint_def def = joint_at(type, last, next, (float)type, -9);
        def.anchor_b.x += type == SCREE_JOINT_DISTANCE ? 0.5F : 0;
        def.angular.motor_force = 1;
        join(world, def);
        last = next;
    }
    step(world, 20);
    uint64_t size = 0;
    assert_ok(scree_world_save(world, NULL, 0, &size, NULL));
    void *bytes = malloc(size);
    assert_ok(scree_world_save(world, bytes, size, &size, NULL));
    join(copy, joint_at(SCREE_JOINT_WELD, WORLD, add_block(copy), 0, 0));
    assert_ok(scree_world_restore(copy, bytes, size, NULL));
    free(bytes);

    cr_expect(scree_joint_exists(copy, joints[4]) && !scree_joint_exists(copy, joints[5]));
    scree_joint_def tether = link_between(world, WORLD, last);
    cr_expect_eq(join(world, tether).id, join(copy, tether).id);
    step(world, 100);
    step(copy, 100);
    cr_expect_eq(scree_world_hash(world), scree_world_hash(copy));
    cr_expect_eq(joint_state(world, joints[0]).force.y, joint_state(copy, joints[0]).force.y);
    scree_world_destroy(world);
    scree_world_destroy(copy);
}

Test(structures, debug_drawing_lists_the_enabled_joints_in_view)
{
    scree_world *world = make_world(default_world());
    scree_body links[3];
    scree_joint joints[3];
    add_string(world, 5, links, joints, 3);
    scree_drawn_joint drawn;
    uint32_t count = 0;
    const scree_aabb view = {{4, -1.6F}, {6, -1.4F}};
    assert_ok(scree_world_draw_joints(world, &view, &drawn, sizeof drawn, 1, &count, NULL));
    cr_expect(count == 1 && drawn.joint.id == joints[1].id);
    cr_expect(drawn.center_a.y == -1 && drawn.anchor_b.y == -2 && drawn.center_b.y == -3);
    assert_ok(scree_bodies_set_enabled(world, &links[2], 0, 1, &(uint8_t){0}, 0, NULL));
    assert_ok(scree_world_draw_joints(world, NULL, NULL, 0, 0, &count, NULL));
    cr_expect_eq(count, 2);
    scree_world_destroy(world);
}
