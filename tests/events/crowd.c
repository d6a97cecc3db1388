/* Discs, whose overlaps are known from their centres alone. */
#include "log.h"

#include <stdlib.h>

enum { SIDE = 36, DISCS = SIDE * SIDE, ROOM = 8192, STEPS = 40 };

#define RADIUS 0.4F

static bool is_sensor(uint32_t disc)
{
    return disc % 7 == 0;
}

static float jitter(uint32_t *seed)
{
    *seed = *seed * 1664525 + 1013904223;
    return (float)(*seed >> 8) / (1 << 23) - 1;
}

static scree_world *make_crowd(uint32_t threads, bool reporting, scree_body *discs)
{
    scree_world_def def = weightless_world();
    def.threads = threads;
    scree_world *world = make_world(def);
    uint32_t seed = 1;
    for (uint32_t i = 0; i < DISCS; i++) {
        float speed = i % 5 ? 3 : 25;
        scree_vec2 velocity;
        velocity.x = speed * jitter(&seed);
        velocity.y = speed * jitter(&seed);
        div_t cell = div((int)i, SIDE);
        discs[i] = add_body(world, circle(RADIUS), .at = {(float)cell.rem, (float)cell.quot},
                            .velocity = velocity, .restitution = 0.3F);
        uint32_t flags = reporting ? SCREE_SHAPE_CONTACT_EVENTS | SCREE_SHAPE_HIT_EVENTS : 0;
        flagged(world, discs[i], is_sensor(i) ? SCREE_SHAPE_SENSOR : flags);
        assert_ok(scree_bodies_set_tags(world, &discs[i], 0, 1, &(uint64_t){i}, 0, NULL));
    }
    return world;
}

Test(crowd, enters_and_leaves_add_up_to_the_overlaps)
{
    static scree_body discs[DISCS];
    static scree_pose at[DISCS];
    static scree_sensor_event events[ROOM];
    static bool inside[DISCS][DISCS];
    scree_world *world = make_crowd(1, false, discs);
    uint32_t total = 0;
    for (int i = 0; i < STEPS; i++) {
        step(world, 1);
        uint32_t count = scree_world_get_sensor_events(world, events, sizeof *events, ROOM);
        total += count;
        for (uint32_t e = 0; e < count; e++) {
            bool *state = &inside[events[e].sensor.body_tag][events[e].visitor.body_tag];
            cr_assert_eq(events[e].type, *state ? SCREE_EVENT_LEAVE : SCREE_EVENT_ENTER);
            *state = !*state;
        }
        assert_ok(scree_bodies_get_poses(world, discs, sizeof *discs, DISCS, at, sizeof *at, NULL));
        uint32_t wrong = 0;
        for (uint32_t s = 0; s < DISCS; s++)
            for (uint32_t v = 0; is_sensor(s) && v < DISCS; v++) {
                float gap = hypotf(at[s].position.x - at[v].position.x,
                                   at[s].position.y - at[v].position.y) -
                            2 * RADIUS;
                wrong += fabsf(gap) > 2e-4F && inside[s][v] != (gap < 0 && !is_sensor(v));
            }
        cr_assert_eq(wrong, 0, "step %d", i);
    }
    cr_expect_gt(total, 200);
    scree_world_destroy(world);
}

#define EXPECT_SAME(get, type)                                            \
    do {                                                                  \
        static type lists[2][ROOM];                                       \
        uint32_t count = get(world[0], lists[0], sizeof(type), ROOM);     \
        cr_assert_eq(get(world[1], lists[1], sizeof(type), ROOM), count); \
        cr_assert_arr_eq(lists[0], lists[1], count * sizeof(type));       \
        total += count;                                                   \
    } while (0)

Test(crowd, threads_change_no_event_and_events_change_no_motion)
{
    static scree_body discs[DISCS];
    scree_world_def def = default_world();
    def.threads = 3;
    scree_world *probe = NULL;
    if (scree_world_create(&def, &probe, NULL) == SCREE_UNSUPPORTED)
        cr_skip_test("this build has no threads");
    scree_world_destroy(probe);
    scree_world *world[3] = {make_crowd(1, true, discs), make_crowd(3, true, discs),
                             make_crowd(1, false, discs)};
    uint32_t total = 0;
    for (int i = 0; i < STEPS; i++) {
        for (int w = 0; w < 3; w++)
            step(world[w], 1);
        EXPECT_SAME(scree_world_get_contact_events, scree_contact_event);
        EXPECT_SAME(scree_world_get_hit_events, scree_hit_event);
        EXPECT_SAME(scree_world_get_sensor_events, scree_sensor_event);
    }
    cr_expect_gt(total, 3000);
    cr_expect_eq(scree_world_hash(world[0]), scree_world_hash(world[2]));
    for (int w = 0; w < 3; w++)
        scree_world_destroy(world[w]);
}
