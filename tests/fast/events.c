/* What a sweep's hits report. */
#include "fixture.h"

static scree_body add_trigger(scree_world *world, scree_geometry_def outline, scree_vec2 at)
{
    scree_body body = add_body(world, outline, .type = SCREE_BODY_STATIC, .at = at);
    set_shape_flags(world, body, SCREE_SHAPE_SENSOR);
    return body;
}

Test(events, a_ricochet_is_one_hit_and_a_sensor_sees_its_bent_path)
{
    scree_world *world = make_world(weightless_world());
    add_ground(world);
    scree_body ball = add_body(world, circle(0.1F), .at = {-2, 2.1F}, .velocity = {240, -240},
                               .restitution = 1, .friction = 0);
    set_shape_flags(world, ball, SCREE_SHAPE_HIT_EVENTS | SCREE_SHAPE_CONTACT_EVENTS);
    /* The first is on its way up, and the second on the line from its start to its end. */
    scree_body on_path = add_trigger(world, circle(0.1F), (scree_vec2){1, 1.1F});
    add_trigger(world, circle(0.1F), (scree_vec2){0, 2.1F});
    step(world, 1);
    scree_hit_event hit;
    cr_assert_eq(scree_world_get_hit_events(world, &hit, sizeof hit, 1), 1);
    expect_near(hypotf(hit.point.x, hit.point.y), 0, 0.001);
    expect_within(hit.speed, 240, 1e-4);
    expect_within(hit.impulse, 480 * state_of(world, ball).mass, 1e-4);
    scree_sensor_event seen[2];
    cr_assert_eq(scree_world_get_sensor_events(world, seen, sizeof *seen, 2), 2);
    cr_expect_eq(seen[0].sensor.body.id, on_path.id);
    for (int i = 0; i < 2; i++) {
        scree_contact_event event;
        cr_assert_eq(scree_world_get_contact_events(world, &event, sizeof event, 1), 1);
        cr_expect_eq(event.type, i ? SCREE_EVENT_END : SCREE_EVENT_BEGIN);
        step(world, 1);
        cr_expect_eq(scree_world_get_hit_events(world, &hit, sizeof hit, 1), 0);
    }
    scree_world_destroy(world);
}

Test(events, a_sleeper_takes_the_momentum_of_a_shot_and_stays_in_its_sensor)
{
    scree_world_def def = weightless_world();
    def.sleep = 1;
    scree_world *world = make_world(def);
    add_trigger(world, box(100, 1), (scree_vec2){49.9F, 0.6F});
    scree_body target = add_body(world, circle(0.2F));
    step(world, 60);
    cr_assert_not(state_of(world, target).awake);
    scree_body shot = add_body(world, circle(0.05F), .at = {-2, 0}, .velocity = {170, 0});
    for (int i = 0; i < 3; i++) {
        step(world, 1);
        cr_expect_eq(scree_world_get_sensor_events(world, NULL, sizeof(scree_sensor_event), 0), 0);
        expect_within(state_of(world, target).velocity.linear.x, 10, 1e-3);
        expect_within(state_of(world, shot).velocity.linear.x, 10, 1e-3);
    }
    cr_expect_gt(state_of(world, target).center.x, 0.3F);
    scree_world_destroy(world);
}
