#include "cli/report.h"

#include <inttypes.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>

static const double frame_ms = 1000.0 / 60;

static uint32_t read_stages(const scree_world *world, scree_stage stages[MAX_STAGES])
{
    uint32_t count = scree_world_get_stages(world, stages, sizeof *stages, MAX_STAGES);
    return count < MAX_STAGES ? count : MAX_STAGES;
}

void timings_add(timings *times, const scree_world *world)
{
    scree_stats stats;
    scree_world_get_stats(world, &stats, sizeof stats);
    times->step_ms[times->steps++] = (float)stats.step_ms;
    times->total_ms += stats.step_ms;
    times->serial_ms += stats.serial_ms;

    scree_stage stages[MAX_STAGES];
    times->stage_count = read_stages(world, stages);
    for (uint32_t i = 0; i < times->stage_count; i++)
        times->stages[i] = (scree_stage){stages[i].name, times->stages[i].ms + stages[i].ms};
}

typedef struct summary {
    scree_stats stats;
    scree_world_def def;
    double mean, p50, p99, max;
    char hash[17];
} summary;

static int by_value(const void *a, const void *b)
{
    float x = *(const float *)a, y = *(const float *)b;
    return (x > y) - (x < y);
}

/* Uses the nearest-rank method. */
static double percentile(const timings *sorted, uint64_t percent)
{
    return sorted->steps ? (double)sorted->step_ms[(percent * sorted->steps - 1) / 100] : 0;
}

static summary summarise(const scree_world *world, timings *times)
{
    qsort(times->step_ms, times->steps, sizeof *times->step_ms, by_value);
    summary s = {
        .mean = times->steps ? times->total_ms / times->steps : 0,
        .p50 = percentile(times, 50),
        .p99 = percentile(times, 99),
        .max = percentile(times, 100),
    };
    scree_world_get_stats(world, &s.stats, sizeof s.stats);
    scree_world_get_def(world, &s.def, sizeof s.def);
    (void)snprintf(s.hash, sizeof s.hash, "%016" PRIx64, scree_world_hash(world));
    return s;
}

static const char *plural(uint32_t count, const char *one, const char *many)
{
    return count == 1 ? one : many;
}

static void print_stage(FILE *out, const char *name, double ms, double share)
{
    enum { BAR_CELLS = 36 };
    long halves = lround(share * 2 * BAR_CELLS);
    fprintf(out, "  %-14s%9.3f %5.0f%%%s", name, ms, 100 * share, halves ? "  " : "");
    for (; halves > 0; halves -= 2)
        fputs(halves > 1 ? "━" : "╸", out);
    fputc('\n', out);
}

static void print_times(FILE *out, const summary *s, const timings *times)
{
    fprintf(out, "  %-14s%9s %6s\n", "stage", "ms/step", "share");
    for (uint32_t i = 0; i < times->stage_count; i++)
        print_stage(out, times->stages[i].name, times->stages[i].ms / times->steps,
                    times->stages[i].ms / times->total_ms);
    fprintf(out, "  %-14s%9.3f         %.1f%% of a 60 Hz frame\n\n", "whole step", s->mean,
            100 * s->mean / frame_ms);
    fprintf(out, "  steps     median %.3f ms, 99th percentile %.3f ms, slowest %.3f ms\n", s->p50,
            s->p99, s->max);
    fprintf(out, "  serial    %.1f%% of the time could use only one thread\n",
            100 * times->serial_ms / times->total_ms);
}

void report_text(FILE *out, const live_scene *live, timings *times)
{
    summary s = summarise(live->instance.world, times);
    fprintf(out, "%s: %u %s, %u %s (%.4g s) in %.2f s\n", live->name, s.stats.bodies,
            plural(s.stats.bodies, "body", "bodies"), times->steps,
            plural(times->steps, "step", "steps"),
            times->steps * (double)live->description.settings.dt, times->total_ms / 1000);
    fprintf(out, "%u %s", s.def.threads, plural(s.def.threads, "thread", "threads"));
    if (times->steps && s.stats.workers != s.def.threads)
        fprintf(out, " (%u in use)", s.stats.workers);
    fprintf(out, ", %s kernels, %s broad phase\n\n", scree_isa_name(s.stats.isa),
            scree_strategy_name(s.stats.broadphase));

    if (times->total_ms > 0)
        print_times(out, &s, times);
    fprintf(out, "  at end    %u awake, %u %s\n", s.stats.awake, s.stats.contacts,
            plural(s.stats.contacts, "contact", "contacts"));
    double kilobytes = (double)s.stats.peak_memory_bytes / 1024;
    fprintf(out,
            kilobytes < 1024 ? "  memory    %.0f KB at peak\n" : "  memory    %.1f MB at peak\n",
            kilobytes < 1024 ? kilobytes : kilobytes / 1024);
    fprintf(out, "  hash      %s\n", s.hash);
}

outcome report_json(FILE *out, const live_scene *live, timings *times)
{
    summary s = summarise(live->instance.world, times);
    json_t *stages = json_object();
    for (uint32_t i = 0; i < times->stage_count; i++)
        json_object_set_new(stages, times->stages[i].name,
                            json_real(times->stages[i].ms / times->steps));
    /* clang-format off */
    json_t *report = json_pack("{si si si si si ss ss si si si s{sf sf sf sf} so sf sI ss}",
        "bodies", (int)s.stats.bodies,
        "shapes", (int)s.stats.shapes,
        "steps", (int)times->steps,
        "threads", (int)s.def.threads,
        "workers", (int)s.stats.workers,
        "isa", scree_isa_name(s.stats.isa),
        "broadphase", scree_strategy_name(s.stats.broadphase),
        "pairs", (int)s.stats.pairs,
        "contacts", (int)s.stats.contacts,
        "awake", (int)s.stats.awake,
        "ms_per_step", "mean", s.mean, "p50", s.p50, "p99", s.p99, "max", s.max,
        "stages_ms", stages,
        "serial_ms", times->steps ? times->serial_ms / times->steps : 0,
        "memory_bytes", (json_int_t)s.stats.peak_memory_bytes,
        "hash", s.hash);
    /* clang-format on */
    if (!report)
        return COMPLAIN(FAILED, "out of memory");
    (void)json_dumpf(report, out, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    fputc('\n', out);
    json_decref(report);
    return DONE;
}
