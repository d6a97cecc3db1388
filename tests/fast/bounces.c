/* A body that hits something goes on for the rest of its step. */
#include "dice.h"
#include "fixture.h"

/* `half` is from the middle to the inner faces. */
static scree_world *make_room(scree_vec2 half, float wall, float units_per_meter)
{
    scree_world_def def = weightless_world();
    def.units_per_meter = units_per_meter;
    scree_world *world = make_world(def);
    for (int i = 0; i < 2; i++) {
        float side = i ? 1 : -1;
        add_body(world, box(2 * (half.x + wall), wall), .type = SCREE_BODY_STATIC,
                 .at = {0, side * (half.y + wall / 2)});
        add_body(world, box(wall, 2 * (half.y + wall)), .type = SCREE_BODY_STATIC,
                 .at = {side * (half.x + wall / 2), 0});
    }
    return world;
}

/* Where a point that has gone to `x` would be, had it been mirrored at -limit and `limit`. */
static float fold(float x, float limit)
{
    return limit - fabsf(remainderf(x - limit, 4 * limit));
}

/* The outline reaches 0.1 from its centre along each axis, and is free to move 1 each way. */
static void expect_mirrored_path(scree_geometry_def outline, scree_vec2 travel, uint32_t flags)
{
    scree_world *world = make_room((scree_vec2){1.1F, 1.1F}, 0.02F, 1);
    scree_body body =
        add_body(world, outline, .at = {0.13F, -0.37F}, .velocity = {travel.x / DT, travel.y / DT},
                 .restitution = 1, .friction = 0, .flags = flags);
    float length = hypotf(travel.x, travel.y), worst = 0;
    for (int i = 0; i < 200; i++) {
        scree_body_state before = state_of(world, body);
        step(world, 1);
        scree_vec2 at = state_of(world, body).center;
        worst =
            fmaxf(worst, hypotf(at.x - fold(before.center.x + before.velocity.linear.x * DT, 1),
                                at.y - fold(before.center.y + before.velocity.linear.y * DT, 1)));
    }
    cr_expect_leq(worst, 0.02F * length, "type %d, flags %u, (%g, %g) a step: off by %g",
                  outline.type, flags, (double)travel.x, (double)travel.y, (double)worst);
    expect_within(speed_of(world, body), length / DT, 0.01);
    scree_world_destroy(world);
}

Test(bounces, a_ball_that_crosses_a_room_twice_in_a_step_loses_no_distance)
{
    expect_mirrored_path(circle(0.1F), (scree_vec2){4.1F, 0}, 0);
    expect_mirrored_path(circle(0.1F), (scree_vec2){0, -4.7F}, SCREE_BODY_BULLET);
}

Test(bounces, a_ball_follows_its_mirrored_path_through_corners_and_at_lower_speeds)
{
    static const scree_vec2 travels[] = {{0.31F, 0}, {0.83F, 0.59F}, {1.7F, -1.9F}, {3.3F, 1.1F}};
    for (uint32_t i = 0; i < COUNT(travels); i++)
        expect_mirrored_path(circle(0.1F), travels[i], 0);
}

Test(bounces, a_box_that_cannot_turn_follows_its_mirrored_path_too)
{
    static const scree_vec2 travels[] = {{0.83F, 0}, {4.1F, 0}, {1.7F, -1.9F}};
    for (uint32_t i = 0; i < COUNT(travels); i++)
        expect_mirrored_path(box(0.2F, 0.2F), travels[i], SCREE_BODY_FIXED_ROTATION);
}

Test(bounces, a_ball_with_no_bounce_slides_on_along_the_wall_that_it_hits)
{
    for (int place = 0; place < 20; place++) {
        scree_world *world = make_world(weightless_world());
        add_ground(world);
        scree_body ball = add_body(world, circle(0.1F), .at = {0, 1 + 0.1F * (float)place},
                                   .velocity = {90, -120}, .friction = 0);
        step(world, 3);
        expect_within(state_of(world, ball).center.x, 3 * 90 * DT, 0.02);
        expect_near(state_of(world, ball).center.y, 0.1, 0.01);
        scree_world_destroy(world);
    }
}

/* In pixels, and over 10,000 steps. */
static void expect_rod_to_roam(scree_geometry_def rod, scree_vec2 velocity, float spin)
{
    scree_world *world = make_room((scree_vec2){400, 300}, 2, 100);
    scree_body body =
        add_body(world, rod, .velocity = velocity, .spin = spin, .restitution = 1, .friction = 0);
    float travelled = 0;
    scree_vec2 last = {0, 0};
    for (int i = 0; i < 10000; i++) {
        step(world, 1);
        scree_vec2 at = state_of(world, body).center;
        if (fabsf(at.x) > 400 || fabsf(at.y) > 300)
            cr_assert_fail("at (%g, %g) after %d steps", (double)at.x, (double)at.y, i);
        travelled += hypotf(at.x - last.x, at.y - last.y);
        last = at;
    }
    cr_expect_gt(travelled, 50000, "type %d from (%g, %g), spin %g: it stuck after %g", rod.type,
                 (double)velocity.x, (double)velocity.y, (double)spin, (double)travelled);
    scree_world_destroy(world);
}

Test(bounces, a_spinning_rod_never_lodges_in_a_corner)
{
    static const scree_vec2 velocities[] = {{800, 1000}, {37000, 47000}, {48120, 36000},
                                            {60000, 0},  {-21000, 9000}, {5000, -59000}};
    for (uint32_t v = 0; v < COUNT(velocities); v++)
        expect_rod_to_roam(box(40, 3), velocities[v], 0);
}

Test(bounces, rods_of_other_lengths_speeds_and_spins_never_lodge)
{
    for (uint32_t seed = 0; seed < seeds(6); seed++) {
        dice d = {seed};
        float length = between(&d, 20, 80), spin = between(&d, -200, 200);
        float speed = between(&d, 10000, 60000), bearing = between(&d, -3, 3);
        expect_rod_to_roam(seed % 2 ? capsule(length, 1.5F) : box(length, 3),
                           (scree_vec2){speed * cosf(bearing), speed * sinf(bearing)}, spin);
    }
}
