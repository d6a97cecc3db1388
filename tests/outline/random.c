#include "scene/random.h"
#include "tiling.h"

static scene_random dice;

static void seed(void)
{
    random_seed(&dice, 1);
}

TestSuite(random, .init = seed);

static scree_ring blob(scree_vec2 *points, uint32_t count, double x, double least, double most)
{
    for (uint32_t i = 0; i < count; i++) {
        double radius = random_uniform(&dice, least, most), angle = 2 * M_PI * i / count;
        points[i] = (scree_vec2){(float)(x + radius * cos(angle)), (float)(radius * sin(angle))};
    }
    return (scree_ring){points, count};
}

Test(random, jagged_blobs_with_holes_are_tiled)
{
    for (int trial = 0; trial < 100; trial++) {
        scree_vec2 outer[300], inner[4][20];
        scree_ring holes[4];
        for (int i = 0; i < 4; i++)
            holes[i] = blob(inner[i], 3 + random_below(&dice, 18), 2 * i - 3, 0.1, 1);
        scree_outline_def def = outline_of(blob(outer, 12 + random_below(&dice, 289), 0, 5, 20),
                                           holes, random_below(&dice, 5));
        assert_tiles(&def);
    }
}

enum { GRID = 5, MOST_POINTS = 9 };

static scree_ring scribble(scree_vec2 *points, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        points[i].x = (float)random_below(&dice, GRID);
        points[i].y = (float)random_below(&dice, GRID);
    }
    return (scree_ring){points, count};
}

static bool edges_cross(scree_ring p, scree_ring q)
{
    for (uint32_t i = 0; i < p.count; i++) {
        for (uint32_t k = 0; k < q.count; k++) {
            scree_vec2 a = p.points[i], b = p.points[(i + 1) % p.count];
            scree_vec2 c = q.points[k], d = q.points[(k + 1) % q.count];
            if (cross_at(a, b, c) * cross_at(a, b, d) < 0 &&
                cross_at(c, d, a) * cross_at(c, d, b) < 0)
                return true;
        }
    }
    return false;
}

static bool is_accepted(const scree_outline_def *def)
{
    return scree_outline_decompose(def, NULL, 0, NULL, 0, NULL) == SCREE_OK;
}

/* On so small a grid, nearly every outline touches itself, doubles back or has points in line. */
Test(random, whatever_is_accepted_of_scribbles_on_a_grid_is_tiled)
{
    int tiled = 0;
    for (int trial = 0; trial < 40000; trial++) {
        scree_vec2 outer[MOST_POINTS], inner[3];
        scree_ring hole = scribble(inner, 3);
        scree_outline_def def = outline_of(
            scribble(outer, 3 + random_below(&dice, MOST_POINTS - 2)), &hole, trial % 4 == 0);
        if (is_accepted(&def)) {
            assert_tiles(&def);
            tiled++;
        }
    }
    cr_expect_gt(tiled, 4000);
}

Test(random, outlines_in_general_position_are_refused_just_when_edges_cross)
{
    for (int trial = 0; trial < 20000; trial++) {
        scree_vec2 points[MOST_POINTS];
        scree_ring ring = {points, 4 + random_below(&dice, MOST_POINTS - 3)};
        for (uint32_t i = 0; i < ring.count; i++) {
            points[i].x = (float)random_uniform(&dice, -1, 1);
            points[i].y = (float)random_uniform(&dice, -1, 1);
        }
        scree_outline_def def = outline_of(ring, NULL, 0);
        if (is_accepted(&def) == edges_cross(ring, ring))
            cr_assert_fail("trial %d is misjudged", trial);
    }
}

/* Each hole is half of a cell, so they meet each other and the outline at corners and along edges.
 */
Test(random, holes_that_touch_everywhere_are_accepted)
{
    enum { SIDE = 7 };
    for (int trial = 0; trial < 300; trial++) {
        scree_vec2 corners[SIDE * SIDE][3];
        scree_ring holes[SIDE * SIDE];
        uint32_t count = 0;
        for (uint32_t cell = 0; cell < SIDE * SIDE; cell++) {
            uint32_t row = cell / SIDE, first = random_below(&dice, 6);
            for (uint32_t i = 0; i < 3; i++) {
                uint32_t corner = (first + i) % 4;
                corners[cell][i] = (scree_vec2){(float)(cell % SIDE + (corner == 1 || corner == 2)),
                                                (float)(row + (corner >= 2))};
            }
            if (first < 4)
                holes[count++] = (scree_ring){corners[cell], 3};
        }
        scree_ring outer = RING({0, 0}, {SIDE, 0}, {SIDE, SIDE}, {0, SIDE});
        scree_outline_def def = outline_of(outer, holes, count);
        assert_tiles(&def);
    }
}

Test(random, a_hull_is_convex_and_holds_every_point)
{
    for (int trial = 0; trial < 500; trial++) {
        scree_vec2 points[60], hull[60];
        scree_outline_def def = outline_of(scribble(points, 8 + random_below(&dice, 50)), NULL, 0);
        uint32_t count = 0;
        assert_ok(scree_outline_hull(&def, hull, COUNT(hull), &count, NULL));
        bool sound = count >= 3;
        for (uint32_t i = 0; i < count; i++) {
            sound &= cross_at(hull[i], hull[(i + 1) % count], hull[(i + 2) % count]) > 0;
            for (uint32_t k = 0; k < def.point_count; k++)
                sound &= cross_at(hull[i], hull[(i + 1) % count], points[k]) >= 0;
        }
        cr_assert(sound, "trial %d", trial);
    }
}
