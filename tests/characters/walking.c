/* Characters among static shapes. */
#include "stage.h"

Test(walking, it_falls_on_a_parabola_and_reports_where_it_lands)
{
    FOR_BOTH_SHAPES(shape)
    {
        stage s = stage_at(shape, 2, 10);
        scree_body ground = add_ground(s.world);
        cr_expect_eq(run(&s, 0, 60), 60);
        expect_near(feet(&s), 10 - GRAVITY / 2, 1e-3);
        run(&s, 0, 60);
        cr_expect_eq(s.hero.flags, SCREE_CHARACTER_GROUNDED);
        expect_near(feet(&s), 0, 1e-4);
        cr_expect(s.hero.position.x == 2 && s.hero.velocity.y == 0);
        cr_expect_eq(s.hero.ground.body.id, ground.id);
        cr_expect_eq(s.hero.ground.shape.id, first_shape(s.world, ground).id);
        cr_expect(s.hero.ground.normal.x == 0 && s.hero.ground.normal.y == 1);
        expect_near(s.hero.ground.point.x, 2, 1e-4);
        expect_near(s.hero.ground.point.y, 0, 1e-4);
        scree_world_destroy(s.world);
    }
}

Test(walking, it_stops_at_a_thin_wall_at_any_speed)
{
    FOR_BOTH_SHAPES(shape)
    for (int power = 0; power < 6; power++) {
        stage s = stage_at(shape, 0.6F, 0);
        add_ground(s.world);
        scree_body wall = add_wall(s.world, 1, 0, 1.001F, 5);
        cr_expect_eq(run(&s, 0.1F * powf(10, (float)power), 90), 0);
        expect_near(s.hero.position.x, 1 - HALF_WIDTH, 1e-4);
        cr_expect_eq(s.hero.flags, SCREE_CHARACTER_GROUNDED | SCREE_CHARACTER_AT_WALL);
        cr_expect(s.hero.wall.body.id == wall.id && s.hero.wall.normal.x == -1);
        cr_expect_eq(s.hero.velocity.x, 0);
        scree_world_destroy(s.world);
    }
}

Test(walking, a_tiled_wall_takes_nothing_from_a_jump)
{
    FOR_BOTH_SHAPES(shape)
    {
        stage s = stage_at(shape, 0.7F, 0);
        add_ground(s.world);
        for (int i = 0; i < 24; i++)
            add_wall(s.world, 1, (float)i / 4, 2, (float)(i + 1) / 4);
        run(&s, 0, 1);
        s.hero.velocity.y = 8;
        cr_expect_eq(run(&s, 5, 48), 48);
        expect_near(feet(&s), 8 * 8 / (2 * GRAVITY), 1e-3);
        cr_expect_eq(run(&s, 5, 49), 47);
        scree_world_destroy(s.world);
    }
}

Test(walking, a_ceiling_ends_a_jump)
{
    FOR_BOTH_SHAPES(shape)
    {
        stage s = stage_at(shape, 0, 0);
        add_ground(s.world);
        scree_body roof = add_wall(s.world, -5, 2, 5, 3);
        s.hero.velocity.y = 20;
        run(&s, 3, 1);
        expect_near(s.hero.position.y, 2 - HALF_HEIGHT, 1e-4);
        expect_near(s.hero.position.x, 3 * DT, 1e-5);
        cr_expect_eq(s.hero.flags, SCREE_CHARACTER_AT_CEILING);
        cr_expect(s.hero.ceiling.body.id == roof.id && s.hero.ceiling.normal.y == -1);
        cr_expect(s.hero.velocity.x == 3 && s.hero.velocity.y == 0);
        scree_world_destroy(s.world);
    }
}

Test(walking, it_fits_a_tunnel_of_its_own_height)
{
    FOR_BOTH_SHAPES(shape)
    {
        stage s = stage_at(shape, -1, 0);
        for (int i = -2; i < 12; i++) {
            add_wall(s.world, (float)i, -1, (float)i + 1, 0);
            add_wall(s.world, (float)i + 2, 2 * HALF_HEIGHT, (float)i + 3, 3);
        }
        run(&s, 0, 1);
        cr_expect_eq(run(&s, 5, 120), 0);
        expect_near(s.hero.position.x, 9, 1e-3);
        scree_world_destroy(s.world);
    }
}

Test(walking, it_keeps_its_speed_and_its_ground_over_a_slope_and_rests_on_it)
{
    const float angles[] = {2, 20, 45, 49.8F};
    const float speeds[] = {1, 6, 60};
    FOR_BOTH_SHAPES(shape)
    for (uint32_t i = 0; i < COUNT(angles) * COUNT(speeds); i++) {
        const float angle = angles[i / COUNT(speeds)] * DEGREES;
        const float speed = speeds[i % COUNT(speeds)];
        const int ticks = (int)(180 / speed);
        stage s = stage_at(shape, -1, 0);
        add_ground(s.world);
        add_slope(s.world, angle, 4 * tanf(angle), 7);
        run(&s, 0, 1);
        cr_expect_eq(run(&s, speed, ticks), 0);
        const scree_vec2 at = s.hero.position;
        float lift = shape == SCREE_CHARACTER_BOX ? HALF_WIDTH * tanf(angle)
                                                  : HALF_WIDTH * (1 / cosf(angle) - 1);
        expect_near(feet(&s), 2 * tanf(angle) + lift, 3 * CLOSE);
        expect_near(s.hero.ground.normal.x, -sinf(angle), 1e-4);
        cr_expect_eq(run(&s, 0, 30), 0);
        cr_expect_eq(s.hero.position.x, at.x);
        expect_near(s.hero.position.y, at.y, 1e-5);
        cr_expect_eq(run(&s, speed, ticks), 0);
        expect_near(s.hero.position.x, 5, 1e-3);
        cr_expect_eq(run(&s, -speed, 2 * ticks), 0);
        expect_near(s.hero.position.x, -1, 1e-3);
        scree_world_destroy(s.world);
    }
}

Test(walking, no_run_of_jumps_climbs_a_steep_slope)
{
    const float angles[] = {52, 65, 85};
    FOR_BOTH_SHAPES(shape)
    for (uint32_t i = 0; i < COUNT(angles); i++) {
        stage s = stage_at(shape, -1, 0);
        add_ground(s.world);
        add_slope(s.world, angles[i] * DEGREES, 4, 40);
        run(&s, 0, 1);
        cr_expect_eq(run(&s, 8, 30), 0);
        expect_near(feet(&s), 0, CLOSE);
        float highest = 0;
        int jumps = 0;
        for (int t = 0; t < 400; t++) {
            if (has(&s, SCREE_CHARACTER_GROUNDED)) {
                s.hero.velocity.y = 5;
                jumps++;
            }
            run(&s, 8, 1);
            highest = fmaxf(highest, feet(&s));
        }
        expect_near(highest, 5 * 5 / (2 * GRAVITY), 0.01);
        cr_expect_geq(jumps, 5);
        scree_world_destroy(s.world);
    }
}

Test(walking, it_slides_down_a_steep_slope_without_friction)
{
    const float angle = 60 * DEGREES;
    stage s = stage_at(SCREE_CHARACTER_CAPSULE, 15 / tanf(angle), 15 + HALF_WIDTH);
    add_slope(s.world, angle, 20, 20);
    cr_expect_eq(run(&s, 0, 60), 60);
    expect_within(15 + HALF_WIDTH - feet(&s), GRAVITY / 2 * 0.75, 0.01);
    scree_world_destroy(s.world);
}

Test(walking, it_stands_in_a_cleft_between_steep_slopes)
{
    const scree_vec2 cleft[] = {{-2, 5}, {0, 0}, {2, 5}};
    FOR_BOTH_SHAPES(shape)
    {
        stage s = stage_at(shape, 0.5F, 4);
        add_body(s.world, chain(cleft, 3, 0), .type = SCREE_BODY_STATIC);
        run(&s, 0, 90);
        cr_expect_eq(run(&s, 0, 30) + run(&s, 2, 30), 0);
        expect_near(s.hero.position.x, 0, 2 * CLOSE);
        scree_world_destroy(s.world);
    }
}

Test(walking, it_climbs_a_step_up_to_its_limit_and_no_higher)
{
    const float heights[] = {0.02F, 0.2F, 0.45F, 0.47F, 0.7F};
    const float speeds[] = {0.3F, 3, 30};
    FOR_BOTH_SHAPES(shape)
    for (uint32_t i = 0; i < COUNT(heights) * COUNT(speeds); i++) {
        const float height = heights[i / COUNT(speeds)];
        const float speed = speeds[i % COUNT(speeds)];
        stage s = stage_at(shape, -0.5F, 0);
        add_ground(s.world);
        add_wall(s.world, 0, 0, 10, height);
        run(&s, 0, 1);
        cr_expect_eq(run(&s, speed, (int)lroundf(60 / speed)), 0);
        bool climbs = height <= 0.45F;
        expect_near(feet(&s), climbs ? height : 0, CLOSE);
        expect_near(s.hero.position.x, climbs ? 0.5F : -HALF_WIDTH, climbs ? 0.02F : CLOSE);
        scree_world_destroy(s.world);
    }
}

Test(walking, it_runs_up_and_down_stairs_without_leaving_them)
{
    const scree_vec2 stairs[] = {{0.3F, 0.2F}, {0.15F, 0.2F}, {0.4F, 0.44F}};
    const float speeds[] = {1, 5, 20};
    FOR_BOTH_SHAPES(shape)
    for (uint32_t i = 0; i < COUNT(stairs) * COUNT(speeds); i++) {
        const scree_vec2 stair = stairs[i / COUNT(speeds)];
        const float speed = speeds[i % COUNT(speeds)];
        stage s = stage_at(shape, -1, 0);
        add_ground(s.world);
        for (int k = 0; k < 8; k++)
            add_wall(s.world, stair.x * (float)k, stair.y * (float)k, 9, stair.y * (float)(k + 1));
        run(&s, 0, 1);
        cr_expect_eq(run(&s, speed, (int)(300 / speed)), 0);
        expect_near(s.hero.position.x, 4, 0.06);
        expect_near(feet(&s), 8 * stair.y, CLOSE);
        cr_expect_eq(run(&s, -speed, (int)(300 / speed)), 0, "shape %d, case %u", shape, i);
        expect_near(feet(&s), 0, CLOSE);
        scree_world_destroy(s.world);
    }
}

Test(walking, it_falls_off_a_cliff_and_does_not_step_under_a_low_roof)
{
    FOR_BOTH_SHAPES(shape)
    {
        stage s = stage_at(shape, -1, 1);
        add_ground(s.world);
        add_wall(s.world, -5, 0, 0, 1);
        add_wall(s.world, 4, 0, 9, 0.4F);
        add_wall(s.world, 3, 1.9F, 9, 3);
        run(&s, 0, 1);
        cr_expect_geq(run(&s, 3, 150), 20);
        cr_expect_lt(s.hero.position.x, 4 - HALF_WIDTH + CLOSE);
        expect_near(feet(&s), 0, CLOSE);
        scree_world_destroy(s.world);
    }
}

Test(walking, one_that_starts_in_the_floor_comes_up_and_a_buried_one_stays)
{
    FOR_BOTH_SHAPES(shape)
    for (int quarter = 1; quarter <= 6; quarter++) {
        const float depth = (float)quarter / 4;
        stage s = stage_at(shape, 0.01F, -depth);
        for (int i = 0; i < 100; i++) {
            const int row = i / 20;
            const scree_vec2 at = {(float)(i % 20 - 10) / 4, -(float)row / 2};
            add_wall(s.world, at.x, at.y - 0.5F, at.x + 0.25F, at.y);
        }
        run(&s, 0, 1);
        bool is_buried = depth > HALF_HEIGHT;
        expect_near(feet(&s), is_buried ? -depth : 0, CLOSE);
        expect_near(s.hero.position.x, 0.01F, 0.1);
        cr_expect_eq(s.hero.flags & ~(uint32_t)SCREE_CHARACTER_AT_WALL,
                     is_buried ? SCREE_CHARACTER_CRUSHED | SCREE_CHARACTER_BURIED
                               : SCREE_CHARACTER_GROUNDED);
        scree_world_destroy(s.world);
    }
}

Test(walking, a_slow_walk_loses_nothing_far_from_the_origin)
{
    const float far = 1e6F; /* where floats are 6 cm apart */
    FOR_BOTH_SHAPES(shape)
    {
        stage s = stage_at(shape, far, far + 0.5F);
        for (int i = -2; i < 8; i++)
            add_body(s.world, box(1, 1), .type = SCREE_BODY_STATIC,
                     .at = {far + (float)i, far - 0.5F});
        run(&s, 0, 30);
        cr_expect_eq(run(&s, 0.5F, 360), 0);
        expect_near((double)s.hero.position.x + (double)s.hero.residue.x, 1e6 + 3, 1e-4);
        expect_near((double)s.hero.position.y + (double)s.hero.residue.y, 1e6 + 0.9, 1e-4);
        scree_world_destroy(s.world);
    }
}

Test(walking, a_long_move_among_thousands_of_pieces_finds_the_last)
{
    stage s = stage_at(SCREE_CHARACTER_CAPSULE, 0.5F, 0);
    for (int i = 0; i < 1500; i++)
        add_wall(s.world, (float)i / 50, -1, (float)(i + 1) / 50, 0);
    add_wall(s.world, 29, 0, 29.01F, 3);
    run(&s, 0, 1);
    cr_expect_eq(run(&s, 3000, 1), 0);
    expect_near(s.hero.position.x, 29 - HALF_WIDTH, 1e-3);
    scree_world_destroy(s.world);
}
