/* Outlines whose answers can be worked out on paper. */
#include "tiling.h"

#include <stdlib.h>
#include <string.h>

#define SQUARE(low, high) RING({low, low}, {high, low}, {high, high}, {low, high})

static void expect_refusal(scree_outline_def def, const char *message)
{
    scree_error error = {0};
    cr_expect_neq(scree_outline_decompose(&def, NULL, 0, NULL, 0, &error), SCREE_OK);
    cr_expect(strstr(error.message, message), "\"%s\" lacks \"%s\"", error.message, message);
}

static void expect_holes_refused(scree_ring first, scree_ring second, const char *message)
{
    expect_refusal(outline_of(SQUARE(0, 10), (scree_ring[]){first, second}, 2), message);
}

static uint32_t is_convex(scree_ring ring)
{
    scree_outline_def def = outline_of(ring, NULL, 0);
    uint32_t convex = 2;
    assert_ok(scree_outline_is_convex(&def, &convex, NULL));
    return convex;
}

Test(known, winding_repeats_and_straight_runs_change_nothing)
{
    const scree_ring spellings[] = {
        RING({-3, 15}, {8, -5}, {28, 0}, {36, 1}, {23, 28}, {23, 28}),
        RING({23, 28}, {36, 1}, {28, 0}, {8, -5}, {-3, 15}, {23, 28}),
        RING({12, -4}, {16, -3}, {28, 0}, {36, 1}, {23, 28}, {-3, 15}, {-3, 15}, {8, -5}),
    };
    for (uint32_t i = 0; i < COUNT(spellings); i++) {
        scree_outline_def def = outline_of(spellings[i], NULL, 0);
        scree_outline_info info = assert_tiles(&def);
        expect_within(info.area, 738.5, 1e-7);
        cr_expect_eq(info.piece_count, 2);
    }
}

Test(known, a_small_triangle_far_from_the_origin_has_its_inertia)
{
    scree_outline_def def =
        outline_of(RING({17.63F, 36.31F}, {17.52F, 36.69F}, {17.19F, 36.36F}), NULL, 0);
    scree_outline_info info = assert_tiles(&def);
    expect_within(info.area, 0.08085, 1e-4);
    expect_within(info.inertia, 0.00128102, 1e-4);
}

Test(known, a_hole_takes_its_share_of_the_mass)
{
    scree_outline_def def = outline_of(SQUARE(0, 10), &SQUARE(2, 6), 1);
    scree_outline_info info = assert_tiles(&def);
    double centre = (100 * 5 - 16 * 4) / 84.0;
    expect_within(info.area, 84, 1e-7);
    expect_within(info.centroid.x, centre, 1e-6);
    expect_within(info.centroid.y, centre, 1e-6);
    expect_within(info.inertia,
                  (10000 - 256) / 6.0 + 200 * pow(5 - centre, 2) - 32 * pow(4 - centre, 2), 1e-6);
}

Test(known, faults_are_named_with_their_place)
{
    expect_refusal(outline_of(RING({0, 0}, {10, 10}, {5, 5}, {3, 3}), NULL, 0), "no area");
    expect_refusal(
        outline_of(RING({577, 609}, {625, 593}, {631, 645}, {604, 602}, {581, 557}), NULL, 0),
        "points: the edge from point 3 to 4 crosses the edge from point 0 to 1 at (603.");
    expect_refusal(outline_of(RING({0, 0}, {2, 2}, {2, 0}, {0, 2}), NULL, 0), "at (1, 1)");
    expect_refusal(outline_of(RING({0, 0}, {2, 1}, {3, 4}, {3, 0}, {2, 1}, {0, 2}), NULL, 0),
                   "points: the ring crosses itself");
    expect_refusal(outline_of(SQUARE(0, 1), &SQUARE(0, 1), 1), "no area outside the holes");
    expect_holes_refused(SQUARE(1, 2), SQUARE(11, 12),
                         "holes[1] lies outside the outline at (11, 11)");
    expect_holes_refused(SQUARE(3, 4), SQUARE(1, 8), "holes[0] lies inside holes[1] at (3, 3)");
    expect_holes_refused(SQUARE(1, 2), SQUARE(8, 12), "of the outline at (8, 10)");
    expect_holes_refused(SQUARE(1, 2), RING({3, 3}, {4, 4}, {5, 5}), "holes[1] encloses no area");
    expect_holes_refused(RING({1, 3}, {2, 4}, {1, 5}),
                         RING({1, 3}, {2, 4}, {6, 7}, {6, 1}, {2, 4}, {1, 5}),
                         "holes: two overlap at (1, 3), and one of them crosses itself");
    expect_holes_refused(SQUARE(1, 2), SQUARE(3, NAN), "holes[1].points[1].x is");
    expect_holes_refused(SQUARE(1, 2), (scree_ring){NULL, 999993}, "1000000 points in all");
}

/* In doubles, the differences from the first point lose its offset from the diagonal. */
Test(known, convexity_is_exact)
{
    cr_expect(is_convex(RING({0, 1e-20F}, {0, 24}, {24, 24}, {12, 12})));
    cr_expect(!is_convex(RING({1e-20F, 0}, {0, 24}, {24, 24}, {12, 12})));
    cr_expect(is_convex(RING({0, 0}, {1, 0}, {2, 0}, {2, 2}, {2, 2}, {0, 0})));
    cr_expect(!is_convex(RING({0, 10}, {6, -8}, {-10, 3}, {10, 3}, {-6, -8})));
    cr_expect(!is_convex(RING({0, 0}, {1, 1}, {2, 2})));
}

Test(known, a_hull_has_only_corners)
{
    scree_outline_def def = outline_of(
        RING({1, 1}, {2, 2}, {0, 2}, {1, 0}, {0, 0}, {2, 0}, {0, 1}, {2, 2}, {0, 0}), NULL, 0);
    scree_vec2 corners[9];
    uint32_t count = 0;
    assert_ok(scree_outline_hull(&def, corners, COUNT(corners), &count, NULL));
    cr_assert_eq(count, 4);
    cr_expect_arr_eq(corners, SQUARE(0, 2).points, 4 * sizeof *corners);
    for (def.point_count = 1; def.point_count <= 2; def.point_count++) {
        assert_ok(scree_outline_hull(&def, NULL, 0, &count, NULL));
        cr_expect_eq(count, def.point_count);
    }
}
