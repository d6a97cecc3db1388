#include "support.h"

enum { HEIGHT = 3 };

typedef struct stack {
    scree_world *world;
    scree_body platform, boxes[HEIGHT];
} stack;

static uint32_t awake_in(const stack *s)
{
    uint32_t count = 0;
    for (int i = 0; i < HEIGHT; i++)
        count += state_of(s->world, s->boxes[i]).awake;
    return count;
}

static stack sleeping_stack(scree_body_type platform)
{
    stack s = {.world = make_world(sleepy_world())};
    s.platform = add_body(s.world, box(4, 1), .type = platform, .at = {0, -0.5F});
    for (int i = 0; i < HEIGHT; i++)
        s.boxes[i] = add_body(s.world, box(1, 1), .at = {0, 0.5F + (float)i});
    step(s.world, 90);
    cr_assert_eq(awake_in(&s), 0);
    return s;
}

static void expect_free_fall(stack s)
{
    step(s.world, 30);
    for (int i = 0; i < HEIGHT; i++)
        expect_within(state_of(s.world, s.boxes[i]).velocity.linear.y, -GRAVITY / 2, 0.02);
    scree_world_destroy(s.world);
}

Test(sleep, sleepers_fall_at_once_when_their_support_goes)
{
    static const scree_body_type types[] = {SCREE_BODY_STATIC, SCREE_BODY_KINEMATIC};
    for (uint32_t t = 0; t < COUNT(types); t++) {
        stack s = sleeping_stack(types[t]);
        assert_ok(scree_body_destroy(s.world, s.platform, NULL));
        expect_free_fall(s);
        s = sleeping_stack(types[t]);
        assert_ok(scree_body_set_pose(s.world, s.platform, (scree_pose){{50, 0}, 0}, NULL));
        expect_free_fall(s);
    }
    stack s = sleeping_stack(SCREE_BODY_KINEMATIC);
    assert_ok(scree_body_set_velocity(s.world, s.platform, (scree_velocity){{0, -20}, 0}, NULL));
    expect_free_fall(s);
}

Test(sleep, a_platform_that_starts_to_rise_carries_its_sleepers_however_slowly)
{
    static const float speeds[] = {0.3F, 0.01F};
    for (uint32_t i = 0; i < COUNT(speeds); i++) {
        stack s = sleeping_stack(SCREE_BODY_KINEMATIC);
        assert_ok(scree_body_set_velocity(s.world, s.platform, (scree_velocity){{0, speeds[i]}, 0},
                                          NULL));
        for (int k = 0; k < 180; k++) {
            step(s.world, 1);
            cr_assert_eq(awake_in(&s), HEIGHT);
        }
        expect_near(state_of(s.world, s.boxes[0]).pose.position.y, 0.5F + 3 * speeds[i], 0.002);
        scree_world_destroy(s.world);
    }
}

Test(sleep, each_kind_of_change_wakes_the_whole_island_and_no_other)
{
    for (int change = 0; change < 6; change++) {
        stack s = sleeping_stack(SCREE_BODY_STATIC);
        scree_body bystander = add_body(s.world, box(0.5F, 0.5F), .at = {-1.5F, 0.25F});
        step(s.world, 60);
        scree_body top = s.boxes[HEIGHT - 1];
        if (change == 0)
            assert_ok(scree_body_apply_force(s.world, top, (scree_push){{1, 0}, 0}, NULL));
        else if (change == 1)
            assert_ok(scree_body_apply_impulse(s.world, top, (scree_push){{0, 0}, 0.1F}, NULL));
        else if (change == 2)
            assert_ok(scree_body_set_velocity(s.world, top, (scree_velocity){{0, 1}, 0}, NULL));
        else if (change == 3)
            assert_ok(scree_body_set_pose(s.world, top, (scree_pose){{0, 9}, 0}, NULL));
        else if (change == 4)
            add_body(s.world, box(1, 1), .type = SCREE_BODY_STATIC, .at = {0.9F, 2.5F});
        else
            add_body(s.world, circle(0.2F), .at = {0, 3.2F});
        step(s.world, 1);
        cr_expect_eq(awake_in(&s), HEIGHT, "change %d", change);
        cr_expect_not(state_of(s.world, bystander).awake);
        scree_world_destroy(s.world);
    }
}

Test(sleep, a_sleeper_that_is_hit_takes_its_share_of_the_momentum_in_that_step)
{
    scree_world_def def = weightless_world();
    def.sleep = 1;
    scree_world *world = make_world(def);
    scree_body target = add_body(world, circle(0.5F), .restitution = 1);
    scree_body ball = add_body(world, circle(0.5F), .at = {-6, 0}, .velocity = {3, 0});
    step(world, 80);
    cr_assert_not(state_of(world, target).awake);
    step(world, 40);
    expect_near(state_of(world, target).velocity.linear.x, 3, 0.01);
    expect_near(state_of(world, ball).velocity.linear.x, 0, 0.01);
    scree_world_destroy(world);
}

/* From cold, the weight of a tall stack takes many steps to reach the ground, and it sags. */
Test(sleep, a_woken_stack_still_bears_its_weight)
{
    scree_world *world = make_world(sleepy_world());
    add_ground(world);
    scree_body top = {0};
    for (int i = 0; i < 12; i++)
        top = add_body(world, box(2, 1), .at = {0, 0.5F + (float)i});
    step(world, 300);
    cr_assert_eq(stats_of(world).asleep, 12);
    assert_ok(scree_body_apply_force(world, top, (scree_push){{0, 1e-6F}, 0}, NULL));
    step(world, 1);
    expect_near(speed_of(world, top), 0, 0.01);
    scree_world_destroy(world);
}

Test(sleep, one_body_that_never_sleeps_keeps_its_island_awake)
{
    stack s = sleeping_stack(SCREE_BODY_STATIC);
    add_body(s.world, box(1, 1), .at = {0, 3.5F}, .flags = SCREE_BODY_NEVER_SLEEP);
    step(s.world, 200);
    cr_expect_eq(awake_in(&s), HEIGHT);
    scree_world_destroy(s.world);
}

Test(sleep, a_body_that_flies_out_of_range_is_set_aside_and_the_rest_go_on)
{
    stack s = sleeping_stack(SCREE_BODY_STATIC);
    scree_body rocket = add_body(s.world, box(1, 1), .at = {9, 9}, .velocity = {1e6F, 1e6F});
    step(s.world, 700);
    scree_body_state state = state_of(s.world, rocket);
    cr_expect(state.lost && !state.awake && (state.flags & SCREE_BODY_DISABLED));
    expect_within(state.pose.position.x, 1e7, 0.002);
    cr_expect_eq(stats_of(s.world).lost, 1);
    assert_ok(scree_body_destroy(s.world, rocket, NULL));
    cr_expect_eq(stats_of(s.world).lost, 0);
    assert_ok(scree_body_destroy(s.world, s.platform, NULL));
    expect_free_fall(s);
}
