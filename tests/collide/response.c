#include "brute.h"

/* A solid disc of mass and radius 1 that lands on the ground at 2 m/s. */
static scree_impact_def landing(float sideways)
{
    scree_impact_def def;
    scree_impact_def_init(&def, sizeof def);
    def.b = (scree_impact_body){{0, 1}, {{sideways, -2}, 0}, 1, 2};
    def.restitution = 0.5F;
    def.friction = 0.2F;
    def.static_friction = 0.5F;
    return def;
}

static scree_impact resolve(scree_impact_def def)
{
    scree_impact impact;
    assert_ok(scree_impact_resolve(&def, &impact, NULL));
    return impact;
}

Test(response, a_disc_that_grips_rolls_off_at_two_thirds_of_its_speed)
{
    scree_impact impact = resolve(landing(3));
    cr_expect_not(impact.sliding);
    expect_near(impact.velocity_b.linear.y, 1, 1e-6);
    expect_near(impact.velocity_b.linear.x, 2, 1e-6);
    expect_near(impact.velocity_b.angular, -2, 1e-6);
}

Test(response, past_the_static_limit_friction_is_kinetic)
{
    scree_impact impact = resolve(landing(6));
    cr_expect(impact.sliding);
    expect_near(impact.normal_impulse.y, 3, 1e-6);
    expect_near(impact.friction_impulse.x, -0.2 * 3, 1e-6);
}

Test(response, parting_bodies_get_no_impulse_but_are_shifted_by_inverse_mass)
{
    scree_impact_def def = landing(0);
    def.a = (scree_impact_body){.velocity.linear.y = -3, .inverse_mass = 3};
    def.depth = 0.11F;
    scree_impact impact = resolve(def);
    expect_near(impact.normal_impulse.y, 0, 0);
    expect_near(impact.shift_a.y, -0.8 * 0.1 * 3 / 4, 1e-7);
    expect_near(impact.shift_b.y, 0.8 * 0.1 / 4, 1e-7);
}

static scree_impact_body impact_body(const scree_convex *shape, body_spec spec)
{
    scree_convex_mass mass;
    assert_ok(scree_convex_get_mass(shape, spec.density, &mass, NULL));
    return (scree_impact_body){
        spec.at, {spec.velocity, spec.spin}, 1 / mass.mass, 1 / mass.inertia};
}

/* A ball strikes the top of a free body 2 wide and 1 high. The step is short, so that the contact
 * hardly moves within it. */
static void expect_world_agrees(float offset, float sideways, float friction, float restitution)
{
    body_spec specs[2] = {SPEC(.density = 2, .friction = friction, .restitution = restitution),
                          SPEC(.at = {offset, 0.99999F}, .velocity = {sideways, -3}, .spin = 1,
                               .friction = friction)};
    scree_convex shapes[2];
    assert_ok(scree_convex_make_box(2, 1, &shapes[0], NULL));
    assert_ok(scree_convex_make_circle(0.5F, &shapes[1], NULL));
    scree_collision found;
    assert_ok(scree_convex_collide(&shapes[0], dot_at(specs[0].at).at, &shapes[1],
                                   dot_at(specs[1].at).at, &found, NULL));
    scree_impact_def def;
    scree_impact_def_init(&def, sizeof def);
    def.a = impact_body(&shapes[0], specs[0]);
    def.b = impact_body(&shapes[1], specs[1]);
    def.point = found.points[0];
    def.normal = found.normal;
    def.friction = friction;
    def.restitution = restitution;
    scree_impact impact = resolve(def);

    scree_world *world = make_world(weightless_world());
    scree_body bodies[2] = {add_compound(world, (scree_geometry_def[]){box(2, 1)}, 1, specs[0]),
                            add_compound(world, (scree_geometry_def[]){circle(0.5F)}, 1, specs[1])};
    assert_ok(scree_world_step(world, DT / 10, NULL));
    for (int i = 0; i < 2; i++) {
        scree_velocity actual = state_of(world, bodies[i]).velocity;
        scree_velocity expected = i ? impact.velocity_b : impact.velocity_a;
        expect_near(actual.linear.x, expected.linear.x, 0.02);
        expect_near(actual.linear.y, expected.linear.y, 0.02);
        expect_near(actual.angular, expected.angular, 0.04);
    }
    scree_world_destroy(world);
}

/* The textbook takes its two impulses in turn and the world takes them together, so they must agree
 * only where neither disturbs the other: with no friction, or on the line between the centres. */
Test(response, the_world_agrees_on_smooth_impacts_off_centre)
{
    for (int i = 0; i < 20; i++)
        expect_world_agrees((float)uniform(-0.9, 0.9), (float)(i % 3), 0, (float)(i % 5) / 4);
}

Test(response, the_world_agrees_on_rough_impacts_that_grip_or_slide)
{
    for (int i = 0; i < 20; i++)
        expect_world_agrees(0, (float)(i - 10), 0.3F, 0);
}

Test(response, the_world_agrees_on_rough_impacts_that_bounce)
{
    for (int i = 0; i < 20; i++)
        expect_world_agrees(0, (float)(i - 10), 0.3F, 0.6F);
}
