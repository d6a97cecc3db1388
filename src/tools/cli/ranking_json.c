/* Rankings as JSON. */
#include "cli/ranking.h"

#include "cli/json_report.h"

#include <math.h>

/* Adds the keys of `more`, and frees it. Null if either is. */
static json_t *merged(json_t *object, json_t *more)
{
    bool whole = json_object_update(object, more) == 0;
    json_decref(more);
    if (!whole)
        json_decref(object);
    return whole ? object : NULL;
}

static json_t *settings_as_json(const strategy_timing *t)
{
    if (t->candidate.capacity)
        return json_pack("{si}", "capacity", (int)t->candidate.capacity);
    if (t->candidate.strategy != SCREE_STRATEGY_GRID)
        return json_object();
    double width = (double)t->cell.x, height = (double)t->cell.y;
    double asked = (double)t->candidate.cell_size;
    return json_pack("{sf sf s[ff]}", "cell_size", width > 0 ? fmax(width, height) : asked,
                     "cell_size_asked", asked, "cell", width, height);
}

/* clang-format off */
static json_t *entry_as_json(const benchmark_result *benchmark, uint32_t place, bool of_scene)
{
    const strategy_timing *t = &benchmark->standings.at[place];
    json_t *entry = merged(json_pack("{ss}", "name", scree_strategy_name(t->candidate.strategy)),
                           settings_as_json(t));
    entry = merged(entry, json_pack("{sf sf sf sf sf sf sf sI sI sf}",
        "ms_per_frame", t->ms,
        "mean_ms", t->mean_ms,
        "median_ms", t->median_ms,
        "p10_ms", t->p10_ms,
        "p90_ms", t->p90_ms,
        "max_ms", t->max_ms,
        "first_frame_ms", t->first_ms,
        "pairs", (json_int_t)benchmark->pairs,
        "memory_bytes", (json_int_t)t->memory_bytes,
        "ratio", standings_ratio(&benchmark->standings, place)));
    return of_scene ? merged(entry, json_pack("{sf}", "step_ms", t->step_ms)) : entry;
}

static json_t *ranking_as_json(const rankings *all, const ranking *r)
{
    const benchmark_result *benchmark = &r->benchmark;
    const standings *s = &benchmark->standings;
    json_t *strategies = json_array();
    bool whole = true;
    for (uint32_t i = 0; i < s->count; i++)
        whole &= json_array_append_new(strategies, entry_as_json(benchmark, i, all->of_scene)) == 0;
    json_t *report = json_pack("{si si si ss sb so so so sI}",
        "boxes", (int)benchmark->boxes,
        "frames", (int)benchmark->frames,
        "threads", (int)all->threads,
        "winner", scree_strategy_name(s->at[0].candidate.strategy),
        "tied", s->tied,
        "lead", s->lead.known ? json_pack("[ff]", s->lead.low, s->lead.high) : json_null(),
        "strategies", strategies,
        "left_out", r->brute_left_out ? json_pack("[s]", "brute") : json_array(),
        "near_misses", (json_int_t)benchmark->near_misses);
    if (all->of_scene)
        report = merged(report, json_pack("{ss si}",
            "run_options", ranking_run_options(s->at[0].candidate).text,
            "groups", (int)benchmark->groups));
    return whole ? report : merged(report, NULL);
}
/* clang-format on */

outcome rankings_print_json(FILE *out, const rankings *all)
{
    json_t *report = ranking_as_json(all, &all->at[all->count - 1]);
    json_t *runs = json_array();
    bool whole = true;
    for (uint32_t i = 0; i < all->count; i++)
        whole &= json_array_append_new(runs, ranking_as_json(all, &all->at[i])) == 0;
    whole &= json_object_set_new(report, "runs", runs) == 0;
    return print_json(out, report, whole, TIME_DIGITS);
}
