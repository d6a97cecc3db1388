#include "cli/ranking.h"

#include "draw/chart.h"

#include <jansson.h>
#include <string.h>

_Static_assert((int)MAX_LIST <= (int)CHART_MAX_POINTS &&
                   (int)BENCHMARK_MAX_STRATEGIES <= (int)CHART_MAX_SERIES,
               "every result has a place in the chart");

static const char *ending(uint32_t count, const char *plural)
{
    return count == 1 ? "" : plural;
}

static double ratio_to_best(const benchmark_result *benchmark, uint32_t place)
{
    double best = benchmark->timings[0].median_ms;
    return best > 0 ? benchmark->timings[place].median_ms / best : 1;
}

static void print_winner(FILE *out, const benchmark_result *benchmark)
{
    if (benchmark->count < 2)
        return;
    const strategy_timing *first = &benchmark->timings[0], *second = &benchmark->timings[1];
    const char *runner_up = scree_strategy_name(second->strategy);
    fprintf(out, "  %s %u strategies found the same pairs in every frame.\n",
            benchmark->count == 2 ? "The" : "All", benchmark->count);
    fprintf(out, "  Winner: %s", scree_strategy_name(first->strategy));
    if (ratio_to_best(benchmark, 1) < 1.05)
        fprintf(out, ", but %s is within 5%% of it.\n", runner_up);
    else
        fprintf(out, ", %.2f times as fast as %s.\n", ratio_to_best(benchmark, 1), runner_up);
    if (second->mean_ms * 1.05 < first->mean_ms)
        fprintf(out, "  %s has the lower mean: the frames vary, or the machine is busy.\n",
                runner_up);
}

void rankings_print(FILE *out, const rankings *all)
{
    const ranking *latest = &all->at[all->count - 1];
    const benchmark_result *benchmark = &latest->benchmark;
    fprintf(out, "%s%s: %u box%s, %u frame%s, %u thread%s\n\n", all->count > 1 ? "\n" : "",
            all->input, benchmark->boxes, ending(benchmark->boxes, "es"), benchmark->frames,
            ending(benchmark->frames, "s"), all->threads, ending(all->threads, "s"));
    fprintf(out, "  %-12s%10s %10s %10s %11s %9s\n", "strategy", "ms/frame", "mean", "pairs",
            "memory", "to best");
    for (uint32_t i = 0; i < benchmark->count; i++) {
        const strategy_timing *s = &benchmark->timings[i];
        double kilobytes = (double)s->memory_bytes / 1024;
        bool small = kilobytes < 1024;
        fprintf(out, "  %u %-10s%10.4f %10.4f %10u %8.*f %s %8.2fx\n", i + 1,
                scree_strategy_name(s->strategy), s->median_ms, s->mean_ms, benchmark->pairs,
                !small, small ? kilobytes : kilobytes / 1024, small ? "KB" : "MB",
                ratio_to_best(benchmark, i));
    }
    if (benchmark->count > 1 || benchmark->near_misses)
        fputc('\n', out);
    if (latest->brute_left_out)
        fputs("  brute was left out, as it could take minutes; name it in --only to run it.\n",
              out);
    if (benchmark->near_misses)
        fprintf(out, "  Not counted: %u pair%s that only rounding to 32-bit floats made touch.\n",
                benchmark->near_misses, ending(benchmark->near_misses, "s"));
    print_winner(out, benchmark);
    (void)fflush(out);
}

static json_t *ranking_as_json(const ranking *r, uint32_t threads)
{
    const benchmark_result *benchmark = &r->benchmark;
    json_t *strategies = json_array();
    /* clang-format off */
    for (uint32_t i = 0; i < benchmark->count; i++) {
        const strategy_timing *s = &benchmark->timings[i];
        json_array_append_new(strategies, json_pack("{ss sf sf sf sI sI sf}",
            "name", scree_strategy_name(s->strategy),
            "ms_per_frame", s->median_ms,
            "mean_ms", s->mean_ms,
            "first_frame_ms", s->first_ms,
            "pairs", (json_int_t)benchmark->pairs,
            "memory_bytes", (json_int_t)s->memory_bytes,
            "ratio", ratio_to_best(benchmark, i)));
    }
    return json_pack("{si si si ss so so sI}",
        "boxes", (int)benchmark->boxes,
        "frames", (int)benchmark->frames,
        "threads", (int)threads,
        "winner", scree_strategy_name(benchmark->timings[0].strategy),
        "strategies", strategies,
        "left_out", r->brute_left_out ? json_pack("[s]", "brute") : json_array(),
        "near_misses", (json_int_t)benchmark->near_misses);
    /* clang-format on */
}

outcome rankings_print_json(FILE *out, const rankings *all)
{
    json_t *report = ranking_as_json(&all->at[all->count - 1], all->threads);
    json_t *runs = json_array();
    bool whole = true;
    for (uint32_t i = 0; i < all->count; i++)
        whole &= json_array_append_new(runs, ranking_as_json(&all->at[i], all->threads)) == 0;
    whole &= json_object_set_new(report, "runs", runs) == 0;
    if (whole && json_dumpf(report, out, JSON_INDENT(2) | JSON_REAL_PRECISION(6)) == 0)
        fputc('\n', out);
    json_decref(report);
    return whole ? DONE : COMPLAIN(FAILED, "out of memory");
}

static void add_point(chart *c, const strategy_timing *timing, uint32_t boxes)
{
    chart_series *s = c->series;
    while (s < c->series + c->count && s->style != (uint32_t)timing->strategy)
        s++;
    if (s == c->series + c->count)
        c->count++;
    s->name = scree_strategy_name(timing->strategy);
    s->style = (uint32_t)timing->strategy;
    s->x[s->count] = boxes;
    s->y[s->count++] = timing->median_ms;
}

outcome rankings_draw(const rankings *all, const output *out, bool png)
{
    char title[PATH_MAX + 32], subtitle[128], boxes[32] = "";
    chart c = {title,        subtitle,  .x_label = "boxes", .y_label = "ms per frame",
               .unit = "ms", .png = png};
    for (const ranking *r = all->at; r < all->at + all->count; r++) {
        for (uint32_t i = 0; i < r->benchmark.count; i++)
            add_point(&c, &r->benchmark.timings[i], r->benchmark.boxes);
        if (r->brute_left_out)
            c.footnote = "brute is left out where it could take minutes.";
    }
    const char *slash = strrchr(all->input, '/');
    (void)snprintf(title, sizeof title, "Broad phases: %s", slash ? slash + 1 : all->input);
    uint32_t first = all->at[0].benchmark.boxes;
    if (all->count == 1)
        (void)snprintf(boxes, sizeof boxes, " for %u box%s", first, ending(first, "es"));
    (void)snprintf(subtitle, sizeof subtitle,
                   "Median time per frame%s, on %u thread%s. Less is better.", boxes, all->threads,
                   ending(all->threads, "s"));
    return output_check_drawing(
        out, (all->count > 1 ? chart_write_lines : chart_write_bars)(&c, out->stream));
}
