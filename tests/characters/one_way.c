/* Characters against one-way shapes and chains. */
#include "stage.h"

static scree_body one_way(scree_world *world, scree_body body)
{
    set_shape_flags(world, body, SCREE_SHAPE_ONE_WAY);
    return body;
}

/* Tiles half a metre wide, whose top passes through (0, top). */
static void add_shelf(scree_world *world, float top, float rise)
{
    for (int i = -16; i < 16; i++) {
        const float x = (float)i / 2;
        const float y = top + rise * x;
        const scree_vec2 tile[] = {
            {x, y}, {x, y - 0.3F}, {x + 0.5F, y + rise / 2 - 0.3F}, {x + 0.5F, y + rise / 2}};
        one_way(world, add_body(world, polygon(tile, 4), .type = SCREE_BODY_STATIC));
    }
}

static void jump(stage *s, float height)
{
    s->hero.velocity.y = sqrtf(2 * (float)GRAVITY * height);
}

Test(one_way, it_lands_on_top_only_if_its_feet_get_there)
{
    FOR_BOTH_SHAPES(shape)
    for (int i = 0; i < 12; i++) {
        const float height = (float[]){1, 1.97F, 2.02F, 3}[i / 3];
        const float speed = (float[]){0, 0.7F, -3}[i % 3];
        stage s = stage_at(shape, 0, 0);
        add_ground(s.world);
        add_shelf(s.world, 2, 0);
        jump(&s, height);
        run(&s, speed, 120);
        expect_near(feet(&s), height > 2 ? 2 : 0, CLOSE);
        expect_near(s.hero.position.x, 2 * speed, 1e-3);
        scree_world_destroy(s.world);
    }
}

Test(one_way, it_drops_through_a_stack_one_shelf_at_a_time)
{
    FOR_BOTH_SHAPES(shape)
    {
        stage s = stage_at(shape, 0, 0);
        add_ground(s.world);
        for (int i = 1; i <= 4; i++)
            add_shelf(s.world, 0.3F * (float)i, 0);
        jump(&s, 1.5F);
        run(&s, 0, 60);
        for (int i = 4; i >= -1; i--) {
            expect_near(feet(&s), 0.3F * fmaxf((float)i, 0), CLOSE);
            cr_expect_eq(run(&s, i % 2 ? 2 : -2, 20), 0);
            s.hero.drop = 1;
            run(&s, 0, 30);
        }
        scree_world_destroy(s.world);
    }
}

Test(one_way, a_sloped_shelf_holds_from_above_and_lets_it_by_from_below)
{
    FOR_BOTH_SHAPES(shape)
    for (int way = -1; way <= 1; way += 2) {
        stage s = stage_at(shape, -6, 0);
        add_ground(s.world);
        add_shelf(s.world, 4, 0.8F);
        run(&s, 0, 1);
        cr_expect_eq(run(&s, 4, 90), 0);
        cr_expect_gt(feet(&s), 4);
        s.hero.drop = 1;
        run(&s, 3 * (float)way, 10);
        run(&s, 0, 80);
        expect_near(feet(&s), 0, CLOSE);
        const float from = s.hero.position.x;
        cr_expect_eq(run(&s, -4, 120), 0);
        expect_near(s.hero.position.x, from - 8, 1e-3);
        expect_near(feet(&s), 0, CLOSE);
        scree_world_destroy(s.world);
    }
}

Test(one_way, the_inside_of_an_outline_holds_nothing)
{
    const scree_vec2 cross[] = {{-3, 1}, {3, 1},  {3, 1.5F},  {1, 1.5F},  {1, 2.5F},  {3, 2.5F},
                                {3, 3},  {-3, 3}, {-3, 2.5F}, {-1, 2.5F}, {-1, 1.5F}, {-3, 1.5F}};
    FOR_BOTH_SHAPES(shape)
    {
        stage s = stage_at(shape, 0, 0);
        add_ground(s.world);
        one_way(s.world,
                add_body(s.world, polygon(cross, COUNT(cross)), .type = SCREE_BODY_STATIC));
        jump(&s, 2.9F);
        run(&s, 0, 100);
        expect_near(feet(&s), 0, CLOSE);
        scree_world_destroy(s.world);
    }
}

Test(one_way, a_rising_platform_picks_it_up_and_a_sinking_one_passes_over_it)
{
    const float speeds[] = {1, 50};
    FOR_BOTH_SHAPES(shape)
    for (uint32_t i = 0; i < COUNT(speeds); i++) {
        stage s = stage_at(shape, 0, 0);
        add_ground(s.world);
        scree_body lift =
            one_way(s.world, add_block(s.world, SCREE_BODY_KINEMATIC, -1, 2.4F, 1, 2.5F));
        const int ticks = (int)(250 / speeds[i]);
        run(&s, 0, 1);
        set_velocity(s.world, lift, 0, -speeds[i], 0);
        cr_expect_eq(run(&s, 0, ticks), 0);
        cr_expect(s.hero.flags == SCREE_CHARACTER_GROUNDED && fabsf(feet(&s)) < CLOSE);
        set_velocity(s.world, lift, 0, speeds[i], 0);
        cr_expect_eq(run(&s, 0, ticks), 0);
        expect_near(feet(&s), 2.5, CLOSE);
        s.hero.drop = 1;
        cr_expect_eq(run(&s, 0, 20), 20);
        scree_world_destroy(s.world);
    }
}

Test(one_way, a_rocking_platform_never_lets_it_through)
{
    FOR_BOTH_SHAPES(shape)
    {
        stage s = stage_at(shape, 1, 0);
        scree_body plank =
            one_way(s.world, add_block(s.world, SCREE_BODY_KINEMATIC, -4, -0.1F, 4, 0));
        run(&s, 0, 1);
        for (int t = 0; t < 240; t++) {
            set_velocity(s.world, plank, 0, 0, 3 * cosf((float)t / 10));
            cr_assert_eq(run(&s, 0, 1), 0);
        }
        scree_world_destroy(s.world);
    }
}

Test(one_way, a_chain_stops_it_from_the_open_side_alone)
{
    const scree_vec2 floor[] = {{-4, 2}, {0, 2}, {0.2F, 2}, {4, 2}};
    const scree_vec2 gate[] = {{6, 0}, {6, 1}, {6, 5}}; /* solid on its right */
    FOR_BOTH_SHAPES(shape)
    {
        stage s = stage_at(shape, 8, 0);
        add_ground(s.world);
        add_body(s.world, chain(floor, COUNT(floor), 0), .type = SCREE_BODY_STATIC);
        add_body(s.world, chain(gate, COUNT(gate), 0), .type = SCREE_BODY_STATIC);
        run(&s, -3, 60);
        cr_expect_leq(s.hero.position.x, 5 + CLOSE);
        run(&s, 3, 60);
        expect_near(s.hero.position.x, 6 - HALF_WIDTH, CLOSE);
        run(&s, -3, 114);
        jump(&s, 3);
        run(&s, 0, 46);
        expect_near(feet(&s), 3, CLOSE);
        run(&s, 0, 40);
        s.hero.drop = 1;
        cr_expect_eq(run(&s, 1, 30), 0);
        expect_near(feet(&s), 2, CLOSE);
        scree_world_destroy(s.world);
    }
}
