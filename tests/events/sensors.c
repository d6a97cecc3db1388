#include "log.h"

static void expect_passage(event_log log, scree_body sensor, scree_body visitor)
{
    cr_assert_eq(log.sensors, 2);
    for (int i = 0; i < 2; i++) {
        cr_expect_eq(log.sensor[i].type, i ? SCREE_EVENT_LEAVE : SCREE_EVENT_ENTER);
        cr_expect_eq(log.sensor[i].sensor.body.id, sensor.id);
        cr_expect_eq(log.sensor[i].visitor.body.id, visitor.id);
    }
}

Test(sensors, a_passage_at_any_speed_is_one_enter_and_one_leave)
{
    const float speeds[] = {2, 11, 90, 5000};
    for (uint32_t i = 0; i < 4 * COUNT(speeds); i++) {
        scree_world *world = make_world(weightless_world());
        bool sensor_flies = i & 1;
        scree_body gate = add_body(world, box(0.05F, 2),
                                   .type = sensor_flies ? SCREE_BODY_KINEMATIC : SCREE_BODY_STATIC);
        scree_body shot =
            add_body(world, box(0.2F, 0.1F), .type = SCREE_BODY_KINEMATIC, .at = {-1, 0},
                     .velocity = {speeds[i / 4], 0}, .spin = i & 2 ? 3 : 0);
        scree_body sensor = flagged(world, sensor_flies ? shot : gate, SCREE_SHAPE_SENSOR);
        expect_passage(log_steps(world, 60), sensor, sensor_flies ? gate : shot);
        scree_world_destroy(world);
    }
}

Test(sensors, a_fast_disc_that_clips_a_round_sensor_is_seen)
{
    scree_world *world = make_world(weightless_world());
    scree_body ring =
        flagged(world, add_body(world, circle(1), .type = SCREE_BODY_STATIC), SCREE_SHAPE_SENSOR);
    scree_body shot = add_body(world, circle(0.1F), .at = {-3, 1.09F}, .type = SCREE_BODY_KINEMATIC,
                               .velocity = {400, 0});
    expect_passage(log_steps(world, 1), ring, shot);
    cr_expect_eq(log_steps(world, 5).sensors, 0);
    scree_world_destroy(world);
}

Test(sensors, a_near_miss_is_not_seen)
{
    scree_world *world = make_world(weightless_world());
    flagged(world, add_body(world, circle(1), .type = SCREE_BODY_STATIC), SCREE_SHAPE_SENSOR);
    add_body(world, circle(0.1F), .at = {-3, 1.11F}, .velocity = {400, 0});
    add_body(world, box(1, 1), .at = {0, -1.71F}, .spin = 40, .type = SCREE_BODY_KINEMATIC);
    cr_expect_eq(log_steps(world, 60).sensors, 0);
    scree_world_destroy(world);
}

Test(sensors, sleepers_are_seen_and_static_bodies_are_not)
{
    scree_world *world = make_world(sleepy_world());
    add_ground(world);
    scree_body lift = add_body(world, box(1, 1), .at = {0, 3}, .type = SCREE_BODY_KINEMATIC);
    step(world, 100);
    cr_assert_not(state_of(world, lift).awake);
    scree_body zone =
        flagged(world, add_body(world, box(8, 8), .type = SCREE_BODY_STATIC), SCREE_SHAPE_SENSOR);
    event_log log = log_steps(world, 100);
    cr_assert_eq(log.sensors, 1);
    assert_ok(scree_body_destroy(world, zone, NULL));
    event_log later = log_steps(world, 1);
    log.sensor[1] = later.sensor[0];
    log.sensors += later.sensors;
    expect_passage(log, zone, lift);
    scree_world_destroy(world);
}
