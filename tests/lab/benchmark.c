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
        benchmark_def def = {.strategies = 31, .frames = 6};
        scree_broadphase_def_init(&def.broadphase, sizeof def.broadphase);
        benchmark_result result;
        scree_error error;
        cr_assert_eq(benchmark_run(&def, boxes, &result, &error), SCREE_OK, "%s", error.message);

        for (uint32_t frame = 1; frame < def.frames; frame++)
            cr_assert_eq(lab_boxes_advance(twin, NULL), SCREE_OK);
        cr_expect_eq(result.pairs, count_by_double_loop(&twin->frame), "%s", name);
        cr_assert_eq(result.count, 5);
        for (uint32_t i = 1; i < result.count; i++)
            cr_expect_leq(result.timings[i - 1].median_ms, result.timings[i].median_ms);
        lab_boxes_close(boxes);
        lab_boxes_close(twin);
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
