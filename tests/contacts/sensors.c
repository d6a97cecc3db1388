/* A massless sensor changes no bit of any motion. */
#include "fixture.h"

typedef struct throw
{
    scree_geometry_def outline;
    floor_kind floor;
    body_spec spec;
}
throw;

typedef enum placement { NOWHERE = 0, ON_BODY = 1, ON_FLOOR = 2, IN_THE_AIR = 3 } placement;

static scree_body_state land(throw thrown, placement where, scree_geometry_def sensor, int delay)
{
    scree_world *world = make_world(sleepy_world());
    scree_body floor = add_floor(world, thrown.floor);
    scree_body body = add_compound(world, &thrown.outline, 1, thrown.spec);
    scree_body post =
        add_compound(world, &sensor, 0, SPEC(.type = SCREE_BODY_STATIC, .at = {1, 1}));
    step(world, delay);
    if (where != NOWHERE)
        add_sensor(world, where == ON_BODY ? body : where == ON_FLOOR ? floor : post, sensor);
    step(world, 150 - delay);
    scree_body_state state = state_of(world, body);
    scree_world_destroy(world);
    return state;
}

static void expect_same_landing(throw thrown, placement where, scree_geometry_def sensor, int delay)
{
    scree_body_state with = land(thrown, where, sensor, delay);
    scree_body_state without = land(thrown, NOWHERE, sensor, delay);
    expect_near(with.pose.position.x, without.pose.position.x, 0);
    expect_near(with.pose.position.y, without.pose.position.y, 0);
    expect_near(with.pose.angle, without.pose.angle, 0);
    cr_expect_eq(with.awake, without.awake);
}

Test(sensors, under_a_thrown_body_do_not_change_where_it_lands)
{
    for (uint32_t k = 0; k < FLOOR_KINDS * FIGURE_KINDS; k++) {
        throw thrown = {figure(k % FIGURE_KINDS), (floor_kind)(k / FIGURE_KINDS),
                        SPEC(.at = {0, 2}, .velocity = {3, -3})};
        expect_same_landing(thrown, ON_BODY, shifted(box(0.6F, 0.05F), 0, -0.525F), 0);
    }
}

Test(sensors, of_any_size_do_not_change_a_fast_or_spinning_body)
{
    const scree_geometry_def sensors[] = {circle(6), shifted(circle(0.01F), 3, 0),
                                          shifted(capsule(4, 0.02F), 0, -1), figure(4)};
    for (uint32_t k = 0; k < COUNT(sensors) * FIGURE_KINDS; k++) {
        throw thrown = {figure(k % FIGURE_KINDS), FLOOR_SLAB,
                        SPEC(.at = {0, 3}, .velocity = {2, k % 3 ? -4.0F : -50.0F}, .spin = 7,
                             .angular_damping = 1, .flags = k % 2 ? SCREE_BODY_BULLET : 0)};
        expect_same_landing(thrown, ON_BODY, sensors[k / FIGURE_KINDS], 0);
    }
}

Test(sensors, added_in_flight_or_on_other_bodies_change_nothing)
{
    for (uint32_t k = 0; k < 3 * FLOOR_KINDS; k++) {
        throw thrown = {figure(k % FIGURE_KINDS), (floor_kind)(k / 3),
                        SPEC(.at = {0, 2}, .velocity = {3, -3}, .spin = 1)};
        expect_same_landing(thrown, (placement)(1 + k % 3), box(3, 0.05F), 5);
    }
}
