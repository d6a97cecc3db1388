/* Touches and the events that end them, across a restore. */
#include "fixture.h"

#include <stdlib.h>

Test(restored_touches, are_those_of_the_save)
{
    for (uint32_t k = 0; k < 4 * FLOOR_KINDS * FIGURE_KINDS; k++) {
        scree_world *world = make_world(k % 2 ? sleepy_world() : default_world());
        scree_body bodies[3] = {add_floor(world, (floor_kind)(k / 4 % FLOOR_KINDS))};
        bodies[1] = add_body(world, box(1.5F, 1), .at = {0.1F, 0.5F});
        bodies[2] = add_body(world, figure(k / 4 / FLOOR_KINDS), .at = {0.1F, 1.5F});
        step(world, 50);
        touch_list before[3];
        for (int i = 0; i < 3; i++)
            before[i] = touches_of(world, bodies[i]);
        cr_assert(before[1].count >= 2 && before[2].count >= 1);
        snapshot saved = save(world);
        if (k / 2 % 2) {
            scree_world_destroy(world);
            world = make_world(default_world());
        }
        restore(world, saved);
        for (int i = 0; i < 3; i++) {
            touch_list after = touches_of(world, bodies[i]);
            cr_expect_eq(after.count, before[i].count, "scene %u, body %d: %u touches, not %u", k,
                         i, after.count, before[i].count);
            cr_expect_arr_eq(after.at, before[i].at, sizeof after.at, "scene %u, body %d", k, i);
        }
        free(saved.bytes);
        scree_world_destroy(world);
    }
}

/* Returns whether it jumped. */
static bool play_frame(scree_world *world, scree_body player)
{
    bool grounded = is_grounded(world, player);
    if (grounded)
        set_velocity(world, player, 2, 1.5F);
    step(world, 1);
    return grounded;
}

/* As a server does: before each frame it goes back some frames, and plays them again. In every
 * other scene the player is on a loose plank. */
Test(restored_touches, let_a_player_who_jumps_from_the_ground_replay_the_same)
{
    enum { FRAMES = 90, BACK = 5 };
    for (uint32_t k = 0; k < FLOOR_KINDS * FIGURE_KINDS; k++) {
        scree_world *world = make_world(sleepy_world());
        add_floor(world, (floor_kind)(k % FLOOR_KINDS));
        if (k % 2)
            add_body(world, box(12, 0.5F), .at = {0, 0.25F});
        scree_body player = add_body(world, figure(k / FLOOR_KINDS), .at = {0, k % 2 ? 1 : 0.5F},
                                     .flags = SCREE_BODY_FIXED_ROTATION);
        snapshot saves[FRAMES];
        uint64_t hashes[FRAMES];
        uint32_t jumps = 0, wrong = 0;
        for (int frame = 0; frame < FRAMES; frame++) {
            saves[frame] = save(world);
            jumps += play_frame(world, player);
            hashes[frame] = scree_world_hash(world);
        }
        for (int frame = 0; frame + BACK <= FRAMES; frame++) {
            restore(world, saves[frame]);
            for (int i = 0; i < BACK; i++)
                play_frame(world, player);
            wrong += scree_world_hash(world) != hashes[frame + BACK - 1];
        }
        cr_expect(jumps >= 4 && !wrong, "scene %u: %u jumps, %u replays differ", k, jumps, wrong);
        for (int frame = 0; frame < FRAMES; frame++)
            free(saves[frame].bytes);
        scree_world_destroy(world);
    }
}

enum { WAYS_TO_PART = 7 };

static void part(scree_world *world, scree_body body, uint32_t how)
{
    scree_shape shape = first_shape(world, body);
    if (how <= 1)
        assert_ok(scree_body_destroy(world, body, NULL));
    if (how == 1)
        add_body(world, box(1, 1), .at = {0, 0.5F});
    if (how == 2)
        assert_ok(scree_shape_destroy(world, shape, NULL));
    if (how == 3)
        set_enabled(world, body, false);
    if (how == 4)
        set_shape_flags(world, body, 0);
    if (how == 5)
        teleport(world, body, 0, 9);
    if (how == 6)
        assert_ok(scree_shapes_set_filters(world, &shape, 0, 1, &(scree_filter){1, 0}, 0, NULL));
}

/* Bits of `k`: asleep; the flagged shape is the floor's; into a new world. The shape is the only
 * one in the world with a flag, so nothing that is left tells that events are in use. */
static scree_world *part_and_restore(uint32_t k, uint32_t flags, scree_shape *flagged)
{
    scree_world *world = make_world(k & 1 ? sleepy_world() : default_world());
    scree_body floor = add_ground(world), crate = add_body(world, box(1, 1), .at = {0, 0.5F});
    scree_body body = k & 2 ? floor : crate;
    if (flags & SCREE_SHAPE_SENSOR)
        body = add_body(world, circle(0.3F), .at = {0, 0.9F}, .gravity_scale = 0,
                        .type = k & 2 ? SCREE_BODY_STATIC : SCREE_BODY_DYNAMIC);
    set_shape_flags(world, body, flags);
    *flagged = first_shape(world, body);
    assert_ok(scree_shapes_set_tags(world, flagged, 0, 1, &(uint64_t){77}, 0, NULL));
    step(world, 60);
    part(world, body, k / 8);
    snapshot saved = save(world);
    if (k & 4) {
        scree_world_destroy(world);
        world = make_world(default_world());
    }
    restore(world, saved);
    free(saved.bytes);
    step(world, 1);
    return world;
}

Test(restored_touches, that_an_edit_ended_before_the_save_get_their_end_event)
{
    for (uint32_t k = 0; k < 8 * WAYS_TO_PART; k++) {
        scree_shape shape;
        scree_world *world = part_and_restore(k, SCREE_SHAPE_CONTACT_EVENTS, &shape);
        scree_contact_event event = {0};
        cr_expect_eq(scree_world_get_contact_events(world, &event, sizeof event, 1), 1, "scene %u",
                     k);
        scree_party own = event.a.shape.id == shape.id ? event.a : event.b;
        cr_expect(event.type == SCREE_EVENT_END && own.shape.id == shape.id && own.shape_tag == 77);
        step(world, 1);
        cr_expect_eq(scree_world_get_contact_events(world, NULL, 0, 0), 0);
        scree_world_destroy(world);
    }
}

Test(restored_touches, of_a_sensor_that_went_before_the_save_get_their_leave_event)
{
    for (uint32_t k = 0; k < 8 * WAYS_TO_PART; k++) {
        scree_shape shape;
        scree_world *world = part_and_restore(k, SCREE_SHAPE_SENSOR, &shape);
        scree_sensor_event event = {0};
        cr_expect_eq(scree_world_get_sensor_events(world, &event, sizeof event, 1), 1, "scene %u",
                     k);
        cr_expect(event.type == SCREE_EVENT_LEAVE && event.sensor.shape.id == shape.id &&
                  event.sensor.shape_tag == 77);
        step(world, 1);
        cr_expect_eq(scree_world_get_sensor_events(world, NULL, 0, 0), 0);
        scree_world_destroy(world);
    }
}

Test(restored_touches, do_not_begin_again_or_end_for_what_was_rolled_back)
{
    scree_world *world = make_world(default_world());
    set_shape_flags(world, add_ground(world), SCREE_SHAPE_CONTACT_EVENTS);
    scree_body crate = add_body(world, box(1, 1), .at = {0, 0.5F});
    step(world, 1);
    cr_assert_eq(scree_world_get_contact_events(world, NULL, 0, 0), 1);
    snapshot saved = save(world);
    assert_ok(scree_body_destroy(world, crate, NULL));
    add_body(world, circle(0.5F), .at = {5, 0.5F});
    step(world, 1);
    restore(world, saved);
    for (int i = 0; i < 2; i++) {
        cr_expect_eq(scree_world_get_contact_events(world, NULL, 0, 0), 0);
        cr_expect(is_grounded(world, crate));
        step(world, 1);
    }
    free(saved.bytes);
    scree_world_destroy(world);
}
