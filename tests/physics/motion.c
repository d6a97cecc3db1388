#include "support.h"

/* In a second of constant acceleration, sub-steps of 1/240 s overshoot by a / 480. */
static const double INTEGRATOR_ERROR = 1.0 / 470;

Test(motion, a_thrown_body_follows_a_parabola)
{
    scree_world *world = make_world(default_world());
    scree_body ball = add_body(world, circle(1), .at = {1, 2}, .velocity = {3, 4}, .spin = 2);
    step(world, 60);
    scree_body_state state = state_of(world, ball);
    expect_near(state.pose.position.x, 1 + 3, 1e-4);
    expect_near(state.pose.position.y, 2 + 4 - GRAVITY / 2, GRAVITY * INTEGRATOR_ERROR);
    expect_near(state.velocity.linear.y, 4 - GRAVITY, 1e-3);
    expect_near(state.pose.angle, 2, 1e-3);
    scree_world_destroy(world);
}

Test(motion, a_body_spins_about_its_center_of_mass)
{
    scree_world *world = make_world(weightless_world());
    scree_body body = add_body(world, shifted(box(1, 1), 2, 0), .spin = (float)M_PI / 2);
    step(world, 60);
    scree_body_state state = state_of(world, body);
    expect_near(state.center.x, 2, 1e-4);
    expect_near(state.center.y, 0, 1e-4);
    expect_near(state.pose.position.x, 2, 2e-3);
    expect_near(state.pose.position.y, -2, 2e-3);
    scree_world_destroy(world);
}

Test(motion, gravity_is_scaled_for_each_body)
{
    static const float scales[] = {0, 0.5F, -2};
    for (uint32_t i = 0; i < COUNT(scales); i++) {
        scree_world *world = make_world(default_world());
        scree_body ball = add_body(world, circle(1), .gravity_scale = scales[i]);
        step(world, 60);
        expect_within(state_of(world, ball).velocity.linear.y, -10 * scales[i], 1e-4);
        scree_world_destroy(world);
    }
}

Test(motion, damping_decays_velocity_exponentially)
{
    scree_world *world = make_world(weightless_world());
    scree_body ball = add_body(world, circle(1), .velocity = {5, 0}, .spin = 3,
                               .linear_damping = 0.5F, .angular_damping = 2);
    step(world, 60);
    expect_within(speed_of(world, ball), 5 * exp(-0.5), 0.01);
    expect_within(state_of(world, ball).velocity.angular, 3 * exp(-2), 0.01);
    scree_world_destroy(world);
}

Test(motion, a_damped_fall_reaches_its_terminal_speed)
{
    scree_world *world = make_world(default_world());
    scree_body ball = add_body(world, circle(1), .linear_damping = 2);
    step(world, 300);
    expect_within(speed_of(world, ball), GRAVITY / 2, 0.01);
    scree_world_destroy(world);
}

Test(motion, no_hidden_cap_slows_a_fast_body)
{
    scree_world *world = make_world(weightless_world());
    scree_body shot = add_body(world, circle(0.1F), .velocity = {0, 10000}, .spin = 500);
    for (int i = 0; i < 10; i++)
        assert_ok(scree_world_step(world, 0.001F, NULL));
    scree_body_state state = state_of(world, shot);
    expect_within(state.pose.position.y, 100, 1e-5);
    expect_near(state.velocity.linear.y, 10000, 0);
    expect_near(state.velocity.angular, 500, 0);
    scree_world_destroy(world);
}

Test(motion, max_speed_caps_the_speed_and_keeps_the_direction)
{
    scree_world_def def = weightless_world();
    def.max_speed = 5;
    scree_world *world = make_world(def);
    scree_body fast = add_body(world, circle(1), .velocity = {30, 40});
    scree_body slow = add_body(world, circle(1), .at = {-10, 0}, .velocity = {0, 4});
    step(world, 60);
    expect_within(speed_of(world, fast), 5, 1e-4);
    expect_within(state_of(world, fast).pose.position.x, 3, 1e-3);
    expect_within(state_of(world, fast).pose.position.y, 4, 1e-3);
    expect_near(speed_of(world, slow), 4, 0);
    scree_world_destroy(world);
}

/* The box of the next tests has mass 6 and inertia 6.5. */
static scree_body add_plate(scree_world *world)
{
    return add_body(world, box(2, 3), .at = {10, 20});
}

static void expect_velocity(const scree_world *world, scree_body body, double x, double y,
                            double spin)
{
    scree_velocity velocity = state_of(world, body).velocity;
    expect_within(velocity.linear.x, x, 1e-4);
    expect_within(velocity.linear.y, y, 1e-4);
    expect_within(velocity.angular, spin, 1e-4);
}

Test(motion, forces_add_up_and_last_one_step)
{
    scree_world *world = make_world(weightless_world());
    scree_body plate = add_plate(world);
    assert_ok(scree_body_apply_force(world, plate, (scree_push){{360, 0}, 390}, NULL));
    assert_ok(scree_body_apply_force(world, plate, (scree_push){{360, -360}, 0}, NULL));
    expect_velocity(world, plate, 0, 0, 0);
    step(world, 5);
    expect_velocity(world, plate, 2, -1, 1);
    scree_world_destroy(world);
}

Test(motion, a_force_off_center_also_turns_the_body)
{
    scree_world *world = make_world(weightless_world());
    scree_body plate = add_plate(world);
    scree_push_at force = {.linear = {0, 360}, .point = {11, 20}};
    assert_ok(scree_bodies_apply_forces_at(world, &plate, 0, 1, &force, 0, NULL));
    step(world, 1);
    expect_velocity(world, plate, 0, 1, 6 / 6.5);
    scree_world_destroy(world);
}

Test(motion, impulses_change_the_velocity_at_once)
{
    scree_world *world = make_world(weightless_world());
    scree_body plate = add_plate(world);
    assert_ok(scree_body_apply_impulse(world, plate, (scree_push){{0, 12}, 6.5F}, NULL));
    expect_velocity(world, plate, 0, 2, 1);
    scree_push_at impulse = {.linear = {13, 0}, .point = {10, 21.5F}};
    assert_ok(scree_bodies_apply_impulses_at(world, &plate, 0, 1, &impulse, 0, NULL));
    expect_velocity(world, plate, 13.0 / 6, 2, 1 - 3);
    scree_world_destroy(world);
}

Test(motion, nothing_turns_a_body_of_fixed_rotation)
{
    scree_world *world = make_world(default_world());
    add_ground(world);
    scree_body tilted = add_body(world, box(1, 1), .at = {0, 2}, .angle = 0.3F, .spin = 4,
                                 .flags = SCREE_BODY_FIXED_ROTATION);
    assert_ok(scree_body_apply_impulse(world, tilted, (scree_push){{1, 0}, 5}, NULL));
    step(world, 120);
    scree_body_state state = state_of(world, tilted);
    expect_near(state.pose.angle, 0.3, 1e-5);
    expect_near(state.velocity.angular, 0, 0);
    expect_near(state.pose.position.y, (cos(0.3) + sin(0.3)) / 2, 0.002);
    scree_world_destroy(world);
}

Test(motion, a_kinematic_body_ignores_gravity_pushes_and_obstacles)
{
    scree_world *world = make_world(default_world());
    scree_body ram = add_body(world, box(1, 1), .type = SCREE_BODY_KINEMATIC, .velocity = {2, 0});
    add_body(world, box(1, 1), .type = SCREE_BODY_STATIC, .at = {1.5F, 0.9F});
    scree_body load =
        add_body(world, circle(0.25F), .at = {2, 0}, .density = 1000, .gravity_scale = 0);
    assert_ok(scree_body_apply_impulse(world, ram, (scree_push){{0, 50}, 50}, NULL));
    step(world, 120);
    expect_velocity(world, ram, 2, 0, 0);
    expect_near(state_of(world, ram).pose.position.x, 4, 1e-3);
    expect_within(state_of(world, load).velocity.linear.x, 2, 0.02);
    scree_world_destroy(world);
}

Test(motion, a_kinematic_platform_carries_its_load)
{
    scree_world *world = make_world(default_world());
    add_body(world, box(10, 1), .type = SCREE_BODY_KINEMATIC, .velocity = {1, 0.5F});
    scree_body crate = add_body(world, box(1, 1), .at = {0, 1});
    step(world, 120);
    scree_body_state state = state_of(world, crate);
    expect_near(state.velocity.linear.x, 1, 0.005);
    expect_near(state.velocity.linear.y, 0.5, 0.005);
    expect_near(state.pose.position.y, 2, 0.005);
    scree_world_destroy(world);
}

Test(motion, a_static_body_stays_where_it_is)
{
    scree_world *world = make_world(default_world());
    scree_body post = add_body(world, box(1, 1), .type = SCREE_BODY_STATIC, .at = {0, 3});
    add_body(world, circle(1), .at = {0.3F, 5}, .density = 1000);
    assert_ok(scree_body_set_velocity(world, post, (scree_velocity){{1, 1}, 1}, NULL));
    step(world, 60);
    expect_velocity(world, post, 0, 0, 0);
    expect_near(state_of(world, post).pose.position.y, 3, 0);
    scree_world_destroy(world);
}
