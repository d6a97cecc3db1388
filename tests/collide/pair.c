#include "brute.h"

#include <string.h>

enum { ROUNDS = 100 * FORMS * FORMS };

static scree_transform at(float x, float y)
{
    return (scree_transform){{x, y}, {1, 0}};
}

static scree_convex make_box(float width, float height)
{
    scree_convex shape;
    assert_ok(scree_convex_make_box(width, height, &shape, NULL));
    return shape;
}

static scree_collision collide(placed a, placed b)
{
    scree_collision found;
    assert_ok(scree_convex_collide(&a.shape, a.at, &b.shape, b.at, &found, NULL));
    return found;
}

static void for_random_pairs(void (*check)(placed a, placed b))
{
    for (uint32_t i = 0; i < ROUNDS; i++) {
        bool on_grid = i > 2 * ROUNDS / 3;
        placed a = any_shape(i % FORMS, on_grid);
        check(a, any_shape(i / FORMS % FORMS, on_grid));
    }
}

Test(sat, a_contained_box_leaves_a_triangle_by_the_nearest_side)
{
    placed triangle = {{3, 0, {{0, 0}, {4, 0}, {0, 4}}}, at(0, 0)};
    scree_collision found = collide(triangle, (placed){make_box(0.2F, 0.2F), at(1.25F, 1.25F)});
    expect_near(found.depth, 1.20208, 1e-5);
    expect_near(found.normal.x, M_SQRT1_2, 1e-6);
    expect_near(found.normal.y, M_SQRT1_2, 1e-6);
}

Test(sat, a_circle_centred_on_a_corner_on_a_side_or_inside_has_a_unit_normal)
{
    const float cases[][3] = {{1, 1, 1}, {1, 0, 1}, {0.5F, 0, 1.5F}};
    placed square = {make_box(2, 2), at(0, 0)};
    for (uint32_t i = 0; i < COUNT(cases); i++) {
        placed ball = {{.count = 1, .radius = 1}, at(cases[i][0], cases[i][1])};
        scree_collision found = collide(square, ball);
        expect_near(found.depth, cases[i][2], 1e-6);
        expect_collision(&square, &ball, &found);
    }
}

Test(sat, shapes_that_only_touch_do_not_collide)
{
    for (int tenths = -200; tenths < 200; tenths++) {
        placed a = {make_box(0.6F, 1), at((float)(tenths / 10.0), 0)};
        placed b = {make_box(0.8F, 1), at((float)(tenths / 10.0 + 0.7), 0.3F)};
        cr_expect_eq(collide(a, b).point_count, 0);
        b.at.position.x -= 1e-4F;
        cr_expect_eq(collide(a, b).point_count, 2);
    }
}

Test(sat, level_faces_meet_at_both_ends_of_what_they_share)
{
    scree_collision found =
        collide((placed){make_box(2, 2), at(10, 0)}, (placed){make_box(1, 1), at(11, 1.4F)});
    cr_assert_eq(found.point_count, 2);
    for (int i = 0; i < 2; i++) {
        expect_near(found.points[i].x, 11 - 0.5 * i, 1e-6);
        expect_near(found.points[i].y, 0.95, 1e-6);
        expect_near(found.point_depths[i], 0.1, 1e-6);
    }
}

static void check_mtv(placed a, placed b)
{
    scree_collision found = collide(a, b);
    expect_collision(&a, &b, &found);
}

Test(sat, matches_the_minkowski_difference)
{
    for_random_pairs(check_mtv);
}

static void check_axes(placed a, placed b)
{
    scree_collision found;
    scree_collision early = collide(a, b);
    scree_axis axes[SCREE_MAX_AXES];
    uint32_t count = 0;
    assert_ok(scree_convex_explain(&a.shape, a.at, &b.shape, b.at, &found, axes, SCREE_MAX_AXES,
                                   &count, NULL));
    cr_assert_arr_eq(&found, &early, sizeof found);
    float least = INFINITY;
    for (const scree_axis *axis = axes; axis < axes + count; axis++) {
        for (int end = 0; end < 2; end++) {
            expect_near(axis->a[end], shadow_end(&a, axis->axis, 2 * end - 1), 1e-5);
            expect_near(axis->b[end], shadow_end(&b, axis->axis, 2 * end - 1), 1e-5);
        }
        least = fminf(least, axis->overlap);
    }
    expect_near(fmaxf(least, 0), found.depth, 0);
}

Test(sat, explains_itself_with_the_true_shadows)
{
    for_random_pairs(check_axes);
}

static void check_distance(placed a, placed b)
{
    scree_closest found;
    assert_ok(scree_convex_distance(&a.shape, a.at, &b.shape, b.at, &found, NULL));
    expect_near(found.distance, fmax(0, signed_distance(&a, &b)), 1e-5);
    expect_near(found.on_a.x + found.distance * found.normal.x, found.on_b.x, 1e-5);
    expect_near(found.on_a.y + found.distance * found.normal.y, found.on_b.y, 1e-5);
    placed on_a = dot_at(found.on_a);
    placed on_b = dot_at(found.on_b);
    expect_near(fmax(0, fmax(signed_distance(&a, &on_a), signed_distance(&b, &on_b))), 0, 1e-5);
}

Test(gjk, matches_the_minkowski_difference)
{
    for_random_pairs(check_distance);
}

static void check_bounds(placed a, placed b)
{
    scree_aabb boxes[2];
    scree_disc discs[2];
    assert_ok(scree_convex_get_bounds(&a.shape, a.at, &boxes[0], &discs[0], NULL));
    assert_ok(scree_convex_get_bounds(&b.shape, b.at, &boxes[1], &discs[1], NULL));
    expect_near(boxes[0].min.x, shadow_end(&a, (scree_vec2){1, 0}, -1), 1e-5);
    expect_near(boxes[0].max.y, shadow_end(&a, (scree_vec2){0, 1}, 1), 1e-5);
    if (collide(a, b).point_count)
        cr_assert(scree_aabbs_overlap(boxes[0], boxes[1]) &&
                  scree_discs_overlap(discs[0], discs[1]));
    b.at.position.y += 10;
    assert_ok(scree_convex_get_bounds(&b.shape, b.at, &boxes[1], &discs[1], NULL));
    cr_assert(!scree_aabbs_overlap(boxes[0], boxes[1]) && !scree_discs_overlap(discs[0], discs[1]));
}

Test(bounds, rule_out_far_pairs_and_never_a_collision)
{
    for_random_pairs(check_bounds);
}

Test(convex, has_the_mass_of_the_closed_forms)
{
    scree_convex shape = make_box(2, 3);
    scree_convex_mass found;
    assert_ok(scree_convex_get_mass(&shape, 5, &found, NULL));
    expect_within(found.mass, 30, 1e-6);
    expect_within(found.inertia, 30 * (4 + 9) / 12.0, 1e-6);
    assert_ok(scree_convex_make_regular(6, 2, &shape, NULL));
    assert_ok(scree_convex_get_mass(&shape, 1, &found, NULL));
    expect_within(found.area, 6 * sqrt(3), 1e-6);
    expect_within(found.inertia, 10 * sqrt(3), 1e-6);
    assert_ok(scree_convex_get_mass(&(scree_convex){2, 0, {{0, 0}, {2, 4}}}, 1, &found, NULL));
    cr_expect(found.mass == 0 && found.inertia == 0 && found.center.y == 2);
}

Test(convex, a_polygon_is_tidied_but_must_be_convex)
{
    scree_vec2 points[] = {{0, 0}, {0, 2}, {1, 2}, {2, 2}, {2, 0}, {0, 0}};
    scree_convex shape;
    assert_ok(scree_convex_make_polygon(points, COUNT(points), &shape, NULL));
    cr_expect_eq(shape.count, 4);
    points[2].y = 1;
    cr_expect_eq(scree_convex_make_polygon(points, COUNT(points), &shape, NULL), SCREE_INVALID);
}

Test(convex, a_bad_shape_is_refused_by_name)
{
    const struct {
        placed b;
        const char *message;
    } cases[] = {{{{.count = 9}, at(0, 0)}, "b.count is 9"},
                 {{{.count = 1, .radius = -1}, at(0, 0)}, "b.radius is -1"},
                 {{{2, 1, {{0, 0}, {NAN, 0}}}, at(0, 0)}, "b.vertices[1] is (nan, 0)"},
                 {{{2, 1, {{1, 1}, {1, 1}}}, at(0, 0)}, "b.vertices[0] is the same"},
                 {{{3, 0, {{0, 0}, {0, 1}, {1, 0}}}, at(0, 0)}, "anticlockwise"},
                 {{{3, 0, {{0, 0}, {1, 0}, {2, 0}}}, at(0, 0)}, "no area"},
                 {{{5, 0, {{0, 3}, {-2, -3}, {3, 1}, {-3, 1}, {2, -3}}}, at(0, 0)}, "convex"},
                 {{make_box(1, 1), {{0, 0}, {0, 0}}}, "at_b.rotation is (0, 0)"},
                 {{make_box(1, 1), at(INFINITY, 0)}, "at_b.position.x is inf"}};
    scree_convex a = make_box(1, 1);
    for (uint32_t i = 0; i < COUNT(cases); i++) {
        scree_collision found;
        scree_error error;
        const placed *b = &cases[i].b;
        cr_assert_eq(scree_convex_collide(&a, at(0, 0), &b->shape, b->at, &found, &error),
                     SCREE_INVALID);
        cr_expect(strstr(error.message, cases[i].message), "%s", error.message);
    }
}
