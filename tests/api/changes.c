/* Changing bodies and shapes between steps has the effect that physics says. */
#include "support.h"

static scree_world *world;

static void start(void)
{
    world = make_world(sleepy_world());
}

static void finish(void)
{
    scree_world_destroy(world);
}

TestSuite(changes, .init = start, .fini = finish);

#define SET(what, body, type, ...) \
    assert_ok(scree_bodies_set_##what(world, &(body), 0, 1, (type[]){__VA_ARGS__}, 0, NULL))

static scree_body sleeper_at(float height)
{
    scree_body body = add_body(world, box(1, 1), .at = {0, height});
    step(world, 60);
    cr_assert_not(state_of(world, body).awake);
    return body;
}

static void expect_free_fall(scree_body body)
{
    float before = state_of(world, body).velocity.linear.y;
    step(world, 30);
    expect_within(state_of(world, body).velocity.linear.y - before, -GRAVITY / 2, 0.04);
}

Test(changes, a_type_decides_what_moves_a_body)
{
    scree_body body = add_body(world, box(2, 1), .velocity = {3, 0});
    SET(types, body, scree_body_type, SCREE_BODY_KINEMATIC);
    step(world, 60);
    expect_near(state_of(world, body).pose.position.x, 3, 1e-3);
    expect_near(state_of(world, body).pose.position.y, 0, 0);
    SET(types, body, scree_body_type, SCREE_BODY_STATIC);
    step(world, 60);
    expect_near(state_of(world, body).pose.position.x, 3, 1e-3);
    SET(types, body, scree_body_type, SCREE_BODY_DYNAMIC);
    expect_near(state_of(world, body).mass, 2, 1e-5);
    expect_near(speed_of(world, body), 0, 0);
    expect_free_fall(body);
}

Test(changes, a_sleeper_falls_when_its_ground_turns_dynamic)
{
    scree_body ground = add_ground(world), body = sleeper_at(0.5F);
    SET(types, ground, scree_body_type, SCREE_BODY_DYNAMIC);
    expect_free_fall(body);
}

Test(changes, a_sleeper_falls_when_its_ground_is_disabled)
{
    scree_body ground = add_ground(world), body = sleeper_at(0.5F);
    SET(enabled, ground, uint8_t, 0);
    expect_free_fall(body);
}

Test(changes, a_sleeper_falls_when_its_ground_loses_its_shape)
{
    scree_body ground = add_ground(world), body = sleeper_at(0.5F);
    assert_ok(scree_shape_destroy(world, first_shape(world, ground), NULL));
    expect_free_fall(body);
}

Test(changes, a_sleeper_falls_when_its_ground_filters_it_out)
{
    scree_shape ground = first_shape(world, add_ground(world));
    scree_body body = sleeper_at(0.5F);
    assert_ok(scree_shapes_set_filters(world, &ground, 0, 1, &(scree_filter){1, 2}, 0, NULL));
    expect_free_fall(body);
}

Test(changes, a_sleeper_falls_when_its_ground_becomes_a_sensor)
{
    scree_shape ground = first_shape(world, add_ground(world));
    scree_body body = sleeper_at(0.5F);
    assert_ok(
        scree_shapes_set_flags(world, &ground, 0, 1, &(uint32_t){SCREE_SHAPE_SENSOR}, 0, NULL));
    expect_free_fall(body);
}

Test(changes, a_sleeper_rides_a_ground_that_becomes_a_conveyor)
{
    scree_shape ground = first_shape(world, add_ground(world));
    scree_body body = sleeper_at(0.5F);
    scree_material belt = {.friction = 0.6F, .surface_speed = 2};
    assert_ok(scree_shapes_set_materials(world, &ground, 0, 1, &belt, 0, NULL));
    step(world, 10);
    expect_within(state_of(world, body).velocity.linear.x, 0.6 * GRAVITY / 6, 0.05);
    step(world, 50);
    expect_within(state_of(world, body).velocity.linear.x, 2, 0.01);
}

Test(changes, a_masked_flag_leaves_the_others_alone)
{
    const uint32_t others = SCREE_BODY_DISABLED | SCREE_BODY_FIXED_ROTATION;
    const uint32_t bullet = SCREE_BODY_BULLET;
    scree_body pair[] = {add_body(world, circle(1), .flags = others),
                         add_body(world, circle(1), .at = {5, 0}, .flags = bullet)};
    const uint32_t flags[] = {UINT32_MAX, others};
    assert_ok(scree_bodies_change_flags(world, pair, sizeof *pair, 2, flags, sizeof *flags, bullet,
                                        NULL));
    cr_expect_eq(state_of(world, pair[0]).flags, others | bullet);
    cr_expect_eq(state_of(world, pair[1]).flags, 0);

    assert_ok(
        scree_bodies_change_flags(world, pair, 0, 1, &(uint32_t){0}, 0, SCREE_BODY_DISABLED, NULL));
    cr_expect_eq(state_of(world, pair[0]).flags, SCREE_BODY_FIXED_ROTATION | bullet);
    expect_free_fall(pair[0]);

    scree_error error;
    cr_expect_eq(scree_bodies_change_flags(world, pair, 0, 1, flags, 0, 16, &error), SCREE_INVALID);
    cr_expect_str_eq(error.message, "mask is 0x10, which has an unknown bit");
}

Test(changes, a_disabled_body_resumes_where_it_paused)
{
    scree_body body = add_body(world, circle(1), .velocity = {2, 0});
    SET(enabled, body, uint8_t, 0);
    step(world, 60);
    expect_near(state_of(world, body).pose.position.x, 0, 0);
    SET(enabled, body, uint8_t, 1);
    expect_free_fall(body);
    expect_near(state_of(world, body).pose.position.x, 1, 1e-4);
}

Test(changes, fixed_rotation_comes_and_goes)
{
    scree_body body = add_body(world, box(1, 1), .spin = 3);
    const scree_push twist = {.angular = 1};
    SET(flags, body, uint32_t, SCREE_BODY_FIXED_ROTATION);
    assert_ok(scree_body_apply_impulse(world, body, twist, NULL));
    step(world, 10);
    expect_near(state_of(world, body).pose.angle, 0, 0);
    SET(flags, body, uint32_t, 0);
    assert_ok(scree_body_apply_impulse(world, body, twist, NULL));
    expect_within(state_of(world, body).velocity.angular, 6, 1e-5);
}

Test(changes, a_set_mass_answers_impulses_until_it_is_cleared)
{
    scree_body body = add_body(world, box(1, 1));
    SET(masses, body, scree_body_mass, {.mass = 4, .inertia = 2, .center = {0.5F, 0}});
    scree_push_at kick = {.linear = {0, 8}, .point = {1.5F, 0}};
    assert_ok(scree_bodies_apply_impulses_at(world, &body, 0, 1, &kick, 0, NULL));
    scree_body_state state = state_of(world, body);
    expect_near(state.pose.position.x, 0, 1e-6);
    expect_near(state.velocity.linear.y, 2, 1e-5);
    expect_near(state.velocity.angular, 4, 1e-5);
    SET(masses, body, scree_body_mass, {.mass = 0});
    expect_near(state_of(world, body).mass, 1, 1e-5);
    expect_near(state_of(world, body).center.x, 0, 1e-6);
}

Test(changes, damping_decays_exponentially)
{
    scree_body body = add_body(world, circle(1), .velocity = {10, 0}, .spin = 5);
    SET(dampings, body, scree_body_damping, {1, 2, 0});
    step(world, 60);
    scree_velocity velocity = state_of(world, body).velocity;
    expect_within(velocity.linear.x, 10 * exp(-1), 0.01);
    expect_within(velocity.angular, 5 * exp(-2), 0.01);
    expect_near(velocity.linear.y, 0, 0);
}

Test(changes, a_target_is_reached_on_time_by_the_shorter_turn)
{
    scree_body body = add_body(world, box(1, 1), .type = SCREE_BODY_KINEMATIC, .angle = 3);
    assert_ok(scree_bodies_set_targets(world, &body, 0, 1, &(scree_pose){{2, 1}, -3}, 0, 1, NULL));
    step(world, 60);
    scree_body_state state = state_of(world, body);
    expect_near(state.velocity.angular, 2 * M_PI - 6, 1e-4);
    expect_near(state.pose.angle, -3, 1e-3);
    expect_near(state.pose.position.x, 2, 1e-3);
    expect_near(state.pose.position.y, 1, 1e-3);
}

Test(changes, mass_follows_shapes_and_their_density)
{
    scree_body body = add_body(world, box(1, 1));
    scree_geometry_def outline = shifted(box(1, 1), 2, 0);
    scree_shape_def def;
    scree_shape_def_init(&def, sizeof def);
    assert_ok(scree_geometry_create(world, &outline, &def.geometry, NULL));
    scree_shape added;
    assert_ok(scree_shape_create(world, body, &def, &added, NULL));
    expect_near(state_of(world, body).center.x, 1, 1e-5);
    expect_near(state_of(world, body).inertia, 2 * (1.0 / 6 + 1), 1e-5);
    assert_ok(
        scree_shapes_set_materials(world, &added, 0, 1, &(scree_material){.density = 3}, 0, NULL));
    expect_near(state_of(world, body).center.x, 1.5, 1e-5);
    assert_ok(scree_shape_destroy(world, first_shape(world, body), NULL));
    expect_near(state_of(world, body).mass, 3, 1e-5);
    expect_near(state_of(world, body).center.x, 2, 1e-5);
    expect_near(state_of(world, body).pose.position.x, 0, 1e-5);
}

Test(changes, tags_keep_64_bits_and_wake_nothing)
{
    add_ground(world);
    scree_body body = sleeper_at(0.5F);
    scree_shape shape = first_shape(world, body);
    SET(tags, body, uint64_t, UINT64_MAX - 1);
    assert_ok(scree_shapes_set_tags(world, &shape, 0, 1, &(uint64_t){UINT64_MAX - 2}, 0, NULL));
    step(world, 1);
    scree_shape_state state;
    assert_ok(scree_shapes_get_states(world, &shape, 0, 1, &state, sizeof state, NULL));
    cr_expect_eq(state.tag, UINT64_MAX - 2);
    cr_expect_eq(state_of(world, body).tag, UINT64_MAX - 1);
    cr_expect_not(state_of(world, body).awake);
}
