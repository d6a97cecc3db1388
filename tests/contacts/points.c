/* Where touches are: on the shapes as they stand now, and not as the step found them. */
#include "fixture.h"

/* The bodies here move 0.1 to 0.6 in a step. */
#define TOLERANCE 0.01

static scree_touch only_touch(const scree_world *world, scree_body body)
{
    touch_list list = touches_of(world, body);
    cr_assert_eq(list.count, 1, "it has %u touches", list.count);
    return list.at[0];
}

/* Of a unit box above the floor y = 0: each point is under a corner, and its gap is that corner's
 * height. */
static void expect_at_corners(const scree_world *world, scree_body crate, scree_touch touch)
{
    scree_pose pose = state_of(world, crate).pose;
    for (uint32_t i = 0; i < touch.point_count; i++) {
        scree_vec2 nearest = {INFINITY, INFINITY}, point = touch.points[i];
        for (int k = 0; k < 4; k++) {
            float angle = pose.angle + (float)(M_PI / 4 + M_PI / 2 * k);
            scree_vec2 corner = {pose.position.x + sqrtf(0.5F) * cosf(angle),
                                 pose.position.y + sqrtf(0.5F) * sinf(angle)};
            if (hypotf(corner.x - point.x, corner.y - touch.gaps[i]) <
                hypotf(nearest.x - point.x, nearest.y - touch.gaps[i]))
                nearest = corner;
        }
        expect_near(point.x, nearest.x, TOLERANCE);
        expect_near(touch.gaps[i], nearest.y, TOLERANCE);
        expect_near(point.y, nearest.y / 2, (double)fabsf(nearest.y) / 2 + TOLERANCE);
    }
}

/* The ball turns by two thirds of a radian in each step. */
Test(points, stay_under_a_fast_rolling_ball)
{
    for (int k = 0; k < 4; k++) {
        scree_world *world = make_world(default_world());
        float offset = k % 2 ? 0.3F : 0;
        scree_body ground =
            add_ground(world, .type = k / 2 ? SCREE_BODY_KINEMATIC : SCREE_BODY_STATIC);
        scree_body ball = add_body(world, shifted(circle(0.5F), offset, 0), .at = {-30, 0.5F},
                                   .velocity = {20, 0}, .spin = -40);
        for (int i = 0; i < 60; i++) {
            step(world, 1);
            scree_touch touch = only_touch(world, i % 2 ? ball : ground);
            cr_expect(touch.touching && touch.point_count == 1);
            expect_near(touch.points[0].x, state_of(world, ball).center.x, TOLERANCE);
            expect_near(touch.points[0].y, 0, TOLERANCE);
            expect_near(touch.gaps[0], state_of(world, ball).center.y - 0.5F, 0.001);
            expect_near(touch.normal.y, i % 2 ? -1 : 1, 1e-4);
        }
        scree_world_destroy(world);
    }
}

Test(points, stay_between_two_spinning_discs)
{
    scree_world *world = make_world(default_world());
    add_body(world, circle(1), .type = SCREE_BODY_KINEMATIC, .spin = 30, .friction = 0);
    scree_body top = add_body(world, circle(0.5F), .at = {0, 1.5F}, .spin = -20);
    for (int i = 0; i < 30; i++) {
        step(world, 1);
        scree_touch touch = only_touch(world, top);
        expect_near(touch.points[0].x, 0, TOLERANCE);
        expect_near(touch.points[0].y, 1, TOLERANCE);
        expect_near(touch.normal.y, -1, 1e-4);
    }
    scree_world_destroy(world);
}

Test(points, stay_at_the_corners_of_a_sliding_box)
{
    for (int k = 0; k < 2; k++) {
        scree_world *world = make_world(default_world());
        scree_body ground = add_ground(world, .type = k ? SCREE_BODY_KINEMATIC : SCREE_BODY_STATIC,
                                       .velocity = {k ? -15.0F : 0, 0});
        scree_body crate =
            add_body(world, box(1, 1), .at = {0, 0.5F}, .velocity = {20, 0}, .friction = 0.05F);
        for (int i = 0; i < 60; i++) {
            step(world, 1);
            scree_touch touch = only_touch(world, i % 2 ? crate : ground);
            cr_assert_eq(touch.point_count, 2);
            expect_near(fabsf(touch.points[0].x - touch.points[1].x), 1, TOLERANCE);
            expect_at_corners(world, crate, touch);
        }
        scree_world_destroy(world);
    }
}

Test(points, stay_at_the_corners_of_a_tumbling_box)
{
    uint32_t seen = 0;
    for (int k = 0; k < 6; k++) {
        scree_world *world = make_world(default_world());
        add_ground(world, .friction = 1);
        scree_body crate = add_body(world, box(1, 1), .at = {0, 0.8F}, .angle = 0.25F * (float)k,
                                    .velocity = {6, 0}, .spin = -9, .friction = 1);
        for (int i = 0; i < 120; i++) {
            step(world, 1);
            touch_list list = touches_of(world, crate);
            for (uint32_t t = 0; t < list.count; t++) {
                expect_at_corners(world, crate, list.at[t]);
                expect_near(list.at[t].normal.x, 0, 0.05);
                seen += fabsf(state_of(world, crate).velocity.angular) > 2;
            }
        }
        scree_world_destroy(world);
    }
    cr_expect_gt(seen, 30);
}

Test(points, follow_a_teleport_along_the_floor)
{
    for (int asleep = 0; asleep < 2; asleep++) {
        scree_world *world = make_world(asleep ? sleepy_world() : default_world());
        add_ground(world);
        scree_body crate = add_body(world, box(1, 1), .at = {0, 0.5F});
        step(world, 60);
        (void)only_touch(world, crate);
        teleport(world, crate, 3, 0.49F);
        expect_at_corners(world, crate, only_touch(world, crate));
        scree_pose tilted = {{-2, 0.5F * (cosf(0.4F) + sinf(0.4F))}, 0.4F};
        assert_ok(scree_body_set_pose(world, crate, tilted, NULL));
        expect_at_corners(world, crate, only_touch(world, crate));
        scree_world_destroy(world);
    }
}

Test(points, tell_touching_from_near)
{
    const struct {
        float gap;
        bool listed, touching;
    } cases[] = {{0, true, true},        {0.0003F, true, true},   {0.0008F, true, false},
                 {0.0017F, true, false}, {0.0025F, false, false}, {0.015F, false, false}};
    for (uint32_t k = 0; k < COUNT(cases) * FIGURE_KINDS * 2; k++) {
        uint32_t which = k / 2 % COUNT(cases);
        scree_world_def def = weightless_world();
        def.sleep = k % 2;
        scree_world *world = make_world(def);
        add_ground(world);
        scree_body body =
            add_body(world, figure(k / 2 / COUNT(cases)), .at = {0, 0.5F + cases[which].gap});
        step(world, 45);
        touch_list list = touches_of(world, body);
        cr_expect_eq(list.count > 0, cases[which].listed, "at %g", (double)cases[which].gap);
        for (uint32_t i = 0; i < list.count; i++) {
            cr_expect_eq(list.at[i].touching, cases[which].touching);
            expect_near(fminf(list.at[i].gaps[0], list.at[i].gaps[1]), cases[which].gap, 1e-5);
            expect_near(list.at[i].normal_forces[0] + list.at[i].normal_forces[1], 0, 0.01);
        }
        scree_world_destroy(world);
    }
}

Test(points, of_a_wall_that_is_only_near_are_not_touching)
{
    scree_world *world = make_world(default_world());
    scree_body ground = add_ground(world);
    add_body(world, box(1, 4), .type = SCREE_BODY_STATIC, .at = {1.0012F, 2.1F});
    scree_body crate = add_body(world, box(1, 1), .at = {0, 0.5F});
    step(world, 60);
    touch_list list = touches_of(world, crate);
    cr_assert_eq(list.count, 2);
    for (uint32_t i = 0; i < list.count; i++)
        cr_expect_eq(list.at[i].touching, list.at[i].other.body.id == ground.id);
    scree_world_destroy(world);
}
