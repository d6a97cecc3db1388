#include "lab/benchmark.h"

#include <criterion/criterion.h>
#include <string.h>

static uint32_t count_by_double_loop(const scree_frame_def *frame)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < frame->count; i++) {
        for (uint32_t k = 0; k < i; k++) {
            scree_aabb a = frame->boxes[i], b = frame->boxes[k];
            bool apart =
                a.max.x < b.min.x || b.max.x < a.min.x || a.max.y < b.min.y || b.max.y < a.min.y;
            count += !apart && !(frame->is_static && frame->is_static[i] && frame->is_static[k]);
        }
    }
    return count;
}

Test(benchmark, reports_the_last_frame_with_the_fastest_first)
{
    for (int32_t kind = 0; lab_distribution_name(kind); kind++) {
        lab_boxes *boxes, *twin;
        const char *name = lab_distribution_name(kind);
        cr_assert_eq(lab_boxes_generate(name, 700, 2, &boxes, NULL), SCREE_OK);
        cr_assert_eq(lab_boxes_generate(name, 700, 2, &twin, NULL), SCREE_OK);
        benchmark_def def = {.frames = 6};
        for (scree_strategy s = 0; scree_strategy_name(s); s++)
            def.candidates[def.count++].strategy = s;
        scree_broadphase_def_init(&def.broadphase, sizeof def.broadphase);
        benchmark_result result;
        scree_error error;
        cr_assert_eq(benchmark_run(&def, boxes, &result, &error), SCREE_OK, "%s", error.message);

        for (uint32_t frame = 1; frame < def.frames; frame++)
            cr_assert_eq(lab_boxes_advance(twin, NULL), SCREE_OK);
        cr_expect_eq(result.pairs, count_by_double_loop(&twin->frame), "%s", name);
        cr_assert_eq(result.standings.count, 5);
        for (uint32_t i = 1; i < result.standings.count; i++)
            cr_expect_leq(result.standings.at[i - 1].median_ms, result.standings.at[i].median_ms);
        lab_boxes_close(boxes);
        lab_boxes_close(twin);
    }
}

/* 300 boxes of 1 by 2, in a row or in a column. */
static scree_vec2 cell_in_use(float asked, scree_vec2 pitch)
{
    static scree_aabb row[300];
    lab_boxes boxes = {0};
    scree_frame_def_init(&boxes.frame, sizeof boxes.frame);
    boxes.frame.boxes = row;
    for (; boxes.frame.count < 300; boxes.frame.count++) {
        scree_vec2 at = {pitch.x * (float)boxes.frame.count, pitch.y * (float)boxes.frame.count};
        row[boxes.frame.count] = (scree_aabb){at, {at.x + 1, at.y + 2}};
    }
    benchmark_def def = {.candidates = {{SCREE_STRATEGY_GRID, 0, asked}}, .count = 1, .frames = 1};
    scree_broadphase_def_init(&def.broadphase, sizeof def.broadphase);
    benchmark_result result;
    scree_error error;
    cr_assert_eq(benchmark_run(&def, &boxes, &result, &error), SCREE_OK, "%s", error.message);
    return result.standings.at[0].cell;
}

Test(benchmark, reports_the_cell_that_the_grid_really_used)
{
    /* Automatic cells are 3.5 boxes each way, and others from half a box to 64. */
    const float cases[][3] = {
        {0, 3.5F, 7}, {2.5F, 2.5F, 2.5F}, {0.3F, 1.2F, 1.2F}, {1e6F, 128, 128}};
    for (int i = 0; i < 8; i++) {
        const float *c = cases[i / 2];
        scree_vec2 cell = cell_in_use(c[0], i % 2 ? (scree_vec2){0, 3} : (scree_vec2){3, 0});
        cr_expect_float_eq(cell.x, c[1], 1e-3F * c[1], "case %d", i);
        cr_expect_float_eq(cell.y, c[2], 1e-3F * c[2], "case %d", i);
    }
}

Test(benchmark, a_disagreement_names_the_pair_and_who_found_it)
{
    const scree_pair all[] = {{0, 1}, {0, 4}, {2, 3}}, gapped[] = {{0, 1}, {2, 3}};
    pair_list full = {"full", all, 3};
    scree_error error;
    cr_expect_eq(compare_pair_lists(full, full, &error), SCREE_OK);
    cr_expect_eq(compare_pair_lists((pair_list){"gapped", gapped, 2}, full, &error),
                 BENCHMARK_DISAGREEMENT);
    cr_expect(strstr(error.message, "only full pairs boxes 0 and 4"));
    cr_expect_eq(compare_pair_lists(full, (pair_list){"short", all, 2}, &error),
                 BENCHMARK_DISAGREEMENT);
    cr_expect(strstr(error.message, "only full pairs boxes 2 and 3"));
}
