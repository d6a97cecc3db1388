/* The sweep kernels against plain geometry, sampled along the paths. */
#include "outline.h"

#include <criterion/criterion.h>

enum { SAMPLES = 400, ROUNDS = 300 };

static const double ROUNDING = 1e-4;

static swept_disc any_disc(void)
{
    swept_disc disc = {.center = vec2_of(any_point(4))};
    disc.shift = vec2_of(any_point(3));
    disc.radius = uniform_float(0.05, 0.8);
    disc.swing = one_in(2) ? 0 : uniform_float(0, 0.5);
    disc.allowance = one_in(4) ? NO_ALLOWANCE : uniform_float(0.01, 0.6);
    disc.group = (uint32_t)uniform(0, 20);
    return disc;
}

static disc_block any_block(swept_disc discs[SWEEP_BLOCK])
{
    disc_block block = {0};
    for (uint32_t i = 0; i < SWEEP_BLOCK; i++) {
        swept_disc d = discs[i] = any_disc();
        block.x[i] = d.center.x;
        block.y[i] = d.center.y;
        block.shift_x[i] = d.shift.x;
        block.shift_y[i] = d.shift.y;
        block.radius[i] = d.radius;
        block.swing[i] = d.swing;
        block.allowance[i] = d.allowance;
        block.group[i] = d.group;
        block.solid |= (uint32_t)!one_in(5) << i;
    }
    return block;
}

static point center_at(swept_disc disc, double time)
{
    return point_of(disc.center) + time * point_of(disc.shift);
}

/* Their least gap while more travel is left than they allow. */
static double least_gap(swept_disc a, swept_disc b, double from)
{
    double travel = cabs(point_of(a.shift) - point_of(b.shift)) + (double)(a.swing + b.swing);
    double until = 1 - fmax((double)a.allowance + (double)b.allowance, 0) / travel;
    double least = HUGE_VAL;
    for (int i = 0; i <= SAMPLES && from < until && a.group != b.group; i++) {
        double time = from + (until - from) * i / SAMPLES;
        least = fmin(least, cabs(center_at(a, time) - center_at(b, time)));
    }
    return least - (double)(a.radius + b.radius);
}

Test(sweep, discs_meet_if_they_touch_with_travel_to_spare)
{
    uint32_t met = 0;
    for (int round = 0; round < ROUNDS; round++) {
        swept_disc discs[SWEEP_BLOCK];
        const disc_block block = any_block(discs);
        const swept_disc disc = any_disc();
        float from = round % 2 ? 0 : uniform_float(0, 0.5);
        uint32_t found = BASELINE->sweep->meet(&block, block.solid, &disc, from, 0);
        cr_assert_eq(WIDE->sweep->meet(&block, block.solid, &disc, from, 0), found);
        for (uint32_t i = 0; i < SWEEP_BLOCK; i++) {
            double gap = block.solid >> i & 1 ? least_gap(disc, discs[i], (double)from) : 1;
            cr_assert(fabs(gap) < 1e-3 || (found >> i & 1) == (gap < 0), "gap %g", gap);
            met += found >> i & 1;
        }
    }
    cr_assert_gt(met, ROUNDS);
}

/* In odd rounds the discs have nearly one shift, so that their allowances decide. */
static disc_block any_flock(swept_disc discs[SWEEP_BLOCK], int round)
{
    disc_block block = any_block(discs);
    for (uint32_t i = 0; round % 2 && i < SWEEP_BLOCK; i++) {
        block.shift_x[i] = 2 + block.shift_x[i] / 8;
        block.shift_y[i] /= 8;
        block.swing[i] /= 8;
        block.allowance[i] = uniform_float(0.1, 0.4);
        discs[i] = disc_in(&block, i);
    }
    for (uint32_t i = 0; i < SWEEP_BLOCK; i++)
        block.fast |= block.solid & (uint32_t)one_in(2) << i;
    return block;
}

Test(sweep, two_blocks_meet_in_the_pairs_that_touch_and_have_a_fast_disc)
{
    uint32_t pairs[2] = {0, 0};
    for (int round = 0; round < 40; round++) {
        swept_disc discs[2][SWEEP_BLOCK];
        const disc_block blocks[2] = {any_flock(discs[0], round), any_flock(discs[1], round)};
        int side = round % 3 > 0;
        const disc_block *own = blocks;
        const disc_block *other = &blocks[side];
        const sweep_bounds bounds[2] = {BASELINE->sweep->bound(own, own->solid),
                                        BASELINE->sweep->bound(other, other->solid)};
        uint32_t met[SWEEP_BLOCK];
        uint32_t wide[SWEEP_BLOCK];
        uint32_t any = BASELINE->sweep->meet_blocks(own, bounds, other, bounds + 1, 0, met);
        cr_assert_eq(WIDE->sweep->meet_blocks(own, bounds, other, bounds + 1, 0, wide), any);
        for (uint32_t n = 0; n < SWEEP_BLOCK * SWEEP_BLOCK; n++) {
            uint32_t i = n / SWEEP_BLOCK;
            uint32_t k = n % SWEEP_BLOCK;
            bool is_pair = (own->solid >> i & other->solid >> k & 1) &&
                           ((own->fast >> i | other->fast >> k) & 1) && (side || k < i);
            double gap = is_pair ? least_gap(discs[0][i], discs[side][k], 0) : 1;
            bool is_met = (any >> i & 1) && (met[i] >> k & 1);
            cr_assert(fabs(gap) < 1e-3 || is_met == (gap < 0), "gap %g", gap);
            cr_assert(!(any >> i & 1) || met[i] == wide[i]);
            pairs[round % 2] += is_met;
        }
    }
    cr_assert(pairs[0] > 100 && pairs[1] > 10);
}

Test(sweep, bounds_reject_only_sets_with_no_discs_that_meet)
{
    uint32_t rejected = 0;
    for (int round = 0; round < 20 * ROUNDS; round++) {
        swept_disc discs[SWEEP_BLOCK];
        const disc_block block = any_flock(discs, round);
        sweep_bounds own = BASELINE->sweep->bound(&block, 1U << 31);
        sweep_bounds rest = BASELINE->sweep->bound(&block, 0x101);
        sweep_bounds wide = WIDE->sweep->bound(&block, 0x101);
        cr_assert_arr_eq(&wide, &rest, sizeof wide);
        bounds_block entries = {0};
        uint32_t i = (uint32_t)round % SWEEP_BLOCK;
        entries.min_x[i] = rest.paths.min_x;
        entries.min_y[i] = rest.paths.min_y;
        entries.max_x[i] = rest.paths.max_x;
        entries.max_y[i] = rest.paths.max_y;
        entries.shift_x[i] = rest.shift.x;
        entries.shift_y[i] = rest.shift.y;
        entries.excess[i] = rest.excess;
        uint32_t found = BASELINE->sweep->overlap(&entries, &own);
        cr_assert_eq(WIDE->sweep->overlap(&entries, &own), found);
        if (found >> i & 1)
            continue;
        rejected++;
        cr_assert_gt(fmin(least_gap(discs[31], discs[0], 0), least_gap(discs[31], discs[8], 0)), 0);
    }
    cr_assert_gt(rejected, ROUNDS);
}

static double gap_on_path(swept_disc disc, const outline *piece)
{
    outline path = {2, {center_at(disc, 0), center_at(disc, 1)}, (double)disc.radius};
    return distance(&path, piece);
}

/* A disc is treated as its box, so it may pass up to 0.42 of its radius from a corner. */
Test(sweep, discs_cross_the_boxes_that_they_touch_and_no_far_ones)
{
    for (int round = 0; round < ROUNDS; round++) {
        swept_disc discs[SWEEP_BLOCK];
        const disc_block block = any_block(discs);
        vec2 low = vec2_of(any_point(2));
        float side = uniform_float(0.1, 2);
        aabb box = {low.x, low.y, low.x + side, low.y + 1};
        outline piece = {4,
                         {point_of(low), point_of(low) + (double)side,
                          point_of(low) + (double)side + QUARTER_TURN,
                          point_of(low) + QUARTER_TURN},
                         0};
        uint32_t found = BASELINE->sweep->cross_box(&block, block.solid, &box);
        cr_assert_eq(WIDE->sweep->cross_box(&block, block.solid, &box), found);
        cr_assert_eq(found & ~block.solid, 0);
        for (uint32_t i = 0; i < SWEEP_BLOCK; i++) {
            double gap = gap_on_path(discs[i], &piece);
            if (found >> i & 1)
                cr_assert_lt(gap, 0.42 * (double)discs[i].radius);
            else if (block.solid >> i & 1)
                cr_assert_gt(gap, -ROUNDING);
        }
    }
}

Test(sweep, a_long_slanted_wall_rejects_every_disc_that_stays_clear_of_it)
{
    for (int round = 0; round < ROUNDS; round++) {
        swept_disc discs[SWEEP_BLOCK];
        const disc_block block = any_block(discs);
        point along = any_direction();
        outline wall = {2, {-50 * along, 50 * along}, 0.1};
        const vec2 vertex[] = {vec2_of(wall.vertex[0]), vec2_of(wall.vertex[1])};
        const vec2 normal[] = {vec2_of(-along * QUARTER_TURN), vec2_of(along * QUARTER_TURN)};
        const swept_faces faces = {vertex, normal, 2, .radius = 0.1F};
        uint32_t found = BASELINE->sweep->cross_faces(&block, UINT32_MAX, &faces);
        cr_assert_eq(WIDE->sweep->cross_faces(&block, UINT32_MAX, &faces), found);
        for (uint32_t i = 0; i < SWEEP_BLOCK; i++) {
            double gap = gap_on_path(discs[i], &wall);
            cr_assert(fabs(gap) < ROUNDING || (found >> i & 1) == (gap < 0));
        }
    }
}

static shape_set set;
static body_pose start[SHAPES];
static float turn[SHAPES];

static void expect_held_on_its_way(const disc_block *block, uint32_t i)
{
    uint32_t row = block->row[i];
    uint32_t body = body_of(row);
    const body_pose end = set.pose[body];
    for (int k = 0; k <= 20; k++) {
        double time = k / 20.0;
        point center = point_of(start[body].center) * (1 - time) + point_of(end.center) * time;
        point rotation =
            point_of(start[body].rotation) * cexp(QUARTER_TURN * time * (double)turn[body]);
        set.pose[body] = (body_pose){vec2_of(center), vec2_of(rotation)};
        swept_disc disc = {.center = {block->x[i], block->y[i]},
                           .shift = {block->shift_x[i], block->shift_y[i]}};
        outline shape = outline_of(&set, row, center_at(disc, time));
        for (uint32_t v = 0; v < shape.count; v++)
            cr_assert_lt(cabs(shape.vertex[v]) + shape.radius, (double)block->radius[i] + ROUNDING);
    }
    set.pose[body] = end;
}

static uint32_t body_row[SHAPES], piece_count[2 * SHAPES];
static uint16_t role[SHAPES];
static uint8_t flags[SHAPES];

static disc_source any_source(void)
{
    static body_traits traits[SHAPES];
    static body_activity activity[SHAPES];
    for (uint32_t row = 0; row < SHAPES; row++) {
        uint32_t body = body_row[row] = body_of(row);
        set_any_shape(&set, row, (uint32_t)uniform(0, FORMS), any_point(20));
        turn[body] = uniform_float(-7, 7) * (row % 2 ? 1 : 0.1F);
        start[body].center = vec2_of(point_of(set.pose[body].center) + any_point(3));
        start[body].rotation =
            vec2_of(point_of(set.pose[body].rotation) * cexp(-QUARTER_TURN * (double)turn[body]));
        traits[body].reach = 1.8F;
        piece_count[2 * (size_t)body] = one_in(4) ? 1 : 2;
        role[row] = one_in(5) ? ROLE_SENSOR : 0;
        flags[body] = (uint8_t)uniform(0, OUTCOME_LOST + 1);
    }
    return (disc_source){.start_residue = set.residue,
                         .shapes = view_of(&set),
                         start,
                         body_row,
                         role,
                         traits,
                         activity,
                         piece_count,
                         {flags, turn, NULL},
                         SHAPES,
                         0.02F};
}

Test(sweep, a_disc_does_not_depend_on_the_order_of_the_rows)
{
    const disc_source source = any_source();
    for (uint32_t row = 0; row < SHAPES; row++) {
        body_row[row] = row;
        piece_count[2 * (size_t)row] = row % 24 == 0 || row % 24 == 15 ? 2 : 1;
    }
    for (uint32_t first = 0; first + SWEEP_BLOCK <= SHAPES; first += SWEEP_BLOCK) {
        disc_block blocks[2];
        for (uint32_t i = 0; i < SWEEP_BLOCK; i++)
            blocks[0].row[i] = blocks[1].row[i ^ 1] = first + i;
        WIDE->sweep->fill(&source, SWEEP_BLOCK, &blocks[0]);
        BASELINE->sweep->fill(&source, SWEEP_BLOCK, &blocks[1]);
        for (uint32_t i = 0; i < SWEEP_BLOCK; i++) {
            const swept_disc discs[2] = {disc_in(&blocks[0], i), disc_in(&blocks[1], i ^ 1)};
            cr_assert_arr_eq(&discs[0], &discs[1], sizeof *discs);
            cr_assert_eq(blocks[0].solid >> i & 1, blocks[1].solid >> (i ^ 1) & 1);
            cr_assert_eq(blocks[0].fast >> i & 1, blocks[1].fast >> (i ^ 1) & 1);
        }
    }
}

Test(sweep, a_disc_holds_its_piece_all_along_a_turning_path)
{
    const disc_source source = any_source();
    for (uint32_t first = 0, count = 1; first + SWEEP_BLOCK <= SHAPES; first += 12, count++) {
        disc_block block = {0};
        for (uint32_t i = 0; i < SWEEP_BLOCK; i++)
            block.row[i] = first + i;
        disc_block wide = block;
        BASELINE->sweep->fill(&source, count, &block);
        WIDE->sweep->fill(&source, count, &wide);
        cr_assert_arr_eq(&wide, &block, offsetof(disc_block, fast) + sizeof block.fast);
        for (uint32_t i = 0; i < SWEEP_BLOCK; i++) {
            uint32_t outcome = flags[body_of(first + i)];
            bool is_solid = i < count && !role[first + i] && outcome != OUTCOME_LOST;
            cr_assert_eq(block.solid >> i & 1, is_solid);
            cr_assert_eq(block.fast >> i & 1, is_solid && outcome == OUTCOME_FAST);
            expect_held_on_its_way(&block, i);
        }
    }
}
