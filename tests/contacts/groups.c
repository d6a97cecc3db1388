/* A shared group decides whether two shapes collide, wherever the engine asks. */
#include "fixture.h"

typedef struct meeting {
    int32_t group[2];
    uint64_t bits; /* the category and the mask of both */
    bool collides;
} meeting;

static const meeting MEETINGS[] = {
    {{-1, -1}, 1, false}, {{INT32_MIN, INT32_MIN}, 1, false},
    {{-1, -2}, 1, true},  {{-1, 1}, 1, true},
    {{0, -1}, 1, true},   {{7, 7}, 0, true},
    {{7, 8}, 0, false},   {{0, 0}, 0, false},
    {{7, 8}, 1, true},
};

static void enrol(scree_world *world, scree_body a, scree_body b, const meeting *m)
{
    const scree_shape shapes[] = {first_shape(world, a), first_shape(world, b)};
    assert_ok(scree_shapes_set_groups(world, shapes, sizeof *shapes, 2, m->group, sizeof *m->group,
                                      NULL));
    assert_ok(scree_shapes_set_filters(world, shapes, sizeof *shapes, 2,
                                       &(scree_filter){m->bits, m->bits}, 0, NULL));
    cr_expect_eq(shape_state_of(world, shapes[1]).group, m->group[1]);
}

typedef enum target { STATIC, AWAKE, ASLEEP, TARGETS } target;

static bool is_stopped(const meeting *m, target kind, float speed, scree_strategy strategy)
{
    scree_world_def def = weightless_world();
    def.sleep = kind == ASLEEP;
    def.broadphase = strategy;
    scree_world *world = make_world(def);
    scree_body wall = add_body(world, box(0.2F, 4), .density = 100,
                               .type = kind == STATIC ? SCREE_BODY_STATIC : SCREE_BODY_DYNAMIC);
    scree_body ball = add_body(world, circle(0.1F), .at = {-1, 0});
    enrol(world, wall, ball, m);
    if (kind == ASLEEP)
        step_until_asleep(world);
    set_velocity(world, ball, speed, 0);
    step(world, 30);
    bool stopped = state_of(world, ball).center.x < state_of(world, wall).center.x;
    if (kind == ASLEEP)
        cr_expect_eq(state_of(world, wall).awake, stopped);
    scree_world_destroy(world);
    return stopped;
}

Test(groups, decide_for_slow_and_fast_bodies_against_static_awake_and_sleeping_ones)
{
    for (uint32_t i = 0; i < COUNT(MEETINGS); i++)
        for (target kind = 0; kind < TARGETS; kind++)
            for (scree_strategy strategy = 0; scree_strategy_name(strategy); strategy++) {
                const meeting *m = &MEETINGS[i];
                cr_expect_eq(is_stopped(m, kind, 3, strategy), m->collides, "%u %d", i, kind);
                cr_expect_eq(is_stopped(m, kind, 200, strategy), m->collides, "%u %d", i, kind);
            }
}

Test(groups, decide_what_a_sensor_sees)
{
    for (uint32_t i = 0; i < 2 * COUNT(MEETINGS); i++) {
        const meeting *m = &MEETINGS[i / 2];
        scree_world *world = make_world(weightless_world());
        scree_body zone =
            add_body(world, box(1, 1), .type = i % 2 ? SCREE_BODY_KINEMATIC : SCREE_BODY_STATIC);
        enrol(world, zone, add_body(world, circle(0.1F)), m);
        set_shape_flags(world, zone, SCREE_SHAPE_SENSOR);
        step(world, 1);
        cr_expect_eq(scree_world_get_sensor_events(world, NULL, sizeof(scree_sensor_event), 0),
                     m->collides, "meeting %u", i / 2);
        scree_world_destroy(world);
    }
}

Test(groups, a_sleeper_falls_when_its_floor_joins_its_negative_group_or_leaves_its_positive_one)
{
    static const meeting BEFORE[] = {{{0, -1}, 1, true}, {{2, 2}, 0, true}};
    for (uint32_t i = 0; i < COUNT(BEFORE); i++) {
        scree_world *world = make_world(sleepy_world());
        scree_body floor = add_ground(world);
        scree_body crate = add_body(world, box(1, 1), .at = {0, 0.5F});
        enrol(world, floor, crate, &BEFORE[i]);
        step_until_asleep(world);
        enrol(world, floor, crate, &BEFORE[i]);
        save_and_restore(world);
        cr_expect_not(state_of(world, crate).awake);
        scree_shape shape = first_shape(world, floor);
        assert_ok(scree_shapes_set_groups(world, &shape, 0, 1, &(int32_t){-1}, 0, NULL));
        step(world, 60);
        expect_within(speed_of(world, crate), GRAVITY, 1e-3);
        scree_world_destroy(world);
    }
}
