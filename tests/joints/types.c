/* What each type of joint holds, against closed forms. */
#include "rig.h"

/* Between the first and the fourth time that the body passes x = 0 to the left. */
static double period_of(scree_world *world, scree_body body)
{
    double passes[4], before = (double)state_of(world, body).center.x;
    for (int n = 0, count = 0; count < 4; n++) {
        cr_assert_lt(n, 1000, "it does not swing");
        step(world, 1);
        double x = (double)state_of(world, body).center.x;
        if (before > 0 && x <= 0)
            passes[count++] = (n + before / (before - x)) * (double)DT;
        before = x;
    }
    return (passes[3] - passes[0]) / 3;
}

Test(types, pendulums_have_their_periods)
{
    const double swing = 0.2, length = 2;
    for (int hinged = 0; hinged < 2; hinged++) {
        scree_world *world = make_world(default_world());
        scree_body bob = add_body(
            world, circle(1), .at = {(float)(length * sin(swing)), (float)(-length * cos(swing))});
        join(world, hinged ? joint_at(SCREE_JOINT_REVOLUTE, WORLD, bob, 0, 0)
                           : link_between(world, WORLD, bob));
        /* On a hinge the disc turns as it swings; on a rod to its centre it does not. */
        double gyration = length * length + (hinged ? 0.5 : 0);
        expect_within(period_of(world, bob),
                      TURN * sqrt(gyration / (GRAVITY * length)) * (1 + swing * swing / 16), 0.001);
        scree_world_destroy(world);
    }
}

Test(types, each_reports_the_weight_that_it_carries)
{
    for (scree_joint_type type = 0; type < SCREE_JOINT_TARGET; type++) {
        scree_world *world = make_world(default_world());
        scree_body weight = add_block(world, .at = {0, -2}, .density = 7);
        scree_joint joint =
            join(world, type == SCREE_JOINT_DISTANCE ? link_between(world, WORLD, weight)
                                                     : joint_at(type, WORLD, weight, 0, 0));
        step(world, 60);
        scree_joint_state state = joint_state(world, joint);
        expect_within(state.force.y, 7 * GRAVITY, 0.001);
        expect_near(state.force.x, 0, 0.001);
        expect_near(state.torque, 0, 0.001);
        expect_near(state.separation, 0, 0.001);
        expect_near(state_of(world, weight).center.y, -2, 0.001);
        scree_world_destroy(world);
    }
}

Test(types, a_weld_and_a_slider_hold_a_cantilever)
{
    for (int welded = 0; welded < 2; welded++) {
        scree_world *world = make_world(default_world());
        scree_body beam = add_body(world, box(4, 0.5F), .at = {2, 0});
        scree_joint joint = join(
            world, joint_at(welded ? SCREE_JOINT_WELD : SCREE_JOINT_PRISMATIC, WORLD, beam, 0, 0));
        step(world, 120);
        expect_within(joint_state(world, joint).force.y, 2 * GRAVITY, 0.005);
        expect_within(joint_state(world, joint).torque, 2 * GRAVITY * 2, 0.005);
        expect_near(state_of(world, beam).pose.angle, 0, 0.002);
        scree_world_destroy(world);
    }
}

Test(types, springs_sag_by_gravity_over_their_frequency_squared)
{
    const scree_joint_type types[] = {SCREE_JOINT_WELD, SCREE_JOINT_WHEEL, SCREE_JOINT_TARGET};
    for (uint32_t i = 0; i < COUNT(types); i++) {
        scree_world *world = make_world(default_world());
        scree_body block = add_block(world, .density = 5);
        scree_joint_def def = joint_at(types[i], WORLD, block, 0, 0);
        def.axis = (scree_vec2){0, 3};
        def.linear.hertz = 2;
        def.linear.damping_ratio = 1;
        join(world, def);
        step(world, 180);
        expect_within(state_of(world, block).center.y, -GRAVITY / pow(2 * TURN, 2), 0.01);
        scree_world_destroy(world);
    }
}

Test(types, a_slider_and_a_wheel_run_down_their_axis_and_only_the_wheel_turns)
{
    for (int wheel = 0; wheel < 2; wheel++) {
        scree_world *world = make_world(default_world());
        scree_body block = add_block(world, .spin = 2);
        scree_joint_def def =
            joint_at(wheel ? SCREE_JOINT_WHEEL : SCREE_JOINT_PRISMATIC, WORLD, block, 0, 0);
        def.axis = (scree_vec2){4, -3};
        scree_joint joint = join(world, def);
        step(world, 60);
        scree_body_state state = state_of(world, block);
        expect_within(state.velocity.linear.x, 0.6 * GRAVITY * 0.8, 0.001);
        expect_within(state.velocity.linear.y, 0.6 * GRAVITY * -0.6, 0.001);
        expect_near(state.pose.angle, 2 * wheel, 0.005);
        expect_within(joint_state(world, joint).position, 0.6 * GRAVITY / 2, 0.01);
        scree_world_destroy(world);
    }
}

Test(types, a_rope_is_slack_until_it_is_taut)
{
    scree_world *world = make_world(default_world());
    scree_body weight = add_block(world, .at = {0, -1});
    scree_joint_def def = link_between(world, WORLD, weight);
    def.linear.upper = 3;
    scree_joint rope = join(world, def);
    step(world, 30);
    expect_within(speed_of(world, weight), GRAVITY / 2, 0.001);
    expect_near(joint_state(world, rope).force.y, 0, 0);
    step(world, 60);
    expect_near(joint_state(world, rope).position, 3, 0.001);
    expect_within(joint_state(world, rope).force.y, GRAVITY, 0.001);
    scree_world_destroy(world);
}

Test(types, a_target_drags_a_body_to_a_pose)
{
    scree_world *world = make_world(weightless_world());
    scree_body block = add_block(world, .density = 20);
    scree_joint_def def = joint_at(SCREE_JOINT_TARGET, WORLD, block, 0, 0);
    def.linear.hertz = def.angular.hertz = 3;
    def.linear.damping_ratio = def.angular.damping_ratio = 1;
    scree_joint hand = join(world, def);
    assert_ok(scree_joints_set_targets(world, &hand, 0, 1, &(scree_pose){{3, -4}, 2}, 0, NULL));
    step(world, 90);
    scree_pose pose = state_of(world, block).pose;
    expect_near(pose.position.x, 3, 0.001);
    expect_near(pose.position.y, -4, 0.001);
    expect_near(pose.angle, 2, 0.001);
    scree_world_destroy(world);
}

Test(types, friction_from_above_is_the_same_in_every_direction)
{
    scree_world *world = make_world(weightless_world());
    scree_body puck = add_block(world, .velocity = {3, 4});
    scree_joint_def def = joint_at(SCREE_JOINT_TARGET, WORLD, puck, 0, 0);
    def.linear.motor_force = 5;
    join(world, def);
    step(world, 90);
    expect_within(state_of(world, puck).center.x, 0.6 * 25 / (2 * 5), 0.01);
    expect_within(state_of(world, puck).center.y, 0.8 * 25 / (2 * 5), 0.01);
    scree_world_destroy(world);
}

Test(types, driven_wheels_roll_a_car_at_their_rim_speed)
{
    scree_world *world = make_world(default_world());
    add_ground(world);
    scree_body chassis = add_body(world, box(3, 0.4F), .at = {0, 0.8F});
    for (int side = -1; side <= 1; side += 2) {
        scree_body tyre = add_body(world, circle(0.5F), .at = {(float)side, 0.5F});
        scree_joint_def def = joint_at(SCREE_JOINT_WHEEL, chassis, tyre, (float)side, 0.5F);
        def.axis = (scree_vec2){0, 1};
        def.linear.hertz = 4;
        def.linear.damping_ratio = 0.7F;
        def.angular.motor_speed = -6;
        def.angular.motor_force = 2;
        join(world, def);
    }
    step(world, 240);
    expect_within(state_of(world, chassis).velocity.linear.x, 6 * 0.5, 0.01);
    scree_world_destroy(world);
}

Test(types, none_changes_the_momentum_of_a_free_pair)
{
    for (scree_joint_type type = 0; type <= SCREE_JOINT_TARGET; type++) {
        scree_world *world = make_world(weightless_world());
        scree_body pair[] = {
            add_block(world, .at = {-1, 0}, .velocity = {0, -1}, .spin = 1),
            add_block(world, .at = {1, 0}, .velocity = {0.2F, 0.5F}, .density = 3)};
        scree_joint_def def = joint_at(type, pair[0], pair[1], 0, 0.25F);
        def.anchor_b.x = type == SCREE_JOINT_DISTANCE ? 1 : 0;
        def.linear.hertz = type == SCREE_JOINT_WHEEL || type == SCREE_JOINT_TARGET ? 2 : 0;
        join(world, def);
        step(world, 120);
        double x = 0, y = 0, about_origin = 0;
        for (int i = 0; i < 2; i++) {
            scree_body_state s = state_of(world, pair[i]);
            scree_vec2 v = s.velocity.linear;
            x += (double)(s.mass * v.x);
            y += (double)(s.mass * v.y);
            about_origin +=
                (double)(s.mass * (s.center.x * v.y - s.center.y * v.x + s.velocity.angular / 6));
        }
        expect_near(x, 0.6, 1e-4);
        expect_near(y, 0.5, 1e-4);
        expect_within(about_origin, 1 + 1 / 6.0 + 1.5, 0.01);
        scree_world_destroy(world);
    }
}
