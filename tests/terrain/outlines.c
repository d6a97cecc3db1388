/* An outline or a loop holds by its boundary, however thin the pieces behind it. */
#include "blocks.h"

/* Its top runs through `heights`, 0.5 apart and centred on x = 0. */
static void add_land(scree_world *world, const float *heights, uint32_t count, float depth)
{
    scree_vec2 *points = zeroed(count + 2, sizeof *points);
    for (uint32_t i = 0; i < count; i++)
        points[i] = (scree_vec2){0.5F * (float)i - 0.25F * (float)(count - 1), heights[i]};
    points[count] = (scree_vec2){points[count - 1].x, -depth};
    points[count + 1] = (scree_vec2){points[0].x, -depth};
    add_body(world, polygon(points, count + 2), .type = SCREE_BODY_STATIC);
    free(points);
}

static float height_at(const float *heights, uint32_t count, float x)
{
    float along = 2 * x + 0.5F * (float)(count - 1);
    uint32_t i = (uint32_t)fminf(fmaxf(along, 0), (float)count - 2);
    return heights[i] + (along - (float)i) * (heights[i + 1] - heights[i]);
}

Test(outlines, nothing_that_is_dropped_on_a_kilometre_of_bumps_goes_under)
{
    enum { POINTS = 1998, BODIES = 3000 };
    for (uint32_t seed = 0; seed < seeds(2); seed++) {
        dice d = {seed};
        float heights[POINTS];
        for (uint32_t i = 0; i < POINTS; i++)
            heights[i] = between(&d, 0, seed % 2 ? 0.2F : 0.03F);
        scree_world *world = make_world(sleepy_world());
        add_land(world, heights, POINTS, 40);
        scree_body bodies[BODIES];
        for (uint32_t i = 0; i < BODIES; i++) {
            float reach = between(&d, 0.1F, 0.3F), angle = between(&d, -3, 3);
            scree_vec2 at = {0.32F * (float)i - 480, between(&d, 0.8F, 1.4F)};
            bodies[i] = add_assorted(world, 1 + i % 2, reach,
                                     SPEC(.at = at, .angle = angle, .category = 2, .mask = 1));
        }
        step(world, 120);
        uint32_t under = 0;
        for (uint32_t i = 0; i < BODIES; i++) {
            scree_vec2 at = position_of(world, bodies[i]);
            under += at.y < height_at(heights, POINTS, at.x) + 0.01F;
        }
        cr_expect_eq(under, 0, "seed %u: %u went under", seed, under);
        scree_world_destroy(world);
    }
}

/* Balls have a radius of 0.15. The buried bodies do not collide with each other. */
static void expect_all_to_surface(uint32_t kind, float depth, uint32_t count)
{
    enum { POINTS = 201, BODIES = 200 };
    float heights[POINTS];
    for (uint32_t i = 0; i < POINTS; i++)
        heights[i] = i % 2 ? 0.02F : 0;
    scree_world *world = make_world(default_world());
    add_land(world, heights, POINTS, 4);
    scree_body bodies[BODIES];
    for (uint32_t i = 0; i < count; i++)
        bodies[i] = add_assorted(world, kind, 0.15F,
                                 SPEC(.at = {92.6F * (float)i / (float)count - 46, -depth},
                                      .angle = (float)i, .category = 2, .mask = 1));
    step(world, 120);
    uint32_t under = 0;
    for (uint32_t i = 0; i < count; i++) {
        scree_vec2 at = state_of(world, bodies[i]).center;
        under += at.y < height_at(heights, POINTS, at.x) + (kind ? 0.01F : 0.14F);
    }
    cr_expect_eq(under, 0, "kind %u from %g deep: %u stayed under", kind, (double)depth, under);
    scree_world_destroy(world);
}

Test(outlines, balls_made_just_under_rippled_ground_come_out_at_the_top)
{
    expect_all_to_surface(0, 0.1F, 200);
}

Test(outlines, bodies_of_every_shape_come_out_at_the_top_even_if_wholly_buried)
{
    for (uint32_t kind = 0; kind < ASSORTED_KINDS; kind++) {
        expect_all_to_surface(kind, 0.05F, 30);
        expect_all_to_surface(kind, 0.6F, 30);
    }
}

/* A rippled ring between radii of 3 and 8, with a body buried at `radius`. */
static float radius_after_burial(uint32_t kind, float radius, float bearing)
{
    enum { POINTS = 90 };
    scree_vec2 outer[POINTS], inner[POINTS];
    for (uint32_t i = 0; i < POINTS; i++) {
        float angle = 2 * (float)M_PI * (float)i / POINTS, ripple = i % 2 ? 0.02F : 0;
        outer[i] = turned((scree_vec2){8 + ripple, 0}, angle);
        inner[i] = turned((scree_vec2){3 - ripple, 0}, angle);
    }
    scree_geometry_def ring = polygon(outer, POINTS);
    scree_ring hole = {inner, POINTS};
    ring.holes = &hole;
    ring.hole_count = 1;
    scree_world *world = make_world(weightless_world());
    add_body(world, ring, .type = SCREE_BODY_STATIC);
    scree_body body = add_assorted(
        world, kind, 0.25F, SPEC(.at = turned((scree_vec2){radius, 0}, bearing), .angle = 1));
    step(world, 120);
    scree_vec2 at = state_of(world, body).center;
    scree_world_destroy(world);
    return hypotf(at.x, at.y);
}

Test(outlines, a_buried_body_leaves_by_the_nearest_boundary_which_may_be_a_hole)
{
    for (uint32_t seed = 0; seed < seeds(40); seed++) {
        dice d = {seed};
        float bearing = between(&d, -3.2F, 3.2F), depth = between(&d, 0, 1.5F);
        float out = radius_after_burial(seed % ASSORTED_KINDS, 8 - depth, bearing);
        float in = radius_after_burial(seed % ASSORTED_KINDS, 3 + depth, bearing);
        cr_expect(out > 8 && in < 3, "seed %u: from %g deep they end at radii %g and %g", seed,
                  (double)depth, (double)out, (double)in);
    }
}

Test(outlines, no_small_plank_leaks_from_a_loop_of_long_links)
{
    enum { LINKS = 20, ACROSS = 50, PLANKS = ACROSS * ACROSS };
    scree_vec2 loop[LINKS];
    for (uint32_t i = 0; i < LINKS; i++)
        loop[i] = turned((scree_vec2){5, 0}, 2 * (float)M_PI * (float)i / LINKS);
    for (uint32_t seed = 0; seed < seeds(1); seed++) {
        dice d = {seed};
        scree_world *world = make_world(sleepy_world());
        add_body(world, chain(loop, LINKS, SCREE_GEOMETRY_LOOP), .type = SCREE_BODY_STATIC);
        scree_body *planks = zeroed(PLANKS, sizeof *planks);
        for (uint32_t i = 0; i < PLANKS; i++) {
            uint32_t row = i / ACROSS;
            float angle = between(&d, -3, 3);
            planks[i] =
                add_body(world, box(0.12F, 0.02F), .angle = angle,
                         .at = {0.13F * (float)(i % ACROSS) - 3.2F, 0.13F * (float)row - 3.2F});
        }
        step(world, 180);
        uint32_t leaked = 0;
        for (uint32_t i = 0; i < PLANKS; i++) {
            scree_vec2 at = position_of(world, planks[i]);
            leaked += hypotf(at.x, at.y) > 5.05F;
        }
        cr_expect_eq(leaked, 0, "seed %u: %u leaked", seed, leaked);
        free(planks);
        scree_world_destroy(world);
    }
}

Test(outlines, a_ball_that_is_buried_in_tiles_leaves_by_the_nearest_side)
{
    for (block_kind kind = BLOCK_TILES; kind <= BLOCK_SHAPES; kind++) {
        scree_world *world = make_world(weightless_world());
        block ground = level_block(kind, 60);
        ground.rows = 40;
        add_block(world, ground);
        scree_body high = add_body(world, circle(0.2F), .at = {0.1F, -3.1F});
        scree_body right = add_body(world, circle(0.2F), .at = {12.9F, -10.1F});
        step(world, 120);
        cr_expect_gt(position_of(world, high).y, 0.19F);
        expect_near(position_of(world, high).x, 0.1, 0.01);
        cr_expect_gt(position_of(world, right).x, 15.19F);
        expect_near(position_of(world, right).y, -10.1, 0.01);
        scree_world_destroy(world);
    }
}
