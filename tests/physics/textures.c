/* Conveyors, rolling resistance, one-way platforms and sensors. */
#include "support.h"

static void set_material(scree_world *world, scree_body body, scree_material material)
{
    scree_shape shape = first_shape(world, body);
    assert_ok(scree_shapes_set_materials(world, &shape, 0, 1, &material, 0, NULL));
}

static void set_flags(scree_world *world, scree_body body, uint32_t flags)
{
    scree_shape shape = first_shape(world, body);
    assert_ok(scree_shapes_set_flags(world, &shape, 0, 1, &flags, 0, NULL));
}

Test(textures, a_conveyor_wakes_its_load_and_brings_it_up_to_speed_by_friction)
{
    scree_world *world = make_world(sleepy_world());
    scree_body belt = add_ground(world);
    scree_body crate = add_body(world, box(1, 0.5F), .at = {0, 0.25F});
    step(world, 90);
    set_material(world, belt, (scree_material){.friction = 0.6F, .surface_speed = 4});
    step(world, 30);
    expect_within(state_of(world, crate).velocity.linear.x, 0.6 * GRAVITY / 2, 0.02);
    step(world, 60);
    expect_within(state_of(world, crate).velocity.linear.x, 4, 0.001);
    scree_world_destroy(world);
}

/* A torque c m g on a rolling disc slows it at c g / (1.5 r). */
Test(textures, rolling_resistance_slows_a_disc_steadily_and_stops_it)
{
    scree_world *world = make_world(default_world());
    add_ground(world);
    scree_body disc =
        add_body(world, circle(0.5F), .at = {0, 0.5F}, .velocity = {3, 0}, .spin = -6);
    set_material(world, disc,
                 (scree_material){.density = 1, .friction = 0.6F, .rolling_resistance = 0.06F});
    step(world, 120);
    expect_within(3 - speed_of(world, disc), 2 * 0.06 * GRAVITY / 0.75, 0.02);
    step(world, 180);
    expect_near(speed_of(world, disc), 0, 0.001);
    scree_world_destroy(world);
}

/* The resistance can hold twice the torque that the slope gives. */
Test(textures, rolling_resistance_holds_a_disc_on_a_slope_without_creep)
{
    scree_world *world = make_world(default_world());
    add_ground(world, .angle = 0.1F);
    scree_body disc = add_body(world, circle(0.5F), .at = {-0.5F * sinf(0.1F), 0.5F * cosf(0.1F)});
    set_material(world, disc,
                 (scree_material){.density = 1, .friction = 0.6F, .rolling_resistance = 0.1F});
    step(world, 6000);
    expect_near(state_of(world, disc).center.x, -0.5 * sin(0.1), 0.001);
    scree_world_destroy(world);
}

static scree_body jump_at_platform(scree_world *world, scree_geometry_def outline, float speed)
{
    set_flags(world, add_body(world, box(8, 0.2F), .type = SCREE_BODY_STATIC, .at = {0, -0.1F}),
              SCREE_SHAPE_ONE_WAY);
    return add_body(world, outline, .at = {0, -2}, .velocity = {0, speed},
                    .flags = SCREE_BODY_FIXED_ROTATION);
}

Test(textures, a_one_way_platform_holds_only_what_has_cleared_it)
{
    const scree_geometry_def outlines[] = {box(0.6F, 1), circle(0.5F)};
    static const float speeds[] = {7.5F, 12, 45};
    for (uint32_t k = 0; k < COUNT(outlines); k++) {
        for (uint32_t s = 0; s < COUNT(speeds); s++) {
            scree_world *world = make_world(default_world());
            scree_body body = jump_at_platform(world, outlines[k], speeds[s]);
            step(world, 40);
            expect_near(state_of(world, body).velocity.linear.y,
                        (double)speeds[s] - 40 * GRAVITY / 60, 1e-2);
            step(world, 600);
            expect_near(state_of(world, body).center.y, 0.5, 0.005);
            scree_world_destroy(world);
        }
        scree_world *world = make_world(default_world());
        scree_body body = jump_at_platform(world, outlines[k], 6.7F);
        step(world, 120);
        cr_expect_lt(state_of(world, body).center.y, -2);
        scree_world_destroy(world);
    }
}

Test(textures, a_sensor_stops_nothing_slow_or_fast)
{
    scree_world *world = make_world(weightless_world());
    set_flags(world, add_body(world, box(1, 9), .type = SCREE_BODY_STATIC), SCREE_SHAPE_SENSOR);
    scree_body slow = add_body(world, circle(0.3F), .at = {-2, 2}, .velocity = {4, 0});
    scree_body fast = add_body(world, circle(0.3F), .at = {-2, -2}, .velocity = {400, 0},
                               .flags = SCREE_BODY_BULLET);
    step(world, 60);
    expect_within(state_of(world, slow).center.x, 2, 1e-4);
    expect_within(state_of(world, fast).center.x, 398, 1e-4);
    scree_world_destroy(world);
}

Test(textures, a_slow_conveyor_keeps_its_load_awake_until_it_is_blocked)
{
    scree_world *world = make_world(sleepy_world());
    set_material(world, add_ground(world),
                 (scree_material){.friction = 0.6F, .surface_speed = 0.04F});
    add_body(world, box(1, 2), .type = SCREE_BODY_STATIC, .at = {1.3F, 1}, .friction = 0);
    scree_body crate = add_body(world, box(1, 0.5F), .at = {0, 0.25F});
    step(world, 300);
    expect_within(state_of(world, crate).center.x, 0.2, 0.01);
    step(world, 300);
    cr_expect_not(state_of(world, crate).awake);
    scree_world_destroy(world);
}
