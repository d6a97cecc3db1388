#include "log.h"

#include <stdlib.h>

enum { BOTH = SCREE_SHAPE_CONTACT_EVENTS | SCREE_SHAPE_HIT_EVENTS };

static void expect_only(scree_world *world, int steps, scree_event_type type)
{
    event_log log = log_steps(world, steps);
    cr_assert_eq(log.contacts, 1);
    cr_expect_eq(log.contact[0].type, type);
}

Test(contacts, nothing_is_reported_unless_asked_for)
{
    scree_world *world = make_world(sleepy_world());
    add_ground(world);
    add_body(world, box(1, 1), .at = {0, 2});
    event_log log = log_steps(world, 200);
    cr_expect_eq(log.contacts + log.hits + log.sensors + log.bodies, 0);
    scree_world_destroy(world);
}

Test(contacts, a_near_shape_does_not_touch)
{
    scree_world *world = make_world(weightless_world());
    flagged(world, add_ground(world), BOTH);
    add_body(world, box(1, 1), .at = {0, 0.51F}, .velocity = {3, 0});
    cr_expect_eq(log_steps(world, 30).contacts, 0);
    cr_expect_eq(stats_of(world).contacts, 1);
    scree_world_destroy(world);
}

Test(contacts, many_pieces_begin_once_and_share_a_hit)
{
    static const scree_vec2 ARCH[] = {{-2, 0}, {-1, 0}, {-1, 1}, {1, 1},
                                      {1, 0},  {2, 0},  {2, 2},  {-2, 2}};
    scree_world *world = make_world(weightless_world());
    add_ground(world);
    scree_body arch = flagged(
        world, add_body(world, polygon(ARCH, COUNT(ARCH)), .at = {0, 1}, .velocity = {0, -3}),
        BOTH);
    event_log log = log_steps(world, 22);
    cr_expect_eq(log.contacts, 1);
    cr_assert_eq(log.hits, 1);
    expect_within(log.hit[0].impulse, 3 * state_of(world, arch).mass, 0.02);
    scree_world_destroy(world);
}

Test(contacts, sleep_is_no_end_but_removal_is)
{
    for (int way = 0; way < 6; way++) {
        scree_world *world = make_world(sleepy_world());
        scree_body ground = add_ground(world);
        scree_body crate = flagged(world, add_body(world, box(1, 1), .at = {0, 1}), BOTH);
        expect_only(world, 200, SCREE_EVENT_BEGIN);
        cr_assert_not(state_of(world, crate).awake);
        assert_ok(scree_bodies_wake(world, &crate, 0, 1, NULL));
        cr_expect_eq(log_steps(world, 200).contacts, 0);

        scree_body gone = way % 2 ? ground : crate;
        if (way / 2 == 0)
            assert_ok(scree_body_destroy(world, gone, NULL));
        else if (way / 2 == 1)
            assert_ok(scree_bodies_set_enabled(world, &gone, 0, 1, &(uint8_t){0}, 0, NULL));
        else
            assert_ok(scree_body_set_pose(world, gone, (scree_pose){{500, 0}, 0}, NULL));
        expect_only(world, 1, SCREE_EVENT_END);
        scree_world_destroy(world);
    }
}

Test(contacts, a_successor_in_the_same_place_is_a_new_contact)
{
    scree_world *world = make_world(default_world());
    flagged(world, add_ground(world), BOTH);
    scree_body first = add_body(world, box(1, 1), .at = {0, 0.5F});
    scree_shape shape = first_shape(world, first);
    assert_ok(scree_bodies_set_tags(world, &first, 0, 1, &(uint64_t){7}, 0, NULL));
    assert_ok(scree_shapes_set_tags(world, &shape, 0, 1, &(uint64_t){8}, 0, NULL));
    expect_only(world, 5, SCREE_EVENT_BEGIN);
    assert_ok(scree_body_destroy(world, first, NULL));
    scree_body second = add_body(world, box(1, 1), .at = {0, 0.5F});
    event_log log = log_steps(world, 1);
    cr_assert_eq(log.contacts, 2);
    cr_expect_eq(log.contact[0].type, SCREE_EVENT_END);
    cr_expect_arr_eq(&log.contact[0].b, (&(scree_party){shape, first, 8, 7}), sizeof(scree_party));
    cr_expect_eq(log.contact[1].type, SCREE_EVENT_BEGIN);
    cr_expect_eq(log.contact[1].b.body.id, second.id);
    scree_world_destroy(world);
}

Test(hits, the_impulse_is_the_change_of_momentum)
{
    const float speeds[] = {2, 7, 300};
    for (uint32_t i = 0; i < 4 * COUNT(speeds); i++) {
        float speed = speeds[i / 4];
        float restitution = i & 1 ? 0.5F : 0;
        scree_world *world = make_world(weightless_world());
        add_ground(world);
        scree_body body = add_body(world, i & 2 ? circle(0.5F) : box(1, 1), .at = {3, 1.01F},
                                   .velocity = {0, -speed}, .restitution = restitution);
        flagged(world, body, SCREE_SHAPE_HIT_EVENTS);
        event_log log = log_steps(world, 60);
        cr_expect_eq(log.contacts, 0);
        cr_assert_eq(log.hits, 1);
        cr_expect_eq(log.hit[0].b.body.id, body.id);
        expect_within(log.hit[0].speed, speed, 1e-4);
        expect_within(log.hit[0].impulse, (1 + restitution) * speed * state_of(world, body).mass,
                      0.03);
        expect_near(log.hit[0].normal.y, 1, 1e-5);
        expect_near(log.hit[0].point.x, 3, 1e-3);
        expect_near(log.hit[0].point.y, 0, 0.06);
        scree_world_destroy(world);
    }
}

Test(hits, one_landing_is_one_hit_wherever_the_step_falls)
{
    for (int i = 0; i < 60; i++) {
        scree_world_def def = weightless_world();
        def.hit_speed = i % 2 ? 0.1F : 0.7F;
        scree_world *world = make_world(def);
        flagged(world, add_ground(world), BOTH);
        add_body(world, circle(0.5F), .at = {0, 0.55F + 0.0002F * (float)i},
                 .velocity = {0, -0.6F});
        cr_expect_eq(log_steps(world, 20).hits, (uint32_t)i % 2, "height %d", i);
        scree_world_destroy(world);
    }
}

static void *allocate_unless(void *refusing, size_t bytes)
{
    return *(bool *)refusing ? NULL : aligned_alloc(64, (bytes + 63) / 64 * 64);
}

static void release(void *context, void *block, size_t bytes)
{
    (void)context;
    (void)bytes;
    free(block);
}

Test(contacts, a_begin_that_finds_no_memory_comes_later)
{
    bool refusing = false;
    scree_world_def def = default_world();
    def.allocator = (scree_allocator){allocate_unless, release, &refusing};
    scree_world *world = make_world(def);
    flagged(world, add_ground(world), SCREE_SHAPE_CONTACT_EVENTS);
    add_body(world, box(1, 1), .at = {0, 0.519F});
    cr_assert_eq(log_steps(world, 3).contacts, 0);
    refusing = true;
    step(world, 3);
    cr_expect_not(scree_world_events_are_complete(world));
    refusing = false;
    expect_only(world, 1, SCREE_EVENT_BEGIN);
    scree_world_destroy(world);
}
