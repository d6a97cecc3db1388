/* Whether a body passes through a one-way surface is one fact about the two of them. */
#include "blocks.h"

/* 40 long and 0.1 thick. */
static void add_platform(scree_world *world, block_kind kind, uint32_t flags)
{
    block platform = level_block(kind, 80);
    platform.cell.y = 0.1F;
    platform.shape_flags = flags;
    add_block(world, platform);
}

Test(one_way, a_crate_that_lands_on_its_corner_is_held)
{
    for (block_kind kind = 0; kind < BLOCK_KINDS; kind++) {
        scree_world *world = make_world(default_world());
        add_platform(world, kind, SCREE_SHAPE_ONE_WAY);
        scree_body crate =
            add_body(world, box(0.5F, 0.9F), .at = {0, 2.5F}, .angle = 1.2F, .velocity = {1, 0});
        step(world, 240);
        cr_expect_gt(position_of(world, crate).y, 0.24F, "%s", BLOCK_NAMES[kind]);
        scree_world_destroy(world);
    }
}

/* The bodies of a shower start wholly above the platform, and do not collide with each other. */
enum { SHOWER = 40 };

static void drop_shower(uint32_t seed, block_kind kind, uint32_t flags, bool *is_held)
{
    dice d = {seed};
    scree_world *world = make_world(default_world());
    add_platform(world, kind, flags);
    scree_body bodies[SHOWER];
    for (uint32_t i = 0; i < SHOWER; i++) {
        body_spec spec = SPEC(.category = 2, .mask = 1);
        float reach = expf(between(&d, -3, 0));
        spec.at.x = between(&d, -3, 3);
        spec.at.y = reach + between(&d, 0.01F, 3);
        spec.angle = between(&d, -3, 3);
        spec.velocity.x = between(&d, -3, 3);
        spec.velocity.y = i % 3 ? 0 : -expf(between(&d, 0, 5));
        spec.spin = between(&d, -4, 4) / reach;
        bodies[i] = add_assorted(world, below(&d, ASSORTED_KINDS), reach, spec);
        is_held[i] = true;
    }
    for (int t = 0; t < 30; t++) {
        step(world, 5);
        for (uint32_t i = 0; i < SHOWER; i++) {
            scree_vec2 at = state_of(world, bodies[i]).center;
            if (fabsf(at.x) > 18)
                set_enabled(world, bodies[i], false);
            else if (at.y < -0.1F)
                is_held[i] = false;
        }
    }
    scree_world_destroy(world);
}

Test(one_way, a_floor_catches_from_above_whatever_a_solid_one_does)
{
    for (uint32_t seed = 0; seed < seeds(3 * BLOCK_KINDS); seed++) {
        block_kind kind = (block_kind)(seed % BLOCK_KINDS);
        bool by_solid[SHOWER], by_one_way[SHOWER];
        drop_shower(seed, BLOCK_BOX, 0, by_solid);
        drop_shower(seed, kind, SCREE_SHAPE_ONE_WAY, by_one_way);
        for (uint32_t i = 0; i < SHOWER; i++) {
            cr_expect(by_solid[i], "seed %u: body %u fell through a solid box", seed, i);
            cr_expect(by_one_way[i] || !by_solid[i], "seed %u: body %u fell through %s", seed, i,
                      BLOCK_NAMES[kind]);
        }
    }
}

Test(one_way, nothing_catches_on_the_joints_of_a_platform)
{
    for (block_kind kind = 0; kind < BLOCK_KINDS; kind++) {
        scree_world *world = make_world(default_world());
        add_platform(world, kind, SCREE_SHAPE_ONE_WAY);
        expect_smooth(world, 7, BLOCK_NAMES[kind]);
        scree_world_destroy(world);
    }
}

Test(one_way, a_ball_that_enters_from_the_side_keeps_its_speed)
{
    static const float heights[] = {0.05F, -0.05F, -0.4F}, speeds[] = {10, 2, 80};
    for (uint32_t i = 0; i < COUNT(heights) * COUNT(speeds); i++) {
        float height = heights[i % COUNT(heights)], speed = speeds[i / COUNT(heights)];
        for (int tiles = 1; tiles <= 8; tiles *= 8) {
            scree_world *world = make_world(weightless_world());
            float width = 4 / (float)tiles;
            for (int k = 0; k < tiles; k++)
                one_way(world, add_tile(world, width * (float)k, -1, width * (float)(k + 1), 0));
            scree_body ball = add_body(world, circle(0.3F), .at = {-1, height + 0.07F / speed},
                                       .velocity = {speed, -0.1F});
            expect_steady(world, ball, (int)(6 / (speed * DT)), "a ball from the side");
            scree_world_destroy(world);
        }
    }
}

static scree_body add_hourglass(scree_world *world, float feet, float speed)
{
    static const scree_vec2 hourglass[] = {{-0.4F, 0},   {0.4F, 0},     {0.1F, 0.9F},
                                           {0.4F, 1.8F}, {-0.4F, 1.8F}, {-0.1F, 0.9F}};
    return add_body(world, polygon(hourglass, COUNT(hourglass)), .at = {0.1F, feet},
                    .velocity = {0, speed}, .flags = SCREE_BODY_FIXED_ROTATION);
}

/* A head over a trunk over feet, with gaps between them. */
static scree_body add_snowman(scree_world *world, float feet, float speed)
{
    const scree_geometry_def parts[] = {shifted(box(0.6F, 0.2F), 0, 0.1F),
                                        shifted(box(0.5F, 0.5F), 0, 0.85F),
                                        shifted(circle(0.2F), 0, 1.6F)};
    return add_compound(
        world, parts, COUNT(parts),
        SPEC(.at = {0.1F, feet}, .velocity = {0, speed}, .flags = SCREE_BODY_FIXED_ROTATION));
}

/* Where a figure's feet are after two seconds. */
static float feet_after(block_kind kind, bool is_snowman, float feet, float speed)
{
    scree_world *world = make_world(sleepy_world());
    add_platform(world, kind, SCREE_SHAPE_ONE_WAY);
    scree_body body = (is_snowman ? add_snowman : add_hourglass)(world, feet, speed);
    step(world, 120);
    float y = position_of(world, body).y;
    scree_world_destroy(world);
    return y;
}

/* A chain is left out: it has no thickness, and judges a body by its middle. */
static const block_kind SOLID_KINDS[] = {BLOCK_BOX, BLOCK_TILES, BLOCK_SHAPES, BLOCK_WEDGES,
                                         BLOCK_OUTLINE};

Test(one_way, a_figure_whose_feet_are_below_a_platform_falls_clear)
{
    for (uint32_t i = 0; i < 2 * COUNT(SOLID_KINDS); i++)
        expect_near(feet_after(SOLID_KINDS[i / 2], i % 2, -0.3F, 0), -0.3 - 2 * GRAVITY, 0.1);
}

Test(one_way, a_figure_is_held_only_if_its_jump_takes_its_feet_above_the_platform)
{
    for (uint32_t i = 0; i < 2 * COUNT(SOLID_KINDS); i++) {
        expect_near(feet_after(SOLID_KINDS[i / 2], i % 2, -2.2F, 6), -2.2 + 12 - 2 * GRAVITY, 0.1);
        expect_near(feet_after(SOLID_KINDS[i / 2], i % 2, -2.2F, 7), 0, 0.005);
    }
}

/* Its top is level at y = 0, and its underside hangs in lobes to y = -3. */
static void add_island(scree_world *world)
{
    static const scree_vec2 island[] = {{-4, 0},     {-5, -1},       {-3, -1.2F}, {-2.5F, -2.5F},
                                        {-1, -1.5F}, {0, -3},        {1, -1.4F},  {2.5F, -2.6F},
                                        {3, -1.1F},  {5.5F, -1.05F}, {4, 0}};
    one_way(world, add_body(world, polygon(island, COUNT(island)), .type = SCREE_BODY_STATIC));
}

Test(one_way, a_crate_that_jumps_into_a_concave_island_falls_clear_or_lands_on_top)
{
    for (int i = 0; i < 26; i++)
        for (int rise = 0; rise < 8; rise++) {
            float apex = rise < 7 ? -0.1F - 0.4F * (float)rise : 0.7F;
            float speed = sqrtf(2 * (float)GRAVITY * (apex + 4));
            scree_world *world = make_world(sleepy_world());
            add_island(world);
            scree_body crate = add_body(world, box(0.4F, 0.4F), .velocity = {0, speed},
                                        .at = {0.28F * (float)i - 3.5F, -4});
            step(world, 120);
            float expected = apex > 0 ? 0.2F : 2 * speed - 4 - 2 * (float)GRAVITY;
            float y = position_of(world, crate).y;
            cr_expect(fabsf(y - expected) < 0.1F, "place %d, apex %g: it ends at %g", i,
                      (double)apex, (double)y);
            scree_world_destroy(world);
        }
}

Test(one_way, the_hollow_of_a_concave_outline_holds_what_drops_into_it)
{
    static const scree_vec2 dish[] = {{-4, 2},   {-4, 1.7F}, {-1, -0.3F}, {1, -0.3F},
                                      {4, 1.7F}, {4, 2},     {1, 0},      {-1, 0}};
    for (uint32_t i = 0; i < 4 * ASSORTED_KINDS; i++) {
        scree_world *world = make_world(sleepy_world());
        one_way(world, add_body(world, polygon(dish, COUNT(dish)), .type = SCREE_BODY_STATIC));
        scree_body body = add_assorted(
            world, i / 4, 0.3F, SPEC(.at = {0.9F * (float)(i % 4) - 1.9F, 1.8F}, .angle = 1));
        step(world, 240);
        cr_expect_gt(state_of(world, body).center.y, 0, "body %u", i);
        scree_world_destroy(world);
    }
}

Test(one_way, a_crate_that_is_moved_a_little_down_drops_through)
{
    for (uint32_t i = 0; i < 2 * COUNT(SOLID_KINDS); i++) {
        scree_world *world = make_world(i % 2 ? sleepy_world() : default_world());
        add_platform(world, SOLID_KINDS[i / 2], SCREE_SHAPE_ONE_WAY);
        scree_body crate = add_body(world, box(0.8F, 0.8F), .at = {0.1F, 0.4F});
        step(world, 60);
        teleport(world, crate, 0.1F, 0.37F);
        step(world, 60);
        expect_near(position_of(world, crate).y, 0.37 - GRAVITY / 2, 0.1);
        scree_world_destroy(world);
    }
}

Test(one_way, tiles_stop_a_shot_that_comes_down_at_a_slant)
{
    dice d = {1};
    scree_world *world = make_world(default_world());
    add_platform(world, BLOCK_TILES, SCREE_SHAPE_ONE_WAY);
    for (uint32_t shot = 0; shot < seeds(1000); shot++) {
        float slant = between(&d, 0.1F, 1.5F), speed = between(&d, 10, 200);
        float height = between(&d, 0.3F, 1), angle = between(&d, 0, 3);
        scree_body dart = add_body(world, box(0.4F, 0.1F), .at = {-18, height}, .angle = angle,
                                   .velocity = turned((scree_vec2){speed, 0}, -slant));
        step(world, 8);
        scree_vec2 at = position_of(world, dart);
        cr_expect(at.y > -0.1F || at.x > 19, "shot %u is at (%g, %g)", shot, (double)at.x,
                  (double)at.y);
        assert_ok(scree_body_destroy(world, dart, NULL));
    }
    scree_world_destroy(world);
}
