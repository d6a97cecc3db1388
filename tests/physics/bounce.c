#include "support.h"

/* Drops a ball from `height` metres, and returns the fraction of that which it regains. */
static double rebound(float restitution, float height, float units_per_meter)
{
    scree_world_def def = default_world();
    def.units_per_meter = units_per_meter;
    scree_world *world = make_world(def);
    float radius = 0.2F * units_per_meter;
    float drop = height * units_per_meter;
    add_ground(world);
    scree_body ball =
        add_body(world, circle(radius), .at = {0, radius + drop}, .restitution = restitution);

    float apex = 0;
    bool bounced = false;
    for (int i = 0; i < 120; i++) {
        step(world, 1);
        scree_body_state state = state_of(world, ball);
        bounced |= state.velocity.linear.y > 0;
        if (bounced)
            apex = fmaxf(apex, state.pose.position.y - radius);
    }
    scree_world_destroy(world);
    return (double)(apex / drop);
}

/* The ten heights put the impact at different moments within a step. */
static void expect_newton_rebounds(float units_per_meter)
{
    static const float restitutions[] = {0.3F, 0.5F, 0.8F, 0.95F};
    for (uint32_t i = 0; i < COUNT(restitutions); i++) {
        float e = restitutions[i];
        for (int k = 0; k < 10; k++)
            expect_near(rebound(e, 2 + 0.01F * (float)k, units_per_meter), e * e, 0.03);
    }
}

Test(bounce, a_ball_regains_the_square_of_its_restitution)
{
    expect_newton_rebounds(1);
}

Test(bounce, a_ball_in_pixels_bounces_as_in_meters)
{
    expect_newton_rebounds(100);
}

Test(bounce, a_ball_without_restitution_stays_down)
{
    expect_near(rebound(0, 2, 1), 0, 0.001);
}

static scree_vec2 velocity_after_grazing_a_wall(float bounce_threshold)
{
    scree_world_def def = weightless_world();
    def.bounce_threshold = bounce_threshold;
    scree_world *world = make_world(def);
    add_body(world, box(2, 100), .type = SCREE_BODY_STATIC, .at = {1.6F, 0});
    scree_body ball =
        add_body(world, circle(0.5F), .velocity = {0.2F, 2}, .restitution = 1, .friction = 0);
    step(world, 90);
    scree_vec2 velocity = state_of(world, ball).velocity.linear;
    scree_world_destroy(world);
    return velocity;
}

Test(bounce, a_slow_impact_is_mirrored_when_the_threshold_is_zero)
{
    scree_vec2 velocity = velocity_after_grazing_a_wall(0);
    expect_within(velocity.x, -0.2, 0.01);
    expect_within(velocity.y, 2, 0.01);
}

Test(bounce, an_impact_under_the_threshold_does_not_bounce)
{
    scree_vec2 velocity = velocity_after_grazing_a_wall(1);
    expect_near(velocity.x, 0, 0.002);
    expect_within(velocity.y, 2, 0.01);
}

Test(bounce, a_head_on_impact_follows_newtons_law_with_the_larger_restitution)
{
    scree_world *world = make_world(weightless_world());
    scree_body light =
        add_body(world, circle(0.5F), .at = {-2, 0}, .velocity = {4, 0}, .restitution = 0.5F);
    scree_body heavy = add_body(world, circle(0.5F), .density = 3, .restitution = 0.1F);
    step(world, 40);
    /* The centre of mass keeps 1 m/s, and they part at half of 4 m/s. */
    expect_near(state_of(world, light).velocity.linear.x, -0.5, 0.02);
    expect_near(state_of(world, heavy).velocity.linear.x, 1.5, 0.02);
    scree_world_destroy(world);
}

Test(bounce, a_box_that_lands_flat_rebounds_without_spin)
{
    scree_world *world = make_world(weightless_world());
    add_ground(world);
    scree_body crate =
        add_body(world, box(1, 1), .at = {0, 1.03F}, .velocity = {0, -5}, .restitution = 0.8F);
    step(world, 30);
    expect_within(state_of(world, crate).velocity.linear.y, 4, 0.02);
    expect_near(state_of(world, crate).velocity.angular, 0, 0.05);
    scree_world_destroy(world);
}

/* Over hundreds of impacts, in many places at once and at any spin. */
Test(bounce, a_tumbling_body_in_a_room_gains_no_energy)
{
    static const scree_vec2 ell[] = {{0, 0}, {1, 0}, {1, 0.2F}, {0.2F, 0.2F}, {0.2F, 1}, {0, 1}};
    const scree_geometry_def outlines[][2] = {
        {box(2, 0.1F)},
        {box(1, 1)},
        {capsule(1, 0.1F)},
        {polygon(ell, COUNT(ell))},
        {shifted(circle(0.3F), -0.3F, 0), shifted(circle(0.3F), 0.3F, 0)}};
    for (uint32_t k = 0; k < COUNT(outlines); k++)
        for (int run = 0; run < 8; run++) {
            scree_world *world = make_world(weightless_world());
            for (int side = 0; side < 4; side++)
                add_body(world, shifted(box(9, 0.02F), 0, 3), .type = SCREE_BODY_STATIC,
                         .angle = (float)(side * M_PI_2));
            float speed = 3 * powf(2, (float)run);
            scree_body body =
                add_compound(world, outlines[k], outlines[k][1].size ? 2 : 1,
                             SPEC(.velocity = {0.8F * speed, 0.6F * speed}, .angle = 0.3F,
                                  .spin = -speed, .restitution = 1, .friction = 0));
            double start = kinetic_energy(world, body);
            double most = 0;
            for (int i = 0; i < 2000; i++) {
                step(world, 1);
                most = fmax(most, kinetic_energy(world, body));
            }
            cr_expect_lt(most / start, 1.02, "shape %u from %g m/s: %g", k, (double)speed,
                         most / start);
            scree_world_destroy(world);
        }
}
