#include "log.h"

#include <string.h>

Test(bodies, sleeping_and_waking_are_reported_on_request)
{
    scree_world_def def = sleepy_world();
    def.sleep_events = 1;
    scree_world *world = make_world(def);
    add_ground(world);
    scree_body crate = add_body(world, box(1, 1), .at = {0, 0.5F});
    for (int i = 0; i < 200 && state_of(world, crate).awake; i++) {
        event_log log = log_steps(world, 1);
        cr_assert_eq(log.bodies, !state_of(world, crate).awake);
        cr_expect(!log.bodies || log.body[0].type == SCREE_EVENT_SLEPT);
        cr_expect_eq(scree_world_get_moved_bodies(world, NULL, 0, 0), 1);
    }
    cr_expect_eq(log_steps(world, 1).bodies, 0);
    cr_expect_eq(scree_world_get_moved_bodies(world, NULL, 0, 0), 0);

    assert_ok(scree_body_apply_impulse(world, crate, (scree_push){{0, 5}, 0}, NULL));
    event_log log = log_steps(world, 10);
    cr_assert_eq(log.bodies, 1);
    cr_expect_eq(log.body[0].type, SCREE_EVENT_WOKE);
    cr_expect_eq(log.body[0].body.id, crate.id);
    scree_world_destroy(world);
}

Test(bodies, a_lost_body_is_always_reported)
{
    scree_world *world = make_world(weightless_world());
    scree_body rocket = add_body(world, circle(1), .at = {9.9e6F, 0}, .velocity = {9e6F, 0});
    flagged(world, rocket, SCREE_SHAPE_SENSOR);
    event_log log = log_steps(world, 5);
    cr_assert_eq(log.bodies, 1);
    cr_expect_eq(log.body[0].type, SCREE_EVENT_LOST);
    cr_expect_eq(log.body[0].body.id, rocket.id);
    scree_world_destroy(world);
}

Test(bodies, moved_bodies_fit_the_callers_size_and_capacity)
{
    scree_world *world = make_world(weightless_world());
    scree_body first = add_body(world, shifted(box(1, 1), 2, 0), .velocity = {6, 0});
    add_body(world, box(1, 1), .at = {0, 9});
    step(world, 10);
    struct {
        scree_moved_body moved;
        uint64_t newer;
    } out[2];
    memset(out, 0xFF, sizeof out);
    cr_expect_eq(scree_world_get_moved_bodies(world, &out->moved, sizeof *out, 1), 2);
    cr_expect_eq(out[0].moved.body.id, first.id);
    expect_near(out[0].moved.transform.position.x, 1, 1e-5);
    cr_expect_eq(out[0].newer, 0);
    cr_expect_eq(out[1].moved.body.id, UINT64_MAX);
    scree_world_destroy(world);
}

static void expect_borne(const scree_world *world, scree_body body, scree_body other, double weight)
{
    scree_touch touches[4];
    uint32_t count = 0;
    assert_ok(scree_body_get_touches(world, body, touches, sizeof *touches, 4, &count, NULL));
    uint32_t matches = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (touches[i].other.body.id != other.id)
            continue;
        matches++;
        cr_expect_eq(touches[i].point_count, 2);
        expect_near(fabsf(touches[i].points[0].x - touches[i].points[1].x), 1, 0.01);
        expect_within(touches[i].impulse * touches[i].normal.y, weight * (double)DT, 0.01);
    }
    cr_expect_eq(matches, 1);
}

Test(touches, a_stack_bears_its_weight_awake_and_asleep)
{
    scree_world *world = make_world(sleepy_world());
    scree_body stack[4] = {add_ground(world)};
    for (int i = 1; i < 4; i++)
        stack[i] = add_body(world, box(1, 1), .at = {0, (float)i - 0.5F});
    for (int asleep = 0; asleep < 2; asleep++) {
        step(world, asleep ? 200 : 25);
        cr_assert_eq(state_of(world, stack[1]).awake, !asleep);
        assert_ok(scree_body_destroy(world, add_body(world, circle(1), .at = {50, 50}), NULL));
        for (int i = 0; i < 3; i++) {
            expect_borne(world, stack[i], stack[i + 1], (3 - i) * GRAVITY);
            expect_borne(world, stack[i + 1], stack[i], (i - 3) * GRAVITY);
        }
    }
    assert_ok(scree_body_destroy(world, stack[3], NULL));
    uint32_t count = 0;
    assert_ok(scree_body_get_touches(world, stack[2], NULL, 0, 0, &count, NULL));
    cr_expect_eq(count, 1);
    cr_expect_eq(scree_body_get_touches(world, stack[3], NULL, 0, 0, &count, NULL),
                 SCREE_STALE_HANDLE);
    scree_world_destroy(world);
}
