/* The calls for one query, in a row of unit boxes at x = 2, 4 and 6. */
#include "support.h"

static scree_world *world;
static scree_body row[3];

static void build_row(void)
{
    world = make_world(weightless_world());
    for (uint32_t i = 0; i < COUNT(row); i++)
        row[i] = add_body(world, box(1, 1), .at = {2 + 2 * (float)i, 0});
    assert_ok(scree_world_prepare_queries(world, NULL));
}

static void destroy_row(void)
{
    scree_world_destroy(world);
}

TestSuite(single, .init = build_row, .fini = destroy_row);

static scree_probe disc_at(float x, float radius)
{
    return (scree_probe){
        .convex = {.count = 1, .radius = radius}, .at = {{x, 0}, {1, 0}}, .translation = {10, 0}};
}

Test(single, a_ray_is_blocked_only_if_it_reaches_a_box)
{
    uint32_t blocked = 2;
    assert_ok(scree_world_test_ray(world, (scree_ray){{0, 0}, {1.4F, 0}}, NULL, &blocked, NULL));
    cr_expect_eq(blocked, 0);
    assert_ok(scree_world_test_ray(world, (scree_ray){{0, 0}, {1.6F, 0}}, NULL, &blocked, NULL));
    cr_expect_eq(blocked, 1);
}

Test(single, a_ray_lists_the_nearest_hits_and_counts_them_all)
{
    scree_query_hit hits[2];
    uint32_t count = 0;
    assert_ok(scree_world_cast_ray_all(world, (scree_ray){{0, 0}, {10, 0}}, NULL, hits, COUNT(hits),
                                       &count, NULL));
    cr_assert_eq(count, 3);
    for (uint32_t i = 0; i < COUNT(hits); i++) {
        cr_expect_eq(hits[i].body.id, row[i].id);
        expect_near(hits[i].fraction, (1.5 + 2 * i) / 10, 1e-6);
    }
}

Test(single, a_disc_stops_one_radius_short_of_a_box)
{
    scree_probe disc = disc_at(0, 0.25F);
    scree_query_hit hit;
    assert_ok(scree_world_cast_probe(world, &disc, NULL, &hit, NULL));
    cr_expect_eq(hit.body.id, row[0].id);
    expect_near(hit.fraction, (1.5 - 0.25) / 10, 1e-4);
    expect_near(hit.normal.x, -1, 1e-5);
}

Test(single, a_disc_overlaps_the_boxes_on_both_sides_of_a_gap)
{
    scree_probe narrow = disc_at(3, 0.45F);
    scree_probe wide = disc_at(3, 0.55F);
    uint32_t count = 9;
    assert_ok(scree_world_overlap_probe(world, &narrow, NULL, NULL, 0, &count, NULL));
    cr_expect_eq(count, 0);
    assert_ok(scree_world_overlap_probe(world, &wide, NULL, NULL, 0, &count, NULL));
    cr_expect_eq(count, 2);
}

Test(single, a_point_finds_the_shape_that_holds_it_until_that_is_gone)
{
    scree_query_hit hit;
    uint32_t count = 0;
    assert_ok(
        scree_world_overlap_point(world, (scree_vec2){4.4F, 0.4F}, NULL, &hit, 1, &count, NULL));
    cr_assert_eq(count, 1);
    cr_expect_eq(hit.body.id, row[1].id);
    cr_expect(scree_shape_exists(world, hit.shape));

    assert_ok(scree_body_destroy(world, row[1], NULL));
    cr_expect_not(scree_shape_exists(world, hit.shape));
    assert_ok(
        scree_world_overlap_point(world, (scree_vec2){4.4F, 0.4F}, NULL, &hit, 1, &count, NULL));
    cr_expect_eq(count, 0);
}
