/* Rays and casts see the surface that the solver does. */
#include "blocks.h"

static const scree_query_filter SKIPPING = {UINT64_MAX, UINT64_MAX,
                                            .flags = SCREE_QUERY_SKIP_INITIAL};

static scree_convex square(float side)
{
    float h = side / 2;
    return (scree_convex){4, 0, {{-h, -h}, {h, -h}, {h, h}, {-h, h}}};
}

static scree_convex disc(float radius)
{
    return (scree_convex){.count = 1, .radius = radius};
}

static scree_query_hit cast(const scree_world *world, scree_convex convex, scree_ray path,
                            const scree_query_filter *filter)
{
    scree_probe probe = {convex, {path.origin, {1, 0}}, path.translation};
    scree_query_hit hit = {0};
    assert_ok(scree_world_cast_probe(world, &probe, filter, &hit, NULL));
    return hit;
}

Test(casts, a_probe_that_rests_on_the_ground_meets_no_wall_as_it_moves_along_it)
{
    for (block_kind kind = 0; kind < BLOCK_KINDS; kind++) {
        scree_world *world = make_world(default_world());
        add_block(world, level_block(kind, 60));
        dice d = {kind};
        uint32_t walls = 0;
        for (uint32_t i = 0; i < seeds(1000); i++) {
            float side = between(&d, 0.2F, 1.5F), x = between(&d, -8, 8);
            /* The solver leaves a resting body a little way in. */
            float sunk = i % 4 < 2 ? 0 : between(&d, 0, 0.001F);
            scree_ray path = {{x, side / 2 - sunk}, {between(&d, -5, 5), 0}};
            scree_query_hit hit =
                cast(world, i % 2 ? disc(side / 2) : square(side), path, &SKIPPING);
            walls += hit.shape.id && hit.normal.y < 0.9999F;
        }
        cr_expect_eq(walls, 0, "%s: %u walls", BLOCK_NAMES[kind], walls);
        scree_world_destroy(world);
    }
}

Test(casts, a_probe_that_moves_along_tiles_finds_the_wall_at_their_end)
{
    scree_world *world = make_world(default_world());
    add_block(world, level_block(BLOCK_TILES, 40));
    scree_body wall = add_tile(world, 5, 0, 5.5F, 0.5F);
    for (int i = 0; i < 2; i++) {
        scree_query_hit hit = cast(world, i ? disc(0.4F) : square(0.8F),
                                   (scree_ray){{0.1F, 0.3995F}, {9, 0}}, &SKIPPING);
        cr_expect_eq(hit.body.id, wall.id);
        expect_near(hit.fraction, 0.5, 1e-3);
        expect_near(hit.normal.x, -1, 1e-3);
    }
    scree_world_destroy(world);
}

/* The disc touches the tip when (0.1 + 0.2 t)^2 + (0.6 - t)^2 = 0.16. */
Test(casts, a_disc_hits_the_sharp_tip_of_a_loop_as_that_of_a_polygon)
{
    static const scree_vec2 spike[] = {{-0.3F, 0}, {0, 2}, {0.3F, 0}};
    double fraction = (1.16 - sqrt(1.16 * 1.16 - 4 * 1.04 * 0.21)) / (2 * 1.04);
    const scree_geometry_def outlines[] = {polygon(spike, 3), chain(spike, 3, SCREE_GEOMETRY_LOOP)};
    for (uint32_t i = 0; i < 2 * COUNT(outlines); i++) {
        float side = i % 2 ? -1 : 1;
        scree_world *world = make_world(default_world());
        add_body(world, outlines[i / 2], .type = SCREE_BODY_STATIC);
        scree_query_hit hit =
            cast(world, disc(0.4F), (scree_ray){{0.1F * side, 2.6F}, {0.2F * side, -1}}, NULL);
        expect_near(hit.fraction, fraction, 1e-3);
        expect_near(hit.normal.y, (0.6 - fraction) / 0.4, 1e-2);
        scree_world_destroy(world);
    }
}

Test(casts, a_corner_that_lands_on_a_joint_gets_the_normal_of_the_top)
{
    for (block_kind kind = 0; kind < BLOCK_KINDS; kind++) {
        scree_world *world = make_world(default_world());
        block ground = level_block(kind, 32);
        ground.cell = (scree_vec2){1, 1};
        add_block(world, ground);
        for (int i = 0; i < 52; i++) {
            int joint = i / 2 - 13;
            float x = (float)joint, side = i % 2 ? -1 : 1;
            scree_query_hit hits[2] = {
                cast(world, square(1),
                     (scree_ray){{x + 0.75F * side, 0.75F}, {-0.5F * side, -0.5F}}, NULL)};
            assert_ok(scree_world_cast_ray(world, (scree_ray){{x + side, 1}, {-2 * side, -2}}, NULL,
                                           &hits[1], NULL));
            for (int k = 0; k < 2; k++)
                cr_expect(fabsf(hits[k].fraction - 0.5F) < 1e-3F && hits[k].normal.y > 0.9999F,
                          "%s, %s at x = %d: fraction %g, normal (%g, %g)", BLOCK_NAMES[kind],
                          k ? "ray" : "cast", joint, (double)hits[k].fraction,
                          (double)hits[k].normal.x, (double)hits[k].normal.y);
        }
        scree_world_destroy(world);
    }
}

Test(casts, a_ray_straight_down_a_joint_hits_the_top)
{
    for (block_kind kind = 0; kind < BLOCK_KINDS; kind++) {
        scree_world *world = make_world(default_world());
        add_block(world, level_block(kind, 32));
        for (int joint = -15; joint <= 15; joint++) {
            scree_query_hit hit = {0};
            assert_ok(scree_world_cast_ray(world, (scree_ray){{0.5F * (float)joint, 1}, {0, -4}},
                                           NULL, &hit, NULL));
            expect_near(hit.fraction, 0.25, 1e-4);
            expect_near(hit.normal.y, 1, 1e-4);
        }
        scree_world_destroy(world);
    }
}

Test(casts, a_neighbour_that_the_filter_leaves_out_hides_nothing)
{
    scree_world *world = make_world(default_world());
    scree_body tile = add_tile(world, 0, -1, 4, 0);
    scree_body neighbour =
        add_body(world, box(4, 1), .type = SCREE_BODY_KINEMATIC, .at = {-2, -0.5F}, .category = 2);
    const scree_query_filter filters[] = {
        {.category = 1, .mask = 1},
        {1, UINT64_MAX, .ignored = neighbour},
        {1, UINT64_MAX, .flags = SCREE_QUERY_SKIP_KINEMATIC},
    };
    scree_ray path = {{-6, -0.5F}, {8, 0}};
    for (uint32_t f = 0; f < COUNT(filters); f++) {
        scree_query_hit hits[2] = {cast(world, square(0.4F), path, &filters[f])};
        assert_ok(scree_world_cast_ray(world, path, &filters[f], &hits[1], NULL));
        for (int k = 0; k < 2; k++) {
            cr_expect_eq(hits[k].body.id, tile.id, "filter %u", f);
            expect_near(hits[k].fraction, k ? 0.75 : 0.725, 1e-3);
            expect_near(hits[k].normal.x, -1, 1e-3);
        }
    }
    scree_world_destroy(world);
}

Test(casts, a_kinematic_character_finds_the_tile_that_it_covers)
{
    scree_world *world = make_world(default_world());
    add_block(world, level_block(BLOCK_TILES, 8));
    add_body(world, box(2, 2), .type = SCREE_BODY_KINEMATIC, .at = {0.25F, 1});
    scree_ray path = {{0.25F, 1}, {0, -2}};
    scree_query_hit hits[2] = {cast(world, square(0.4F), path, &SKIPPING)};
    assert_ok(scree_world_cast_ray(world, path, &SKIPPING, &hits[1], NULL));
    for (int k = 0; k < 2; k++) {
        expect_near(hits[k].fraction, k ? 0.5 : 0.4, 1e-4);
        expect_near(hits[k].normal.y, 1, 1e-4);
    }
    scree_world_destroy(world);
}

Test(casts, a_list_has_each_tile_that_is_entered_and_none_that_is_grazed)
{
    scree_world *world = make_world(default_world());
    add_block(world, level_block(BLOCK_TILES, 8));
    uint32_t count = 0;
    scree_ray through = {{-3, -0.25F}, {6, 0}};
    assert_ok(scree_world_cast_ray_all(world, through, NULL, NULL, 0, &count, NULL));
    cr_expect_eq(count, 8);
    scree_query_def def = {sizeof def, SCREE_QUERY_MODE_ALL, &SKIPPING, .counts = &count};
    for (int is_deep = 0; is_deep < 2; is_deep++) {
        scree_probe probe = {square(0.4F), {{-1.75F, is_deep ? 0.1F : 0.1995F}, {1, 0}}, {6, 0}};
        assert_ok(scree_world_cast_probes(world, &def, &probe, 0, 1, NULL));
        cr_expect_eq(count, is_deep ? 7 : 0);
    }
    scree_world_destroy(world);
}

Test(casts, a_crack_is_real_to_a_ray_and_to_a_grain)
{
    scree_world *world = make_world(default_world());
    add_tile(world, -1, -1, -0.0005F, 0);
    add_tile(world, 0.0005F, -1, 1, 0);
    scree_ray down = {{0, 1}, {0, -3}};
    uint32_t blocked = 1;
    assert_ok(scree_world_test_ray(world, down, NULL, &blocked, NULL));
    cr_expect_eq(blocked, 0);
    /* The grain's centre is 0.5 mm from each lip, so the sine of the normal's tilt is a half. */
    expect_near(fabsf(cast(world, disc(0.001F), down, NULL).normal.x), 0.5, 0.01);
    expect_near(cast(world, disc(0.02F), down, NULL).normal.x, 0, 1e-4);
    scree_world_destroy(world);
}

Test(casts, a_box_that_has_sunk_into_the_floor_gets_the_normal_of_a_ramp)
{
    static const scree_vec2 ramp[] = {{0, -1}, {4, -1}, {4, 3}, {0, 0}};
    static const scree_vec2 line[] = {{-4, 0}, {0, 0}, {4, 3}};
    for (int is_chain = 0; is_chain < 2; is_chain++) {
        scree_world *world = make_world(default_world());
        add_body(world, is_chain ? chain(line, 3, 0) : polygon(ramp, 4), .type = SCREE_BODY_STATIC);
        if (!is_chain)
            add_tile(world, -4, -1, 0, 0);
        scree_query_hit hit =
            cast(world, square(1), (scree_ray){{-2.5F, 0.495F}, {4, 0}}, &SKIPPING);
        expect_near(hit.fraction, 0.5, 1e-3);
        expect_near(hit.normal.x, -0.6, 1e-3);
        scree_world_destroy(world);
    }
}

Test(casts, a_probe_leaves_a_loop_through_any_link_or_corner)
{
    static const scree_vec2 spike[] = {{-1, 0}, {0, 6}, {1, 0}};
    scree_world *world = make_world(default_world());
    add_body(world, chain(spike, 3, SCREE_GEOMETRY_LOOP), .type = SCREE_BODY_STATIC);
    for (int i = 0; i < 720; i++) {
        scree_ray path = {{0, 1}, turned((scree_vec2){9, 0}, (float)i * (float)M_PI / 360)};
        cr_expect_eq(cast(world, disc(0.4F), path, NULL).shape.id, 0, "direction %d", i);
        cr_expect_eq(cast(world, square(0.6F), path, NULL).shape.id, 0, "direction %d", i);
    }
    scree_world_destroy(world);
}
