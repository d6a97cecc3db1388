/* Shapes of several convex pieces. */
#include "support.h"

#include <scree/outline.h>
#include <string.h>

static scree_convex rectangle(float x0, float y0, float x1, float y1)
{
    return (scree_convex){4, 0, {{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}}};
}

static scree_pieces_def pair_of(const scree_convex *a, uint32_t count_a, const scree_convex *b)
{
    scree_pieces_def def;
    scree_pieces_def_init(&def, sizeof def);
    def.a = a;
    def.count_a = count_a;
    def.b = b;
    def.count_b = 1;
    return def;
}

static scree_pieces_result explain(scree_pieces_def def)
{
    scree_pieces_result result;
    assert_ok(scree_pieces_explain(&def, &result, sizeof result, NULL, 0, NULL));
    return result;
}

static void expect_refusal(scree_pieces_def def, scree_status status, const char *message)
{
    scree_pieces_result result;
    scree_error error = {0};
    cr_expect_eq(scree_pieces_explain(&def, &result, sizeof result, NULL, 0, &error), status);
    cr_expect(strstr(error.message, message), "\"%s\" lacks \"%s\"", error.message, message);
}

Test(pieces, the_cut_through_a_convex_shape_is_no_exit)
{
    const scree_convex halves[] = {rectangle(-5, -3, 0, 3), rectangle(0, -3, 5, 3)};
    const scree_convex inside = rectangle(-0.5F, 0, 0.5F, 1);
    scree_pieces_result result = explain(pair_of(halves, 2, &inside));
    cr_expect(result.convex);
    cr_expect_float_eq(result.collision.mtv.x, 0, 1e-6);
    cr_expect_float_eq(result.collision.mtv.y, 3, 1e-6);
}

Test(pieces, a_ball_leaves_a_concave_corner_past_both_walls)
{
    const scree_convex corner[] = {rectangle(-4, -4, 9, 0), rectangle(-4, 0, 0, 9)};
    const scree_convex ball = {1, 1, {{0, 0}}};
    scree_pieces_def def = pair_of(corner, 2, &ball);
    def.at_b.position = (scree_vec2){0.7F, 0.6F};
    scree_pieces_result result = explain(def);
    cr_expect(!result.convex);
    cr_expect_eq(result.piece_a, 0);
    cr_expect_float_eq(result.collision.mtv.x, 0.3, 1e-4);
    cr_expect_float_eq(result.collision.mtv.y, 0.4, 1e-4);
}

Test(pieces, shapes_that_are_apart_give_their_nearest_pieces)
{
    const scree_convex posts[] = {rectangle(0, 0, 1, 1), rectangle(8, 0, 9, 1)};
    const scree_convex between = rectangle(5, 0, 6, 1);
    scree_pieces_def def = pair_of(posts, 2, &between);
    scree_pieces_result result;
    scree_axis axes[2] = {[1].overlap = 7};
    assert_ok(scree_pieces_explain(&def, &result, sizeof result, axes, 1, NULL));
    cr_expect_eq(result.collision.point_count, 0);
    cr_expect_eq(result.piece_a, 1);
    cr_expect_float_eq(result.distance, 2, 1e-6);
    cr_expect_eq(result.axis_count, 4);
    cr_expect_eq(axes[1].overlap, 7, "an axis was written past the capacity");
}

Test(pieces, pieces_with_different_radii_are_not_one_convex_shape)
{
    scree_convex halves[] = {rectangle(-1, 0, 0, 1), rectangle(0, 0, 1, 1)};
    halves[1].radius = 0.5F;
    const scree_convex right = rectangle(1.25F, 0, 3, 1);
    scree_pieces_result result = explain(pair_of(halves, 2, &right));
    cr_expect(!result.convex);
    cr_expect_float_eq(result.collision.depth, 0.25, 1e-5);
}

Test(pieces, bad_input_is_named)
{
    scree_convex two[] = {rectangle(0, 0, 1, 1), rectangle(1, 0, 2, 1)};
    expect_refusal(pair_of(two, 0, two), SCREE_INVALID, "count_a is 0");
    expect_refusal(pair_of(two, 2, NULL), SCREE_INVALID, "b is null");
    expect_refusal(pair_of(two, SCREE_MAX_PIECE_PAIRS + 1, two), SCREE_LIMIT, "250000 pairs");
    scree_pieces_def def = pair_of(two, 2, two);
    def.at_b.rotation.x = 2;
    expect_refusal(def, SCREE_INVALID, "at_b.rotation");
    two[1].radius = -1;
    expect_refusal(pair_of(two, 2, two), SCREE_INVALID, "a[1].radius is -1");
}
