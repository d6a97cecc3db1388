/* Rankings as a chart. */
#include "cli/ranking.h"

#include "draw/chart.h"

#include <limits.h>
#include <string.h>

_Static_assert((int)MAX_LIST <= (int)CHART_MAX_POINTS, "every count has a place in the chart");

typedef struct ranking_chart {
    chart chart;
    candidate candidates[CHART_MAX_SERIES];
    short_text labels[CHART_MAX_SERIES];
    bool is_full; /* some candidate has no series */
} ranking_chart;

static bool same_candidate(candidate a, candidate b)
{
    return a.strategy == b.strategy && a.capacity == b.capacity && a.cell_size == b.cell_size;
}

static uint32_t series_of(const ranking_chart *c, candidate wanted)
{
    uint32_t i = 0;
    while (i < c->chart.count && !same_candidate(c->candidates[i], wanted))
        i++;
    return i;
}

/* The fastest of each strategy has that strategy's style, which is the same in every chart. */
static void add_series(ranking_chart *c, const standings *s, uint32_t place, uint32_t *spare_style)
{
    candidate next = s->at[place].candidate;
    uint32_t i = series_of(c, next);
    c->is_full |= i == CHART_MAX_SERIES;
    if (i < c->chart.count || i == CHART_MAX_SERIES)
        return;
    bool has_namesake = false;
    for (uint32_t k = 0; k < i; k++)
        has_namesake |= c->candidates[k].strategy == next.strategy;
    c->candidates[i] = next;
    c->labels[i] = ranking_label(s, place);
    c->chart.series[i].name = c->labels[i].text;
    c->chart.series[i].style = has_namesake ? (*spare_style)++ : (uint32_t)next.strategy;
    c->chart.count++;
}

static void add_points(ranking_chart *c, const benchmark_result *benchmark)
{
    for (uint32_t place = 0; place < benchmark->standings.count; place++) {
        const strategy_timing *t = &benchmark->standings.at[place];
        uint32_t i = series_of(c, t->candidate);
        if (i == c->chart.count)
            continue;
        chart_series *s = &c->chart.series[i];
        s->x[s->count] = benchmark->boxes;
        s->y[s->count++] = t->ms;
    }
}

static void plot(ranking_chart *c, const rankings *all)
{
    uint32_t spare_style = SCREE_STRATEGY_BRUTE + 1;
    /* If not all fit, those that are fastest at the largest count are kept. */
    for (uint32_t i = all->count; i-- > 0;)
        for (uint32_t place = 0; place < all->at[i].benchmark.standings.count; place++)
            add_series(c, &all->at[i].benchmark.standings, place, &spare_style);
    for (const ranking *r = all->at; r < all->at + all->count; r++) {
        add_points(c, &r->benchmark);
        if (r->brute_left_out)
            c->chart.footnote = "brute is left out where it could take minutes.";
    }
    if (c->is_full)
        c->chart.footnote = "Only the fastest are drawn; the table has them all.";
}

outcome rankings_draw(const rankings *all, const output *out, bool png)
{
    char title[PATH_MAX + 32], subtitle[128];
    ranking_chart c = {.chart = {title, subtitle, .x_label = "boxes", .y_label = "ms per frame",
                                 .unit = "ms", .png = png}};
    plot(&c, all);
    const char *slash = strrchr(all->input, '/');
    (void)snprintf(title, sizeof title, "Broad phases: %s", slash ? slash + 1 : all->input);
    uint32_t first = all->at[0].benchmark.boxes;
    short_text boxes = all->count == 1 ? formatted(" for %s", counted(first, "box", "boxes").text)
                                       : (short_text){""};
    (void)snprintf(subtitle, sizeof subtitle, "%s time per frame%s, on %s. Less is better.",
                   all->of_scene ? "Mean" : "Median", boxes.text,
                   counted(all->threads, "thread", "threads").text);
    return output_check_drawing(
        out, (all->count > 1 ? chart_write_lines : chart_write_bars)(&c.chart, out->stream));
}
