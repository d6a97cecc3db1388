#include "cli/stress_report.h"

#include "cli/short_text.h"
#include "draw/chart.h"

#include <glib.h>

_Static_assert((int)MAX_TRIALS <= (int)CHART_MAX_POINTS, "every trial has a place in the chart");

void stress_describe(stress_result *result, const live_scene *live)
{
    scree_world_def def;
    scree_stats stats;
    scree_world_get_def(live->instance.world, &def, sizeof def);
    scree_world_get_stats(live->instance.world, &stats, sizeof stats);
    result->name = live->name;
    result->steps = live->description.settings.steps;
    result->threads = def.threads;
    result->isa = stats.isa;
    result->broadphase = stats.broadphase;
}

static char *conditions_of(const stress_result *r)
{
    return g_strdup_printf("%s, %s, %s kernels, %s broad phase",
                           counted(r->steps, "step", "steps").text,
                           counted(r->threads, "thread", "threads").text, scree_isa_name(r->isa),
                           scree_strategy_name(r->broadphase));
}

void stress_print_heading(FILE *out, const stress_result *result)
{
    g_autofree char *conditions = conditions_of(result);
    fprintf(out, "%s: the most bodies at which 99%% of steps take at most %g ms\n%s\n\n",
            result->name, result->search.budget_ms, conditions);
    fprintf(out, "  %9s %10s %10s %10s\n", "bodies", "median ms", "99th", "slowest");
    (void)fflush(out);
}

void stress_print_trial(FILE *out, const stress_result *result, const size_trial *trial)
{
    fprintf(out, "  %9u", trial->size);
    if (trial->steps)
        fprintf(out, " %10.3f %10.3f %10.3f", trial->ms.p50, trial->ms.p99, trial->ms.max);
    if (size_trial_holds(trial, result->search.budget_ms))
        fputs("  holds\n", out);
    else if (trial->steps)
        fprintf(out, "  misses by step %u\n", trial->steps);
    else
        fprintf(out, "%35scannot run\n", "");
    (void)fflush(out);
}

static char *answer_of(const stress_result *r)
{
    const size_trial *best = size_search_best(&r->search), *bound = size_search_bound(&r->search);
    double budget_ms = r->search.budget_ms;
    if (!best)
        return g_strdup_printf(r->is_complete ? "No size holds %g ms."
                                              : "Interrupted before any size held %g ms.",
                               budget_ms);
    return g_strdup_printf("%s %g ms%s.", counted(best->size, "body holds", "bodies hold").text,
                           budget_ms,
                           !r->is_complete ? "; the search was interrupted, and more may"
                           : !bound        ? ", and a scene may have no more"
                           : !bound->steps ? ", and the scene cannot run with more"
                                           : "");
}

void stress_print_answer(FILE *out, const stress_result *result)
{
    g_autofree char *answer = answer_of(result);
    fprintf(out, "\n  %s\n", answer);
    const size_trial *best = size_search_best(&result->search);
    if (size_search_has_cliff(&result->search))
        fputs("  The next size was far slower: the scene changes there, or the machine is busy.\n",
              out);
    if (best)
        fprintf(out, "  'scree run' with --bodies %u says what its slowest step did.\n",
                best->size);
}

outcome stress_print_json(FILE *out, const stress_result *result)
{
    const size_search *search = &result->search;
    const size_trial *best = size_search_best(search);
    json_t *runs = json_array();
    bool whole = true;
    /* clang-format off */
    for (const size_trial *t = search->trials; t < search->trials + search->count; t++)
        whole &= !t->steps || json_array_append_new(runs, json_pack("{si si sb so}",
            "bodies", (int)t->size,
            "steps", (int)t->steps,
            "holds", size_trial_holds(t, search->budget_ms),
            "ms_per_step", summary_as_json(t->ms))) == 0;
    json_t *report = json_pack("{si sf sb si si ss ss so}",
        "bodies", best ? (int)best->size : 0,
        "budget_ms", search->budget_ms,
        "complete", result->is_complete,
        "steps", (int)result->steps,
        "threads", (int)result->threads,
        "isa", scree_isa_name(result->isa),
        "broadphase", scree_strategy_name(result->broadphase),
        "runs", runs);
    /* clang-format on */
    return print_json(out, report, whole, TIME_DIGITS);
}

static void add_point(chart_series *series, double x, double y)
{
    series->x[series->count] = x;
    series->y[series->count++] = y;
}

outcome stress_draw(const stress_result *result, const output *out, bool png)
{
    enum { HELD, MISSED, MEDIAN, BUDGET, SERIES };
    g_autofree char *name = g_path_get_basename(result->name), *answer = answer_of(result);
    g_autofree char *title = g_strdup_printf("%s: %s", name, answer);
    g_autofree char *conditions = conditions_of(result);
    chart c = {title,
               conditions,
               "A run that misses is ended as soon as that is certain.",
               .x_label = "bodies",
               .y_label = "ms per step",
               .png = png,
               .legend = true,
               .count = SERIES,
               .series = {[HELD] = {"99th, holds", .style = 1},
                          [MISSED] = {"99th, misses", .style = 0, .look = CHART_MARKERS},
                          [MEDIAN] = {"median, holds", .style = 2},
                          [BUDGET] = {"budget", .style = 4, .look = CHART_LINE}}};
    const size_search *search = &result->search;
    for (const size_trial *t = search->trials; t < search->trials + search->count; t++) {
        bool holds = size_trial_holds(t, search->budget_ms);
        add_point(&c.series[BUDGET], t->size, search->budget_ms);
        if (t->steps)
            add_point(&c.series[holds ? HELD : MISSED], t->size, t->ms.p99);
        if (holds)
            add_point(&c.series[MEDIAN], t->size, t->ms.p50);
    }
    return output_check_drawing(out, chart_write_lines(&c, out->stream));
}
