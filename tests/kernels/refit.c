#include "outline.h"

#include <criterion/criterion.h>

static const double SKIN = 0.01;
static const double ROUNDING = 1e-5;

static shape_set set;
static body_velocity velocity[SHAPES];

typedef struct fitting {
    aabb box[SHAPES];
    uint8_t moved[SHAPES];
} fitting;

/* Every box is far from its shape. Whole batches of one form alternate with mixed ones. */
static fitting scatter_shapes(double top_speed)
{
    fitting fit = {0};
    for (uint32_t row = 0; row < SHAPES; row++) {
        form form = row / 32 % 2 ? (uint32_t)uniform(0, FORMS) : row / 64 % FORMS;
        set_any_shape(&set, row, form, any_point(20));
        velocity[body_of(row)].linear = vec2_of(any_point(top_speed));
        fit.box[row] = (aabb){100, 100, 101, 101};
    }
    return fit;
}

static uint32_t refit(fitting *fit, span rows, float margin, float lookahead_time)
{
    uint32_t body_row[SHAPES];
    for (uint32_t row = 0; row < SHAPES; row++)
        body_row[row] = body_of(row);
    refit_input input = {view_of(&set), body_row,  velocity,      (float)SKIN,
                         margin,        1.0F / 60, lookahead_time};
    fitting wide = *fit;
    uint32_t marked = BASELINE->refit(&input, rows, fit->box, fit->moved);
    cr_assert_eq(WIDE->refit(&input, rows, wide.box, wide.moved), marked);
    cr_assert_arr_eq(wide.box, fit->box, sizeof wide.box);
    cr_assert_arr_eq(wide.moved, fit->moved, sizeof wide.moved);
    return marked;
}

/* Between a shape's skin and the side of its box that lies along an axis. */
static double room(aabb box, uint32_t row, point axis)
{
    outline shape = outline_of(&set, row, 0);
    outline corners = {
        2, {point_of((vec2){box.min_x, box.min_y}), point_of((vec2){box.max_x, box.max_y})}, 0};
    return support(&corners, axis) - support(&shape, axis) - SKIN;
}

static double least_room(aabb box, uint32_t row)
{
    return fmin(fmin(room(box, row, 1), room(box, row, -1)),
                fmin(room(box, row, QUARTER_TURN), room(box, row, -QUARTER_TURN)));
}

Test(refit, boxes_without_a_margin_are_tight)
{
    fitting fit = scatter_shapes(1);
    cr_assert_eq(refit(&fit, (span){0, SHAPES}, 0, 0), SHAPES);
    for (uint32_t row = 0; row < SHAPES; row++)
        for (int side = 0; side < 4; side++)
            cr_assert_lt(fabs(room(fit.box[row], row, cpow(QUARTER_TURN, side))), ROUNDING);
}

Test(refit, the_margin_holds_the_shape_and_lies_mostly_ahead)
{
    fitting fit = scatter_shapes(6);
    refit(&fit, (span){0, SHAPES}, 0.05F, 0);
    for (uint32_t row = 0; row < SHAPES; row++)
        for (int side = 0; side < 4; side++) {
            point axis = cpow(QUARTER_TURN, side);
            point speed = point_of(velocity[body_of(row)].linear);
            double ahead = room(fit.box[row], row, axis);
            double behind = room(fit.box[row], row, -axis);
            aabb box = fit.box[row];
            double narrowest =
                (double)fminf(box.max_x - box.min_x, box.max_y - box.min_y) - ahead - behind;
            cr_assert(ahead > -ROUNDING && ahead + behind < 0.1 + ROUNDING);
            cr_assert(dot(speed, axis) < 0 || ahead > behind - ROUNDING);
            cr_assert(cabs(speed) / 60 > fmin(0.05, narrowest / 16) ||
                      ahead + behind > fmin(0.1, narrowest / 8) - ROUNDING);
        }
}

Test(refit, renews_only_the_given_rows_that_left_their_boxes)
{
    for (uint32_t count = 0; count < 40; count++) {
        fitting fit = scatter_shapes(0);
        refit(&fit, (span){0, SHAPES}, 0.05F, 0);
        for (uint32_t row = 0; row < SHAPES; row++) {
            set.pose[row].center = vec2_add(set.pose[row].center, vec2_of(any_point(0.1)));
            fit.moved[row] = one_in(8);
        }
        const fitting old = fit;
        span rows = {7 * count, 8 * count};
        uint32_t marked = refit(&fit, rows, 0.05F, 0);
        for (uint32_t row = 0; row < SHAPES; row++) {
            bool given = row >= rows.begin && row < rows.end;
            bool left = given && least_room(old.box[row], row) < 0;
            cr_assert_eq(fit.moved[row], left || old.moved[row]);
            if (left)
                cr_assert_gt(least_room(fit.box[row], row), 0);
            else
                cr_assert_arr_eq(&fit.box[row], &old.box[row], sizeof(aabb));
            marked -= given && fit.moved[row];
        }
        cr_assert_eq(marked, 0);
    }
}

Test(refit, with_foresight_renews_the_boxes_that_will_not_last)
{
    const double soon = 0.1;
    fitting fit = scatter_shapes(0);
    refit(&fit, (span){0, SHAPES}, 0.05F, 0);
    const fitting old = fit;
    for (uint32_t row = 0; row < SHAPES; row++) {
        velocity[body_of(row)].linear = vec2_of(any_point(0.6));
        fit.moved[row] = 0;
    }
    uint32_t marked = refit(&fit, (span){0, SHAPES}, 0.05F, (float)soon);
    cr_assert(marked > 0 && marked < SHAPES);
    for (uint32_t row = 0; row < SHAPES; row++) {
        point travel = soon * point_of(velocity[body_of(row)].linear);
        double left = HUGE_VAL;
        for (int side = 0; side < 4; side++) {
            point axis = cpow(QUARTER_TURN, side);
            left = fmin(left, room(old.box[row], row, axis) - fmax(dot(travel, axis), 0));
        }
        double spare = left - least_room(old.box[row], row) / 2;
        cr_assert(fabs(spare) < ROUNDING || fit.moved[row] == (spare < 0));
        cr_assert_gt(least_room(fit.box[row], row), -ROUNDING);
    }
}
