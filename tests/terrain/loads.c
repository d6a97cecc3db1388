/* Surfaces under heavy loads, far away, and at other scales. */
#include "blocks.h"

Test(loads, a_crate_slides_over_tiles_far_from_the_origin)
{
    static const float distances[] = {300, 3000, 9000};
    for (uint32_t i = 0; i < COUNT(distances); i++)
        for (block_kind kind = BLOCK_TILES; kind < BLOCK_KINDS; kind++) {
            scree_world *world = make_world(default_world());
            block ground = level_block(kind, 60);
            ground.cell.x = 0.7F;
            ground.body.at = (scree_vec2){distances[i], -distances[i] / 3};
            add_block(world, ground);
            scree_body crate = add_body(world, box(0.6F, 0.4F), .velocity = {5, 0}, .friction = 0,
                                        .at = {distances[i] - 15, ground.body.at.y + 0.2F});
            step(world, 300);
            cr_expect(fabsf(state_of(world, crate).velocity.linear.x - 5) < 0.05F, "%s at %g",
                      BLOCK_NAMES[kind], (double)distances[i]);
            scree_world_destroy(world);
        }
}

Test(loads, a_crate_slides_over_tiles_that_are_measured_in_pixels)
{
    for (block_kind kind = BLOCK_TILES; kind < BLOCK_KINDS; kind++) {
        scree_world_def def = default_world();
        def.units_per_meter = 64;
        scree_world *world = make_world(def);
        block ground = level_block(kind, 100);
        ground.cell = (scree_vec2){32, 32};
        add_block(world, ground);
        scree_body crate =
            add_body(world, box(30, 50), .at = {-1200, 25}, .velocity = {400, 0}, .friction = 0);
        step(world, 300);
        expect_within(state_of(world, crate).velocity.linear.x, 400, 0.005);
        scree_world_destroy(world);
    }
}

/* The sled is thin and light, so its rider presses it well into the ground. */
static float speed_of_sled(block_kind kind, uint32_t flags, scree_geometry_def outline,
                           float density)
{
    scree_world *world = make_world(default_world());
    block ground = level_block(kind, 80);
    ground.shape_flags = flags;
    add_block(world, ground);
    scree_body sled = add_body(world, outline, .at = {-15, 0.15F}, .velocity = {3, 0},
                               .friction = 0, .flags = SCREE_BODY_FIXED_ROTATION);
    add_body(world, box(3, 0.5F), .at = {-15, 0.55F}, .velocity = {3, 0}, .friction = 0,
             .density = density, .flags = SCREE_BODY_FIXED_ROTATION);
    step(world, 300);
    scree_body_state end = state_of(world, sled);
    scree_world_destroy(world);
    return end.center.y > 0 ? end.velocity.linear.x : NAN;
}

Test(loads, a_sled_that_is_pressed_into_the_ground_does_not_catch)
{
    const scree_geometry_def sleds[] = {box(0.9F, 0.3F), box(0.2F, 0.3F), circle(0.15F),
                                        capsule(0.5F, 0.15F)};
    for (uint32_t i = 0; i < 2 * COUNT(sleds); i++)
        for (block_kind kind = 0; kind < BLOCK_KINDS; kind++) {
            float speed = speed_of_sled(kind, i % 2 ? SCREE_SHAPE_ONE_WAY : 0, sleds[i / 2], 8);
            cr_expect(fabsf(speed - 3) < 0.03F, "sled %u on %s: %g", i, BLOCK_NAMES[kind],
                      (double)speed);
        }
}

/* A bin of 6 by 12, with a floor and walls of the given kind. */
static void add_bin(scree_world *world, block_kind kind)
{
    for (int side = -1; side <= 1; side++) {
        block wall = level_block(kind, side ? 26 : 14);
        wall.body.at = (scree_vec2){3 * (float)side, side ? 6 : 0};
        wall.body.angle = (float)side * (float)M_PI_2;
        add_block(world, wall);
    }
}

Test(loads, a_deep_heap_stays_in_a_bin_of_any_kind)
{
    enum { ACROSS = 13, BODIES = 24 * ACROSS };
    for (uint32_t seed = 0; seed < seeds(BLOCK_KINDS); seed++) {
        dice d = {seed};
        block_kind kind = (block_kind)(seed % BLOCK_KINDS);
        scree_world *world = make_world(sleepy_world());
        add_bin(world, kind);
        scree_body bodies[BODIES];
        for (uint32_t i = 0; i < BODIES; i++) {
            uint32_t row = i / ACROSS;
            scree_vec2 at = {0.45F * (float)(i % ACROSS) - 2.7F, 0.45F * (float)row + 0.3F};
            uint32_t figure = below(&d, ASSORTED_KINDS);
            bodies[i] =
                add_assorted(world, figure, 0.22F, SPEC(.at = at, .angle = between(&d, -3, 3)));
        }
        step(world, 240);
        for (uint32_t i = 0; i < BODIES; i++) {
            scree_vec2 at = state_of(world, bodies[i]).center;
            cr_expect(fabsf(at.x) < 3 && at.y > 0, "seed %u: body %u is at (%g, %g) in %s", seed, i,
                      (double)at.x, (double)at.y, BLOCK_NAMES[kind]);
        }
        scree_world_destroy(world);
    }
}

Test(loads, a_plank_balances_on_the_tip_of_a_chain_or_an_outline)
{
    static const float widths[] = {0.05F, 0.5F, 3};
    for (uint32_t i = 0; i < 2 * COUNT(widths); i++) {
        float w = widths[i / 2];
        const scree_vec2 spike[] = {{-5, 0}, {-w, 0}, {0, 1}, {w, 0}, {5, 0}, {5, -1}, {-5, -1}};
        scree_world *world = make_world(default_world());
        add_body(world, i % 2 ? polygon(spike, 7) : chain(spike, 5, 0), .type = SCREE_BODY_STATIC);
        scree_body plank =
            add_body(world, box(2, 0.1F), .at = {0.2F, 1.5F}, .flags = SCREE_BODY_FIXED_ROTATION);
        step(world, 120);
        expect_near(position_of(world, plank).y, 1.05, 0.005);
        expect_near(position_of(world, plank).x, 0.2, 0.005);
        scree_world_destroy(world);
    }
}

Test(loads, nothing_slips_between_tiles_that_meet_at_a_corner)
{
    for (uint32_t figure = 0; figure < ASSORTED_KINDS; figure++) {
        scree_world *world = make_world(default_world());
        for (int i = -4; i < 4; i++) {
            float x = (float)i, y = fabsf(x + 0.5F) - 0.5F + (i < 0 ? 1 : 0);
            add_tile(world, x, y - 1, x + 1, y);
        }
        scree_body body = add_assorted(
            world, figure, 0.1F, SPEC(.at = {0.5F, 0.5F}, .velocity = {-30, -30}, .friction = 0));
        step(world, 120);
        cr_expect_gt(state_of(world, body).center.y, 0, "figure %u", figure);
        scree_world_destroy(world);
    }
}
