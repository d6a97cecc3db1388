/* Floors made of many pieces must act as one. */
#include "support.h"

typedef void floor_maker(scree_world *world);

/* Each has its top at y = 0 from x = -2 to 58, with a joint at every whole x. */

static void tiles(scree_world *world)
{
    for (int i = -2; i < 58; i++)
        add_body(world, box(1, 1), .type = SCREE_BODY_STATIC, .at = {(float)i + 0.5F, -0.5F});
}

static void overlapping_tiles(scree_world *world)
{
    for (int i = -2; i < 58; i++)
        add_body(world, box(1.05F, 1), .type = SCREE_BODY_STATIC, .at = {(float)i + 0.525F, -0.5F});
}

/* Three meet at each joint, one of them by its tip alone. */
static void slivers(scree_world *world)
{
    static const scree_vec2 upper[] = {{0, 0}, {0.5F, -0.1F}, {1, 0}};
    static const scree_vec2 lower[] = {{0, 0}, {-0.5F, -0.1F}, {0.5F, -0.1F}};
    for (int i = -2; i < 58; i++)
        add_compound(world, (scree_geometry_def[]){polygon(upper, 3), polygon(lower, 3)}, 2,
                     SPEC(.type = SCREE_BODY_STATIC, .at = {(float)i, 0}));
}

static void links(scree_world *world)
{
    scree_vec2 points[61];
    for (int i = 0; i <= 60; i++)
        points[i] = (scree_vec2){(float)i - 2, 0};
    add_body(world, chain(points, 61, 0), .type = SCREE_BODY_STATIC);
}

static floor_maker *const FLOORS[] = {tiles, overlapping_tiles, slivers, links};

static void expect_smooth_slide(uint32_t floor, scree_geometry_def outline, float height,
                                float speed)
{
    scree_world *world = make_world(default_world());
    FLOORS[floor](world);
    scree_body body = add_body(world, outline, .at = {speed > 0 ? 0 : 55, height},
                               .velocity = {speed, 0}, .friction = 0);
    for (int i = 0; i < 600; i++) {
        step(world, 1);
        scree_vec2 velocity = state_of(world, body).velocity.linear;
        if (fabsf(velocity.x / speed - 1) > 0.01F || fabsf(velocity.y) > 0.05F)
            cr_assert_fail("floor %u, geometry %d, from %g: (%g, %g) at step %d", floor,
                           outline.type, (double)speed, (double)velocity.x, (double)velocity.y, i);
    }
    scree_world_destroy(world);
}

Test(surfaces, nothing_catches_on_a_joint)
{
    static const float speeds[] = {5, 0.5F, -3.3F};
    for (uint32_t floor = 0; floor < COUNT(FLOORS); floor++)
        for (uint32_t s = 0; s < COUNT(speeds); s++) {
            expect_smooth_slide(floor, box(0.8F, 0.8F), 0.4F, speeds[s]);
            expect_smooth_slide(floor, box(3.7F, 0.2F), 0.1F, speeds[s]);
            expect_smooth_slide(floor, circle(0.4F), 0.4F, speeds[s]);
            expect_smooth_slide(floor, capsule(1, 0.2F), 0.2F, speeds[s]);
            expect_smooth_slide(floor, rounded(box(0.6F, 0.6F), 0.1F), 0.4F, speeds[s]);
            expect_smooth_slide(floor, regular(6, 0.5F), 0.4330127F, speeds[s]);
        }
}

Test(surfaces, nothing_sinks_into_a_joint)
{
    static const scree_vec2 needle[] = {{0, 0}, {0.01F, 1}, {-0.01F, 1}};
    const scree_geometry_def outlines[] = {shifted(box(0.003F, 0.003F), 0, 0.0015F),
                                           shifted(circle(0.3F), 0, 0.3F), polygon(needle, 3)};
    for (uint32_t floor = 0; floor < COUNT(FLOORS); floor++) {
        scree_world *world = make_world(default_world());
        FLOORS[floor](world);
        scree_body bodies[COUNT(outlines)];
        for (uint32_t i = 0; i < COUNT(outlines); i++)
            bodies[i] = add_body(world, outlines[i], .at = {5 * (float)i, i ? 0.5F : 0.05F},
                                 .flags = SCREE_BODY_FIXED_ROTATION);
        step(world, 240);
        for (uint32_t i = 0; i < COUNT(outlines); i++) {
            expect_near(state_of(world, bodies[i]).pose.position.y, 0, 0.001);
            expect_near(state_of(world, bodies[i]).pose.position.x, 5 * i, 0.01);
        }
        scree_world_destroy(world);
    }
}

Test(surfaces, a_real_step_and_a_wall_still_stop_a_box)
{
    static const float heights[] = {0.02F, 3};
    for (uint32_t floor = 0; floor < COUNT(FLOORS); floor++)
        for (uint32_t h = 0; h < COUNT(heights); h++) {
            scree_world *world = make_world(default_world());
            FLOORS[floor](world);
            add_body(world, box(1, heights[h]), .type = SCREE_BODY_STATIC,
                     .at = {3.5F, heights[h] / 2});
            scree_body crate = add_body(world, box(0.8F, 0.8F), .at = {2, 0.4F}, .velocity = {1, 0},
                                        .friction = 0);
            step(world, 60);
            expect_near(state_of(world, crate).pose.position.x, 2.55, 0.06);
            expect_near(state_of(world, crate).pose.position.y, 0.4, 0.005);
            scree_world_destroy(world);
        }
}

Test(surfaces, a_chain_lets_a_ball_through_from_behind_and_then_holds_it)
{
    scree_world *world = make_world(default_world());
    links(world);
    scree_body balls[2];
    for (int i = 0; i < 2; i++)
        balls[i] = add_body(world, circle(0.3F), .at = {3.5F * (float)i, -1}, .velocity = {0, 7});
    step(world, 180);
    for (int i = 0; i < 2; i++)
        expect_near(state_of(world, balls[i]).pose.position.y, 0.3, 0.002);
    scree_world_destroy(world);
}

/* It runs anticlockwise, so it is solid outside. */
Test(surfaces, a_ball_swings_in_a_looped_chain_as_a_pendulum_would)
{
    enum { LINKS = 400 };
    scree_vec2 ring[LINKS];
    for (int i = 0; i < LINKS; i++)
        ring[i] = (scree_vec2){5 * cosf(2 * (float)M_PI * (float)i / LINKS),
                               5 * sinf(2 * (float)M_PI * (float)i / LINKS)};
    scree_world *world = make_world(default_world());
    add_body(world, chain(ring, LINKS, SCREE_GEOMETRY_LOOP), .type = SCREE_BODY_STATIC);
    scree_body ball =
        add_body(world, circle(0.5F), .at = {4.5F * sinf(0.3F), -4.5F * cosf(0.3F)}, .friction = 0);
    double half_period = M_PI * sqrt(4.5 / GRAVITY);
    step(world, (int)(half_period * 60));
    expect_within(state_of(world, ball).pose.position.x, -4.5 * sin(0.3), 0.02);
    scree_world_destroy(world);
}

Test(surfaces, a_plank_rests_across_a_ridge_and_over_a_ledge)
{
    static const scree_vec2 ridge[] = {{-9, -5}, {0, 0}, {2, 0}, {2, -5}};
    scree_world *world = make_world(default_world());
    add_body(world, chain(ridge, 4, 0), .type = SCREE_BODY_STATIC);
    scree_body plank = add_body(world, box(12, 0.2F), .at = {1.8F, 0.11F}, .angle = 0.002F);
    step(world, 240);
    expect_near(state_of(world, plank).pose.position.x, 1.8, 0.01);
    expect_near(state_of(world, plank).pose.position.y, 0.1, 0.005);
    scree_world_destroy(world);
}
