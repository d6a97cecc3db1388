/* What may sleep, among bodies that move slowly. */
#include "rig.h"

/* Near the top of each swing it is slower than the sleep speed for longer than the sleep time. */
Test(sleep, a_slow_pendulum_does_not_stop_at_the_top_of_its_swing)
{
    for (int degrees = 2; degrees <= 12; degrees++) {
        scree_world_def def = sleepy_world();
        def.gravity.y = -1;
        scree_world *world = make_world(def);
        float angle = (float)(degrees * TURN / 360);
        scree_body bob = add_body(world, circle(0.2F), .at = {5 * sinf(angle), -5 * cosf(angle)});
        join(world, link_between(world, WORLD, bob));
        for (int i = 0; i < 1200; i++) {
            step(world, 1);
            cr_assert(state_of(world, bob).awake, "from %d degrees, at step %d", degrees, i);
        }
        scree_world_destroy(world);
    }
}

/* A swing at the sleep speed reaches 24 mm. */
Test(sleep, a_damped_pendulum_sleeps_near_the_bottom)
{
    scree_world *world = make_world(sleepy_world());
    scree_body bob = add_body(world, circle(0.2F), .at = {1, -2}, .linear_damping = 1);
    join(world, link_between(world, WORLD, bob));
    step(world, 900);
    cr_expect_not(state_of(world, bob).awake);
    expect_near(state_of(world, bob).center.x, 0, 0.012);
    scree_world_destroy(world);
}

Test(sleep, a_body_that_gains_speed_however_gently_stays_awake)
{
    static const float slopes[] = {5e-4F, 3e-3F};
    for (uint32_t i = 0; i < COUNT(slopes); i++) {
        scree_world *world = make_world(sleepy_world());
        add_ground(world, .angle = slopes[i]);
        scree_body ball = add_body(world, circle(0.5F), .at = {0, 0.5F});
        scree_body mote = add_block(world, .at = {5, 9}, .gravity_scale = slopes[i]);
        step(world, 600);
        expect_within(speed_of(world, ball), GRAVITY * (double)slopes[i] * 10 * 2 / 3, 0.02);
        expect_within(speed_of(world, mote), GRAVITY * (double)slopes[i] * 10, 0.001);
        scree_world_destroy(world);
    }
}

Test(sleep, a_motor_that_can_move_nothing_keeps_nothing_awake)
{
    static const float forces[] = {5, 1e6F, INFINITY};
    for (uint32_t i = 0; i < 2 * COUNT(forces); i++) {
        scree_world *world = make_world(sleepy_world());
        scree_body block = add_block(world, .flags = i % 2 ? SCREE_BODY_FIXED_ROTATION : 0);
        scree_joint_def def = joint_at(SCREE_JOINT_REVOLUTE, WORLD, block, 0, 0);
        def.angular.motor_speed = 1;
        def.angular.motor_force = forces[i / 2];
        def.angular.lower = -0.5F;
        def.angular.upper = 0.5F;
        join(world, def);
        step(world, 180);
        cr_expect_not(state_of(world, block).awake, "run %u", i);
        expect_near(state_of(world, block).pose.angle, i % 2 ? 0 : 0.5, 0.02);
        scree_world_destroy(world);
    }
}
