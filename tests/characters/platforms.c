/* Characters that are carried, shoved and crushed. */
#include "stage.h"

static scree_body add_platform(scree_world *world, float left, float bottom, float right, float top)
{
    return add_block(world, SCREE_BODY_KINEMATIC, left, bottom, right, top);
}

Test(platforms, it_rides_at_any_speed_and_through_sudden_reversals)
{
    const scree_vec2 velocities[] = {{2, 0}, {0, 3}, {0, -40}, {0, 40}, {-70, 25}};
    FOR_BOTH_SHAPES(shape)
    for (uint32_t i = 0; i < COUNT(velocities); i++) {
        const scree_vec2 v = velocities[i];
        stage s = stage_at(shape, 0.5F, 0);
        scree_body lift = add_platform(s.world, -1, -0.1F, 1, 0);
        run(&s, 0, 1);
        set_velocity(s.world, lift, v.x, v.y, 0);
        cr_expect_eq(run(&s, 0, 30), 0);
        expect_near(s.hero.position.x, 0.5F + v.x / 2, 1e-3);
        expect_near(feet(&s), v.y / 2, 1e-3);
        cr_expect(s.hero.ground.velocity.x == v.x && s.hero.ground.velocity.y == v.y);
        set_velocity(s.world, lift, -v.x, -v.y, 0);
        cr_expect_eq(run(&s, -2, 30), 0);
        expect_near(s.hero.position.x, -0.5, 1e-3);
        expect_near(feet(&s), 0, 1e-3);
        scree_world_destroy(s.world);
    }
}

Test(platforms, a_jump_in_a_moving_cabin_is_as_on_the_ground)
{
    const scree_vec2 velocities[] = {{20, 0}, {0, 20}, {-5, -20}};
    FOR_BOTH_SHAPES(shape)
    for (uint32_t i = 0; i < COUNT(velocities); i++) {
        const scree_geometry_def sides[] = {shifted(box(2, 1), 0, -0.5F), shifted(box(2, 1), 0, 4),
                                            shifted(box(1, 4), -1, 2), shifted(box(1, 4), 1, 2)};
        stage s = stage_at(shape, 0, 0);
        scree_body cabin = add_compound(s.world, sides, 4, SPEC(.type = SCREE_BODY_KINEMATIC));
        run(&s, 0, 1);
        set_velocity(s.world, cabin, velocities[i].x, velocities[i].y, 0);
        run(&s, 0, 2);
        s.hero.velocity.y = 5;
        cr_expect_eq(run(&s, 0, 30), 30);
        expect_near(feet(&s) - state_of(s.world, cabin).center.y, 1.25, 2e-3);
        cr_expect_eq(run(&s, 0, 32), 29);
        expect_near(s.hero.position.x, state_of(s.world, cabin).center.x, 1e-3);
        scree_world_destroy(s.world);
    }
}

Test(platforms, it_rides_a_turning_platform_until_that_is_too_steep)
{
    FOR_BOTH_SHAPES(shape)
    {
        stage s = stage_at(shape, 3, 0);
        scree_body arm =
            add_body(s.world, shifted(box(10, 0.2F), 0, -0.1F), .type = SCREE_BODY_KINEMATIC);
        run(&s, 0, 1);
        set_velocity(s.world, arm, 0, 0, 0.5F);
        cr_expect_eq(run(&s, 0, 60), 0);
        const scree_character_contact ground = s.hero.ground;
        /* A box stands on its uphill corner, and a capsule rolls. */
        const float radius =
            shape == SCREE_CHARACTER_BOX ? 3 + HALF_WIDTH * (2 * cosf(0.25F) - 1) : 3;
        expect_near(atan2f(ground.point.y, ground.point.x), 0.5, 2e-3);
        expect_near(hypotf(ground.point.x, ground.point.y), radius, 0.16);
        expect_near(ground.normal.x, -sinf(0.5F), 1e-3);
        expect_near(ground.velocity.x, -0.5F * ground.point.y, 1e-4);
        expect_near(ground.velocity.y, 0.5F * ground.point.x, 1e-4);
        cr_expect_eq(run(&s, 0, 44), 0);
        cr_expect_eq(run(&s, 0, 10), 10);
        scree_world_destroy(s.world);
    }
}

Test(platforms, a_conveyor_carries_it)
{
    FOR_BOTH_SHAPES(shape)
    {
        stage s = stage_at(shape, 0, 0);
        scree_shape belt = first_shape(s.world, add_ground(s.world));
        const scree_material material = {.density = 1, .surface_speed = 2};
        assert_ok(scree_shapes_set_materials(s.world, &belt, 0, 1, &material, 0, NULL));
        run(&s, 0, 1);
        cr_expect_eq(run(&s, 1, 60), 0);
        expect_near(s.hero.position.x, 3, 1e-3);
        cr_expect_eq(s.hero.ground.velocity.x, 2);
        scree_world_destroy(s.world);
    }
}

Test(platforms, a_thin_wall_shoves_it_at_any_speed)
{
    const float speeds[] = {0.5F, 10, 300};
    FOR_BOTH_SHAPES(shape)
    for (uint32_t i = 0; i < COUNT(speeds); i++) {
        stage s = stage_at(shape, 0.35F, 0);
        add_ground(s.world);
        scree_body wall = add_platform(s.world, -0.02F, 0, 0, 3);
        run(&s, 0, 1);
        set_velocity(s.world, wall, speeds[i], 0, 0);
        cr_expect_eq(run(&s, 0, 12), 0);
        expect_near(s.hero.position.x, speeds[i] / 5 + HALF_WIDTH, CLOSE);
        cr_expect_eq(s.hero.flags, SCREE_CHARACTER_GROUNDED | SCREE_CHARACTER_AT_WALL);
        cr_expect_eq(s.hero.wall.velocity.x, speeds[i]);
        scree_world_destroy(s.world);
    }
}

Test(platforms, a_crushed_character_is_reported_and_stays_on_its_side_of_the_wall)
{
    const float speeds[] = {1, 12};
    FOR_BOTH_SHAPES(shape)
    for (uint32_t i = 0; i < COUNT(speeds); i++) {
        stage s = stage_at(shape, 0.5F, 0);
        add_ground(s.world);
        add_wall(s.world, 1, 0, 1.01F, 5);
        scree_body press = add_platform(s.world, -20, 0, 0, 5);
        run(&s, 0, 1);
        set_velocity(s.world, press, speeds[i], 0, 0);
        for (int t = 1; t <= 70; t++) {
            run(&s, 3, 1);
            float gap = 1 - speeds[i] * (float)t * DT;
            cr_expect_leq(s.hero.position.x, 1 - HALF_WIDTH + CLOSE);
            if (fabsf(gap - 0.59F) > 0.015F)
                cr_expect_eq(has(&s, SCREE_CHARACTER_CRUSHED), gap < 0.59F);
            if (fabsf(gap - HALF_WIDTH) > 0.005F)
                cr_expect_eq(has(&s, SCREE_CHARACTER_BURIED), gap < HALF_WIDTH);
        }
        assert_ok(scree_body_destroy(s.world, press, NULL));
        run(&s, 0, 1);
        cr_expect_eq(s.hero.flags, SCREE_CHARACTER_GROUNDED);
        scree_world_destroy(s.world);
    }
}

Test(platforms, a_lift_does_not_force_it_through_the_roof)
{
    FOR_BOTH_SHAPES(shape)
    {
        stage s = stage_at(shape, 0, 0);
        add_wall(s.world, -5, 3, 5, 3.02F);
        scree_body lift = add_platform(s.world, -3, -9, 3, 0);
        run(&s, 0, 1);
        set_velocity(s.world, lift, 0, 3, 0);
        run(&s, 0, 30);
        cr_expect(has(&s, SCREE_CHARACTER_CRUSHED) && has(&s, SCREE_CHARACTER_AT_CEILING));
        run(&s, 0, 60);
        cr_expect(has(&s, SCREE_CHARACTER_BURIED));
        expect_near(s.hero.position.y, 3 - HALF_HEIGHT, CLOSE);
        scree_world_destroy(s.world);
    }
}

Test(platforms, it_follows_each_step_once_however_the_calls_are_paired)
{
    stage s = stage_at(SCREE_CHARACTER_CAPSULE, 0, 0);
    scree_body raft = add_platform(s.world, -1, -1, 1, 0);
    run(&s, 0, 1);
    set_velocity(s.world, raft, 6, 0, 0);
    for (int i = 0; i < 10; i++) {
        step(s.world, 2);
        run(&s, 0, 1);
        assert_ok(
            scree_world_move_characters(s.world, &s.def, 1, &s.hero, sizeof s.hero, 1, DT, NULL));
    }
    expect_near(s.hero.position.x, 6 * 30 * DT, 1e-3);
    scree_world_destroy(s.world);
}

Test(platforms, one_that_is_put_elsewhere_leaves_its_platform_behind)
{
    stage s = stage_at(SCREE_CHARACTER_BOX, 0, 0);
    scree_body raft = add_platform(s.world, -1, -1, 1, 0);
    run(&s, 0, 1);
    set_velocity(s.world, raft, 6, 0, 0.1F);
    run(&s, 0, 5);
    s.hero.position = (scree_vec2){100, 100};
    cr_expect_eq(run(&s, 0, 30), 30);
    expect_near(s.hero.position.x, 100, 1e-4);
    scree_world_destroy(s.world);
}

Test(platforms, a_teleport_in_a_jump_leaves_the_platform_s_speed_behind)
{
    stage s = stage_at(SCREE_CHARACTER_CAPSULE, 0, 0);
    set_velocity(s.world, add_block(s.world, SCREE_BODY_KINEMATIC, -9, -1, 9, 0), 5, 0, 0);
    run(&s, 0, 10);
    s.hero.velocity.y = 5;
    run(&s, 0, 5);
    expect_near(s.hero.carried.x, 5, 1e-5);
    s.hero.position = (scree_vec2){-30, 0};
    run(&s, 0, 30);
    expect_near(s.hero.position.x, -30, 0);
    scree_world_destroy(s.world);
}
