/* Flush pieces are one surface, however they are cut, and whether or not they move. */
#include "blocks.h"

static bool has_level_touches(const scree_world *world, scree_body body)
{
    touch_list list = touches_of(world, body);
    for (uint32_t i = 0; i < list.count; i++)
        if (fabsf(list.at[i].normal.x) > 1e-3F || list.at[i].normal.y > 0)
            return false;
    return is_grounded(world, body);
}

Test(sliding, a_fast_runner_has_level_ground_in_every_step)
{
    static const float speeds[] = {14, 26, -19};
    for (block_kind kind = 0; kind < BLOCK_KINDS; kind++)
        for (uint32_t s = 0; s < COUNT(speeds); s++) {
            scree_world *world = make_world(default_world());
            add_block(world, level_block(kind, 540));
            scree_body runner = add_body(world, capsule(1, 0.4F), .at = {-5 * speeds[s], 0.9F},
                                         .angle = (float)M_PI_2, .velocity = {speeds[s], 0},
                                         .friction = 0, .flags = SCREE_BODY_FIXED_ROTATION);
            int faults = 0;
            for (int i = 0; i < 600; i++) {
                step(world, 1);
                faults += !has_level_touches(world, runner);
            }
            cr_expect_eq(faults, 0, "%s at %g: %d steps", BLOCK_NAMES[kind], (double)speeds[s],
                         faults);
            expect_within(state_of(world, runner).velocity.linear.x, speeds[s], 0.001);
            scree_world_destroy(world);
        }
}

Test(sliding, nothing_catches_on_any_kind_of_ground_or_between_two_kinds)
{
    for (block_kind kind = 0; kind < BLOCK_KINDS; kind++) {
        scree_world *world = make_world(default_world());
        add_block(world, level_block(kind, 32));
        expect_smooth(world, 7, BLOCK_NAMES[kind]);
        scree_world_destroy(world);
    }
}

Test(sliding, nothing_catches_on_merged_rectangles_of_unequal_depths)
{
    dice d = {1};
    scree_world *world = make_world(default_world());
    for (int x = -40; x < 40;) {
        int width = 1 + (int)below(&d, 9);
        float depth = 0.05F * (float)(1 + below(&d, 60));
        add_tile(world, 0.25F * (float)x, -depth, 0.25F * (float)(x + width), 0);
        x += width;
    }
    expect_smooth(world, 9, "merged rectangles");
    scree_world_destroy(world);
}

Test(sliding, a_wall_is_hidden_only_where_a_small_tile_covers_it)
{
    static const float speeds[] = {3, 90};
    scree_world *world = make_world(default_world());
    add_tile(world, 0, -10, 1, 0);
    add_tile(world, -0.5F, -5.25F, 0, -4.75F);
    for (uint32_t s = 0; s < COUNT(speeds); s++) {
        static const float heights[] = {-0.3F, -4.6F, -5.4F, -9.7F};
        for (uint32_t h = 0; h < COUNT(heights); h++) {
            scree_vec2 end =
                flight_end(world, SPEC(.at = {-2, heights[h]}, .velocity = {speeds[s], 0}));
            expect_near(end.x, -0.1, 0.01);
            expect_near(end.y, heights[h], 0.01);
        }
        expect_near(flight_end(world, SPEC(.at = {-2, -5}, .velocity = {speeds[s], 0})).x, -0.6,
                    0.01);
    }
    scree_body ball = add_body(world, circle(0.1F), .at = {-0.1F, -3}, .friction = 0);
    step(world, 90);
    expect_near(position_of(world, ball).y, -4.65, 0.005);
    scree_world_destroy(world);
}

Test(sliding, the_top_of_a_wall_is_flush_with_a_thin_ledge_on_each_side)
{
    scree_world *world = make_world(default_world());
    add_tile(world, -0.5F, -50, 0.5F, 0);
    add_tile(world, -4, -0.05F, -0.5F, 0);
    add_tile(world, 0.5F, -0.05F, 4, 0);
    expect_smooth(world, 3, "a wall between ledges");
    expect_near(flight_end(world, SPEC(.at = {-2, -0.2F}, .velocity = {3, 0})).x, -0.6, 0.01);
    scree_world_destroy(world);
}

Test(sliding, nothing_catches_where_forty_wedges_meet_at_a_point)
{
    enum { WEDGES = 40 };
    scree_vec2 rim[WEDGES + 1];
    for (int i = 0; i <= WEDGES; i++)
        rim[i] = turned((scree_vec2){-4, 0}, (float)M_PI * (float)i / WEDGES);
    rim[WEDGES].y = 0;
    scree_world *world = make_world(default_world());
    for (int i = 0; i < WEDGES; i++) {
        int k = (i + WEDGES / 4) % WEDGES;
        const scree_vec2 wedge[] = {{0, 0}, rim[k], rim[k + 1]};
        add_body(world, polygon(wedge, 3), .type = SCREE_BODY_STATIC);
    }
    expect_smooth(world, 3, "a fan");
    scree_world_destroy(world);
}

Test(sliding, nothing_catches_on_a_slab_with_dozens_of_neighbours)
{
    scree_world *world = make_world(default_world());
    add_tile(world, -1, -1, 1, 0);
    for (int i = 32; i-- > 0;) {
        float at = (float)i / 32;
        add_tile(world, 2 * at - 1, -1.5F, 2 * at - 1 + 1.0F / 16, -1);
        add_tile(world, -4, -at - 1.0F / 32, -1, -at);
        add_tile(world, 1, -1, 4, 0);
    }
    expect_smooth(world, 3, "a slab among layers and copies");
    scree_world_destroy(world);
}

Test(sliding, kinematic_pieces_that_move_together_are_one_surface)
{
    static const scree_vec2 drifts[] = {{0, 0}, {2, 0}, {-1, 1.5F}, {0.5F, -1}};
    const scree_geometry_def outlines[] = {box(0.6F, 0.4F), circle(0.2F)};
    for (block_kind kind = 0; kind < BLOCK_KINDS; kind++)
        for (uint32_t i = 0; i < COUNT(drifts) * COUNT(outlines); i++) {
            scree_vec2 drift = drifts[i % COUNT(drifts)];
            scree_world *world = make_world(default_world());
            block deck = level_block(kind, 32);
            deck.body = SPEC(.type = SCREE_BODY_KINEMATIC, .velocity = drift);
            add_block(world, deck);
            scree_body body = add_body(world, outlines[i / COUNT(drifts)], .at = {-7, 0.2F},
                                       .velocity = {drift.x + 4, drift.y}, .friction = 0);
            expect_steady(world, body, 200, BLOCK_NAMES[kind]);
            scree_world_destroy(world);
        }
}

/* It fills the gap from x = -1 to 1 in a floor, and its top is at `height`. */
static scree_body add_lift(scree_world *world, float height)
{
    add_tile(world, -5, -2, -1, 0);
    add_tile(world, 1, -2, 5, 0);
    return add_body(world, shifted(box(2, 2), 0, -1), .type = SCREE_BODY_KINEMATIC,
                    .at = {0, height});
}

static void move_lift(scree_world *world, scree_body lift, float rise)
{
    set_velocity(world, lift, 0, 2 * rise);
    step(world, 30);
    set_velocity(world, lift, 0, 0);
}

Test(sliding, a_lift_is_part_of_the_floor_only_while_it_is_level_with_it)
{
    scree_world *world = make_world(sleepy_world());
    scree_body lift = add_lift(world, -0.5F);
    for (int trip = 0; trip < 2; trip++) {
        expect_near(flight_end(world, SPEC(.at = {0, -0.15F}, .velocity = {3, 0})).x, 0.9, 0.01);
        move_lift(world, lift, 0.5F);
        expect_smooth(world, 3, "a lift that has arrived");
        move_lift(world, lift, 0.5F);
        expect_near(flight_end(world, SPEC(.at = {-2, 0.15F}, .velocity = {3, 0})).x, -1.1, 0.01);
        move_lift(world, lift, -1);
    }
    scree_world_destroy(world);
}

/* With many bodies and few lifts, it is the lifts that look for the tiles near them. */
Test(sliding, a_lift_that_comes_from_afar_joins_a_busy_floor)
{
    scree_world *world = make_world(default_world());
    scree_body lift = add_lift(world, -6);
    for (int i = 0; i < 24; i++) {
        float x = 20 + (float)i;
        add_tile(world, x, -1, x + 1, 0);
        add_body(world, box(0.5F, 0.5F), .at = {x + 0.5F, 0.25F});
    }
    for (int trip = 0; trip < 2; trip++) {
        expect_near(flight_end(world, SPEC(.at = {0, -0.15F}, .velocity = {3, 0})).x, 0.9, 0.01);
        expect_near(flight_end(world, SPEC(.at = {0, -0.15F}, .velocity = {-3, 0})).x, -0.9, 0.01);
        expect_near(flight_end(world, SPEC(.at = {-2, -7}, .velocity = {3, 0})).x, -1.1, 0.01);
        move_lift(world, lift, 6);
        expect_smooth(world, 3, "a lift that has arrived");
        move_lift(world, lift, -6);
    }
    scree_world_destroy(world);
}

Test(sliding, kinematic_tiles_that_part_have_real_sides)
{
    scree_world *world = make_world(default_world());
    for (int side = -1; side <= 1; side += 2)
        add_body(world, box(4, 2), .type = SCREE_BODY_KINEMATIC, .at = {2 * (float)side, -1},
                 .velocity = {0.5F * (float)side, 0});
    step(world, 60);
    expect_near(flight_end(world, SPEC(.at = {0, -1}, .velocity = {3, 0})).x, 0.9, 0.02);
    scree_world_destroy(world);
}

static void expect_grain_to_fall_through(float crack)
{
    scree_world *world = make_world(default_world());
    add_tile(world, -4, -0.5F, -crack / 2, 0);
    add_tile(world, crack / 2, -0.5F, 4, 0);
    scree_body grain = add_body(world, circle(crack / 4), .at = {0, crack}, .friction = 0);
    step(world, 6);
    scree_velocity velocity = state_of(world, grain).velocity;
    set_velocity(world, grain, 0.5F, velocity.linear.y);
    step(world, 10);
    expect_near(position_of(world, grain).x, 0, crack / 2);
    expect_within(state_of(world, grain).velocity.linear.y, -16 * GRAVITY / 60, 0.02);
    scree_world_destroy(world);
}

Test(sliding, a_crack_has_real_sides_for_a_grain_that_fits_in_it)
{
    expect_grain_to_fall_through(0.0015F);
    expect_grain_to_fall_through(0.006F);
    expect_grain_to_fall_through(0.03F);
}

Test(sliding, a_crack_of_a_millimetre_or_so_does_not_catch_a_crate)
{
    scree_world *world = make_world(default_world());
    for (int i = -8; i < 8; i++)
        add_tile(world, 0.5F * (float)i + 0.0015F, -0.5F, 0.5F * (float)(i + 1), 0);
    expect_smooth(world, 3, "cracked tiles");
    scree_world_destroy(world);
}
