/* A ranking as a table. */
#include "cli/ranking.h"

#include <math.h>
#include <string.h>

short_text ranking_label(const standings *s, uint32_t place)
{
    candidate c = s->at[place].candidate;
    const char *name = scree_strategy_name(c.strategy);
    uint32_t namesakes = 0;
    for (uint32_t i = 0; i < s->count; i++)
        namesakes += s->at[i].candidate.strategy == c.strategy;
    return namesakes == 1    ? formatted("%s", name)
           : c.capacity      ? formatted("%s %u", name, c.capacity)
           : c.cell_size > 0 ? formatted("%s %g", name, (double)c.cell_size)
                             : formatted("%s auto", name);
}

short_text ranking_run_options(candidate c)
{
    const char *name = scree_strategy_name(c.strategy);
    return c.capacity ? formatted("--broadphase %s --capacity %u", name, c.capacity)
           : c.cell_size > 0
               ? formatted("--broadphase %s --cell-size %g", name, (double)c.cell_size)
               : formatted("--broadphase %s", name);
}

static short_text setting_in_use(const strategy_timing *t)
{
    if (t->candidate.capacity)
        return formatted("capacity %u", t->candidate.capacity);
    if (t->candidate.strategy != SCREE_STRATEGY_GRID)
        return (short_text){""};
    if (t->cell.x == 0)
        return (short_text){"no cells"};
    return t->cell.x == t->cell.y
               ? formatted("cell %g", (double)t->cell.x)
               : formatted("cell %.3g x %.3g", (double)t->cell.x, (double)t->cell.y);
}

static void print_table(FILE *out, const benchmark_result *benchmark, bool of_scene)
{
    const standings *s = &benchmark->standings;
    int digits = s->count < 10 ? 1 : 2, label_width = 8, setting_width = 7;
    for (uint32_t i = 0; i < s->count; i++) {
        label_width = (int)fmax(label_width, (double)strlen(ranking_label(s, i).text));
        setting_width = (int)fmax(setting_width, (double)strlen(setting_in_use(&s->at[i]).text));
    }
    fprintf(out, "  %-*s  %-*s %9s %9s %17s %9s %9s %8s\n", digits + 1 + label_width, "strategy",
            setting_width, "in use", "ms/frame", of_scene ? "step" : "mean", "10% to 90%", "pairs",
            "memory", "to best");
    for (uint32_t i = 0; i < s->count; i++) {
        const strategy_timing *t = &s->at[i];
        double kilobytes = (double)t->memory_bytes / 1024;
        bool small = kilobytes < 1024;
        fprintf(out, "  %*u %-*s  %-*s %9.4f %9.4f %17s %9u %6.*f %s %7.2fx\n", digits, i + 1,
                label_width, ranking_label(s, i).text, setting_width, setting_in_use(t).text, t->ms,
                of_scene ? t->step_ms : t->mean_ms,
                formatted("%.4f-%.4f", t->p10_ms, t->p90_ms).text, benchmark->pairs, !small,
                small ? kilobytes : kilobytes / 1024, small ? "KB" : "MB", standings_ratio(s, i));
    }
}

static void print_winner(FILE *out, const standings *s)
{
    short_text runner_up = ranking_label(s, 1);
    fprintf(out, "  Winner: %s, ", ranking_label(s, 0).text);
    if (s->tied)
        fprintf(out, "but it and %s cannot be told apart%s.\n", runner_up.text,
                s->lead.known ? "" : " in so few frames");
    else
        fprintf(out, "%.2f times as fast as %s.\n", standings_ratio(s, 1), runner_up.text);
    if (s->lead.known)
        fprintf(out, "  In a typical batch of frames its lead is %.2f to %.2f (95%% interval).\n",
                s->lead.low, s->lead.high);
    if (s->at[1].mean_ms * 1.05 < s->at[0].mean_ms)
        fprintf(out, "  %s has the lower mean: the frames vary, or the machine is busy.\n",
                runner_up.text);
}

static void print_notes(FILE *out, const ranking *r, bool of_scene)
{
    const benchmark_result *benchmark = &r->benchmark;
    uint32_t count = benchmark->standings.count;
    if (of_scene)
        fputs(
            "  ms/frame is the mean time of the broad phase in a step, and step that of the whole "
            "step.\n",
            out);
    if (benchmark->groups > 1)
        fprintf(out,
                "  To save memory they ran in %u groups, so a change of load may favour one.\n",
                benchmark->groups);
    if (r->brute_left_out)
        fputs("  brute was left out, as it could take minutes; name it in --only to run it.\n",
              out);
    if (benchmark->near_misses)
        fprintf(out, "  Not counted: %s that only rounding to 32-bit floats made touch.\n",
                counted(benchmark->near_misses, "pair", "pairs").text);
    if (count > 1)
        fprintf(out, "  %s %u strategies found %s.\n", count == 2 ? "The" : "All", count,
                of_scene ? "as many pairs in every step, and gave the same motion"
                         : "the same pairs in every frame");
}

void rankings_print(FILE *out, const rankings *all)
{
    const ranking *latest = &all->at[all->count - 1];
    const benchmark_result *benchmark = &latest->benchmark;
    const standings *s = &benchmark->standings;
    fprintf(out, "%s%s: %s, %s, %s\n\n", all->count > 1 ? "\n" : "", all->input,
            counted(benchmark->boxes, "box", "boxes").text,
            counted(benchmark->frames, "frame", "frames").text,
            counted(all->threads, "thread", "threads").text);
    print_table(out, benchmark, all->of_scene);
    if (s->count > 1 || benchmark->near_misses || all->of_scene)
        fputc('\n', out);
    print_notes(out, latest, all->of_scene);
    if (s->count > 1)
        print_winner(out, s);
    if (all->of_scene)
        fprintf(out, "  To use it, give scree run: %s\n",
                ranking_run_options(s->at[0].candidate).text);
    (void)fflush(out);
}
