/* The forces that touches report, against statics and Coulomb's law. */
#include "fixture.h"

#include <stdlib.h>

static const scree_body ANY = {0};

static double weight_of(const scree_world *world, scree_body body)
{
    return GRAVITY * (double)state_of(world, body).mass;
}

static void run_for(scree_world *world, float seconds, float dt)
{
    for (long i = 0; i < lroundf(seconds / dt); i++)
        assert_ok(scree_world_step(world, dt, NULL));
}

static void expect_each_carries_those_above(const scree_world *world, const scree_body *boxes,
                                            uint32_t count, scree_body ground)
{
    double above = 0;
    for (uint32_t i = count; i-- > 0;) {
        scree_body below = i ? boxes[i - 1] : ground;
        above += weight_of(world, boxes[i]);
        expect_within(force_on(world, boxes[i], below).y, above, 0.01);
        expect_within(force_on(world, below, boxes[i]).y, -above, 0.01);
        expect_near(force_on(world, boxes[i], below).x, 0, 0.01 * above);
    }
}

Test(forces, under_a_stack_are_its_weight_at_any_time_step)
{
    const float steps[] = {1.0F / 30, DT, 1.0F / 144, 1.0F / 500};
    for (uint32_t k = 0; k < 2 * COUNT(steps); k++) {
        scree_world_def def = default_world();
        def.substeps = k % 2 ? 7 : 4;
        scree_world *world = make_world(def);
        scree_body ground = add_ground(world), boxes[5];
        add_stack(world, 0, COUNT(boxes), boxes);
        for (uint32_t i = 0; i < COUNT(boxes); i++)
            set_density(world, boxes[i], 3 - 0.5F * (float)i);
        run_for(world, 4, steps[k / 2]);
        expect_each_carries_those_above(world, boxes, COUNT(boxes), ground);
        expect_within(touches_of(world, ground).at[0].impulse, 100 * steps[k / 2], 0.01);
        scree_world_destroy(world);
    }
}

Test(forces, of_sleepers_stay_whatever_steps_follow)
{
    scree_world *world = make_world(sleepy_world());
    scree_body ground = add_ground(world), boxes[5];
    add_stack(world, 0, COUNT(boxes), boxes);
    step_until_asleep(world);
    expect_each_carries_those_above(world, boxes, COUNT(boxes), ground);

    add_body(world, circle(0.5F), .at = {20, 0.5F}, .flags = SCREE_BODY_NEVER_SLEEP);
    run_for(world, 0.1F, DT / 5);
    cr_assert_not(state_of(world, boxes[0]).awake);
    expect_each_carries_those_above(world, boxes, COUNT(boxes), ground);
    save_and_restore(world);
    expect_each_carries_those_above(world, boxes, COUNT(boxes), ground);

    assert_ok(scree_bodies_wake(world, boxes, 0, 1, NULL));
    expect_each_carries_those_above(world, boxes, COUNT(boxes), ground);
    scree_world_destroy(world);
}

Test(forces, under_any_figure_on_any_floor_are_its_weight)
{
    for (uint32_t k = 0; k < 2 * FLOOR_KINDS * FIGURE_KINDS; k++) {
        scree_world *world = make_world(k % 2 ? sleepy_world() : default_world());
        add_floor(world, (floor_kind)(k / 2 % FLOOR_KINDS));
        scree_body body = add_body(world, figure(k / 2 / FLOOR_KINDS), .at = {0.1F, 0.5F});
        step(world, 90);
        expect_within(force_on(world, body, ANY).y, weight_of(world, body), 0.01);
        expect_near(force_on(world, body, ANY).x, 0, 0.01 * weight_of(world, body));
        scree_world_destroy(world);
    }
}

Test(forces, are_in_the_worlds_units)
{
    scree_world_def def = default_world();
    def.units_per_meter = 100;
    scree_world *world = make_world(def);
    add_body(world, box(2000, 100), .type = SCREE_BODY_STATIC, .at = {0, -50});
    scree_body crate = add_body(world, box(100, 100), .at = {0, 50});
    step(world, 60);
    expect_within(force_on(world, crate, ANY).y, 100 * weight_of(world, crate), 0.01);
    scree_world_destroy(world);
}

Test(forces, at_two_points_follow_the_lever_rule)
{
    for (int k = 0; k < 4; k++) {
        float offset = k % 2 ? 0.6F : -0.3F;
        scree_world *world = make_world(default_world());
        scree_body ground = add_ground(world);
        scree_body beam = add_body(world, box(2, 0.5F), .at = {0, 0.25F});
        scree_body_mass mass = {.mass = 3, .inertia = 1, .center = {offset, 0}};
        assert_ok(scree_bodies_set_masses(world, &beam, 0, 1, &mass, 0, NULL));
        step(world, 120);
        touch_list list = touches_of(world, k / 2 ? ground : beam);
        cr_assert(list.count == 1 && list.at[0].point_count == 2);
        for (int i = 0; i < 2; i++)
            expect_within(list.at[0].normal_forces[i],
                          15 * (1 + offset * copysignf(1, list.at[0].points[i].x)), 0.02);
        scree_world_destroy(world);
    }
}

/* It has more bodies than a tile, so some contacts are solved between tiles. */
Test(forces, hold_up_every_box_of_a_large_pyramid)
{
    enum { BASE = 36, BOXES = BASE * (BASE + 1) / 2 };
    scree_world *world = make_world(default_world());
    scree_body ground = add_ground(world), boxes[BOXES];
    uint32_t count = 0;
    for (int row = 0; row < BASE; row++)
        for (int i = 0; i < BASE - row; i++)
            boxes[count++] = add_body(
                world, box(1, 1), .at = {1.1F * (float)i + 0.55F * (float)row, 0.5F + (float)row});
    step(world, 400);
    cr_assert_gt(stats_of(world).tiles, 1);
    expect_within(force_on(world, ground, ANY).y, -GRAVITY * BOXES, 0.01);
    for (uint32_t i = 0; i < BOXES; i++) {
        expect_within(force_on(world, boxes[i], ANY).y, GRAVITY, 0.05);
        expect_near(force_on(world, boxes[i], ANY).x, 0, 0.05 * GRAVITY);
    }
    scree_world_destroy(world);
}

/* The plank has more contacts than the solver has colours. */
Test(forces, under_a_plank_include_all_that_it_carries)
{
    enum { LOAD = 50 };
    scree_world *world = make_world(default_world());
    scree_body ground = add_ground(world);
    scree_body plank = add_body(world, box(80, 1), .at = {0, 0.5F});
    scree_body *load =
        add_grid(world, box(1, 1),
                 (grid){LOAD, 1, .first = {-0.75F * (LOAD - 1), 1.5F}, .pitch = {1.5F, 0}});
    step(world, 180);
    expect_within(force_on(world, plank, ground).y, GRAVITY * (80 + LOAD), 0.01);
    for (uint32_t i = 0; i < LOAD; i++)
        expect_within(force_on(world, plank, load[i]).y, -GRAVITY, 0.01);
    free(load);
    scree_world_destroy(world);
}

/* Both sides give the same numbers, since the normal and the body acted on both change. `friction`
 * is the force on the rider up a slope that rises to the right, as a share of its weight. */
static void expect_on_slope(scree_geometry_def outline, float angle, float coefficient,
                            double friction)
{
    for (int k = 0; k < 4; k++) {
        scree_world *world = make_world(default_world());
        scree_body slope = {0}, rider = {0};
        for (int turn = 0; turn < 2; turn++)
            if (turn == k % 2)
                slope = add_ground(world, .angle = angle, .friction = coefficient,
                                   .type = k / 2 ? SCREE_BODY_KINEMATIC : SCREE_BODY_STATIC);
            else
                rider = add_body(world, outline, .angle = angle, .friction = coefficient,
                                 .at = {-0.5F * sinf(angle), 0.5F * cosf(angle)});
        step(world, 60);
        double weight = weight_of(world, rider);
        for (int side = 0; side < 2; side++) {
            touch_list list = touches_of(world, side ? slope : rider);
            cr_assert_eq(list.count, 1);
            scree_touch touch = list.at[0];
            expect_near(touch.normal.x, side ? -sinf(angle) : sinf(angle), 0.002);
            expect_near(touch.normal.y, side ? cosf(angle) : -cosf(angle), 0.002);
            expect_within(touch.normal_forces[0] + touch.normal_forces[1],
                          weight * cos((double)angle), 0.01);
            expect_near(touch.friction_force, -weight * friction, 0.005 * weight);
        }
        scree_world_destroy(world);
    }
}

Test(forces, hold_a_stuck_box_on_a_slope)
{
    expect_on_slope(box(2, 1), 0.3F, 0.6F, sin(0.3));
    expect_on_slope(box(2, 1), -0.5F, 0.9F, sin(-0.5));
    expect_on_slope(capsule(2, 0.5F), 0.2F, 0.6F, sin(0.2));
}

Test(forces, on_a_sliding_box_follow_coulombs_law)
{
    expect_on_slope(box(2, 1), 0.6F, 0.3F, 0.3 * cos(0.6));
    expect_on_slope(box(2, 1), -0.4F, 0.1F, -0.1 * cos(0.4));
    expect_on_slope(box(2, 1), 0.5F, 0, 0);
}

Test(forces, spin_up_a_rolling_disc_with_a_third_of_its_pull)
{
    expect_on_slope(circle(0.5F), 0.3F, 0.6F, sin(0.3) / 3);
    expect_on_slope(circle(0.5F), -0.2F, 0.6F, sin(-0.2) / 3);
}

Test(forces, of_a_sleeper_on_a_slope_keep_their_friction)
{
    scree_world *world = make_world(sleepy_world());
    add_ground(world, .angle = 0.3F);
    scree_body crate =
        add_body(world, box(2, 1), .angle = 0.3F, .at = {-0.5F * sinf(0.3F), 0.5F * cosf(0.3F)});
    step_until_asleep(world);
    expect_within(touches_of(world, crate).at[0].friction_force, -20 * sin(0.3), 0.01);
    expect_near(force_on(world, crate, ANY).x, 0, 0.1);
    expect_within(force_on(world, crate, ANY).y, 20, 0.01);
    scree_world_destroy(world);
}

Test(forces, pass_a_sideways_push_down_a_stack)
{
    scree_world *world = make_world(default_world());
    scree_body ground = add_ground(world);
    scree_body lower = add_body(world, box(3, 1), .at = {0, 0.5F});
    scree_body upper = add_body(world, box(2, 1), .at = {0, 1.5F});
    for (int i = 0; i < 120; i++) {
        assert_ok(scree_body_apply_force(world, upper, (scree_push){{4, -7}, 0}, NULL));
        step(world, 1);
    }
    expect_within(force_on(world, lower, upper).x, 4, 0.01);
    expect_within(force_on(world, lower, upper).y, -27, 0.01);
    expect_within(force_on(world, ground, lower).x, 4, 0.01);
    expect_within(force_on(world, ground, lower).y, -57, 0.01);
    scree_world_destroy(world);
}

Test(forces, of_a_conveyor_drag_a_box_its_way)
{
    scree_world *world = make_world(default_world());
    scree_shape belt = first_shape(world, add_ground(world));
    scree_material material = shape_state_of(world, belt).material;
    material.surface_speed = 10;
    assert_ok(scree_shapes_set_materials(world, &belt, 0, 1, &material, 0, NULL));
    scree_body crate = add_body(world, box(2, 0.5F), .at = {0, 0.25F});
    step(world, 40);
    expect_within(force_on(world, crate, ANY).x, 0.6 * GRAVITY, 0.01);
    scree_world_destroy(world);
}
