#include "support.h"

static const double DEGREE = M_PI / 180;

/* A slope that descends to the left, and a body that stands `clearance` above it and moves
 * downhill at `speed`. */
static scree_body add_on_slope(scree_world *world, double degrees, scree_geometry_def outline,
                               float clearance, float speed)
{
    float angle = (float)(degrees * DEGREE);
    scree_vec2 uphill = {cosf(angle), sinf(angle)};
    add_ground(world, .angle = angle, .friction = 0.4F, .static_friction = 0.5F);
    return add_body(world, outline, .at = {-clearance * uphill.y, clearance * uphill.x},
                    .angle = angle, .velocity = {-speed * uphill.x, -speed * uphill.y},
                    .friction = 0.4F, .static_friction = 0.5F);
}

static double acceleration_of(scree_world *world, scree_body body)
{
    step(world, 30);
    double before = speed_of(world, body);
    step(world, 120);
    return (speed_of(world, body) - before) / 2;
}

static double sliding_acceleration(double degrees)
{
    return GRAVITY * (sin(degrees * DEGREE) - 0.4 * cos(degrees * DEGREE));
}

/* tan 25 degrees is 0.466, between the two coefficients. */
Test(friction, static_friction_holds_a_box_for_a_minute)
{
    scree_world *world = make_world(default_world());
    scree_body crate = add_on_slope(world, 25, box(1, 0.5F), 0.25F, 0);
    scree_vec2 start = state_of(world, crate).pose.position;
    step(world, 3600);
    scree_vec2 end = state_of(world, crate).pose.position;
    expect_near(hypotf(end.x - start.x, end.y - start.y), 0, 0.001);
    scree_world_destroy(world);
}

Test(friction, the_same_box_slides_on_kinetic_friction_once_pushed)
{
    scree_world *world = make_world(default_world());
    scree_body crate = add_on_slope(world, 25, box(1, 0.5F), 0.25F, 0);
    step(world, 30);
    assert_ok(scree_body_apply_impulse(world, crate, (scree_push){{-0.453F, -0.211F}, 0}, NULL));
    expect_within(acceleration_of(world, crate), sliding_acceleration(25), 0.02);
    scree_world_destroy(world);
}

Test(friction, a_box_breaks_away_on_a_slope_past_the_static_limit)
{
    scree_world *world = make_world(default_world());
    scree_body crate = add_on_slope(world, 28, box(1, 0.5F), 0.25F, 0);
    expect_within(acceleration_of(world, crate), sliding_acceleration(28), 0.02);
    scree_world_destroy(world);
}

/* The limit is 26.565 degrees. */
Test(friction, a_box_holds_just_within_its_limit_and_slides_at_once_just_past_it)
{
    static const double angles[] = {26.4, 26.52, 26.6, 26.7, 27};
    for (uint32_t i = 0; i < COUNT(angles); i++) {
        scree_world *world = make_world(default_world());
        scree_body crate = add_on_slope(world, angles[i], box(1, 0.5F), 0.25F, 0);
        step(world, 180);
        expect_near(speed_of(world, crate), i < 2 ? 0 : 3 * sliding_acceleration(angles[i]),
                    i < 2 ? 1e-4 : 0.08);
        scree_world_destroy(world);
    }
}

Test(friction, a_box_with_one_coefficient_slides_just_past_it_by_the_closed_form)
{
    for (int i = 1; i < 100; i *= 4) {
        scree_world *world = make_world(default_world());
        float angle = atanf(0.6F) + 5e-4F * (float)i;
        add_ground(world, .angle = angle);
        scree_body crate = add_body(world, box(1, 1), .angle = angle,
                                    .at = {-0.5F * sinf(angle), 0.5F * cosf(angle)});
        expect_within(acceleration_of(world, crate),
                      GRAVITY * (double)(sinf(angle) - 0.6F * cosf(angle)), 0.02);
        scree_world_destroy(world);
    }
}

Test(friction, a_box_that_slides_uphill_sticks_where_it_stops)
{
    scree_world *world = make_world(default_world());
    scree_body crate = add_on_slope(world, 25, box(1, 0.5F), 0.25F, -2);
    step(world, 120);
    expect_near(speed_of(world, crate), 0, 0.001);
    scree_world_destroy(world);
}

Test(friction, a_disc_rolls_downhill_at_two_thirds_of_the_free_rate)
{
    scree_world *world = make_world(default_world());
    scree_body disc = add_on_slope(world, 10, circle(0.5F), 0.5F, 0);
    expect_within(acceleration_of(world, disc), GRAVITY * sin(10 * DEGREE) * 2 / 3, 0.02);
    expect_within(state_of(world, disc).velocity.angular, speed_of(world, disc) / 0.5, 0.02);
    scree_world_destroy(world);
}

Test(friction, a_pair_slides_with_the_geometric_mean)
{
    scree_world *world = make_world(default_world());
    add_ground(world, .friction = 0.8F);
    scree_body crate =
        add_body(world, box(1, 0.5F), .at = {0, 0.25F}, .velocity = {6, 0}, .friction = 0.2F);
    step(world, 150);
    expect_within(state_of(world, crate).pose.position.x, 6 * 6 / (2 * 0.4 * GRAVITY), 0.02);
    scree_world_destroy(world);
}

Test(friction, nothing_slows_a_box_on_ice)
{
    scree_world *world = make_world(default_world());
    add_ground(world);
    scree_body crate =
        add_body(world, box(1, 1), .at = {0, 0.5F}, .velocity = {5, 0}, .friction = 0);
    step(world, 300);
    expect_within(speed_of(world, crate), 5, 0.001);
    scree_world_destroy(world);
}
