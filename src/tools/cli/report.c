#include "cli/report.h"

#include "cli/short_text.h"

#include <inttypes.h>
#include <math.h>

static const double frame_ms = 1000.0 / 60;

static short_text hash_of(const live_scene *live)
{
    return formatted("%016" PRIx64, scree_world_hash(live->instance.world));
}

static short_text size_of(uint64_t bytes)
{
    double kilobytes = (double)bytes / 1024;
    return kilobytes < 1024 ? formatted("%.0f KB", ceil(kilobytes))
                            : formatted("%.1f MB", kilobytes / 1024);
}

static uint32_t threads_of(const live_scene *live)
{
    scree_world_def def;
    scree_world_get_def(live->instance.world, &def, sizeof def);
    return def.threads;
}

static void print_stage(FILE *out, const timings *times, uint32_t stage)
{
    enum { BAR_CELLS = 36 };
    double share = times->stage_ms[stage] / times->total_ms;
    long halves = lround(share * 2 * BAR_CELLS);
    fprintf(out, "  %-14s%9.3f %9.3f %5.0f%%%s", times->slowest.stages[stage].name,
            times->stage_ms[stage] / times->steps, times->slowest.stages[stage].ms, 100 * share,
            halves ? "  " : "");
    for (; halves > 0; halves -= 2)
        fputs(halves > 1 ? "━" : "╸", out);
    fputc('\n', out);
}

static double excess_of(const timings *times, uint32_t stage)
{
    return times->slowest.stages[stage].ms - times->stage_ms[stage] / times->steps;
}

static void print_work(FILE *out, const char *name, uint32_t count, uint64_t sum, uint32_t steps)
{
    fprintf(out, "%u %s", count, name);
    if (sum)
        fprintf(out, " (%+ld%%)", lround(100 * ((double)count * steps / (double)sum - 1)));
}

/* A step is slow because it has more to do, takes new memory from the system, or loses its core. */
static void print_slowest(FILE *out, const timings *times)
{
    const timed_step *step = &times->slowest;
    uint32_t worst = 0;
    for (uint32_t i = 1; i < step->stage_count; i++)
        worst = excess_of(times, i) > excess_of(times, worst) ? i : worst;
    fprintf(out,
            "  slowest   step %" PRIu64
            " took %.3f ms, %.1f times the mean; %s took %.3f ms more than usual\n",
            step->stats.steps, step->stats.step_ms,
            step->stats.step_ms * times->steps / times->total_ms, step->stages[worst].name,
            excess_of(times, worst));
    fputs("            it had ", out);
    print_work(out, "awake", step->stats.awake, times->awake, times->steps);
    fputs(", ", out);
    print_work(out, "pairs", step->stats.pairs, times->pairs, times->steps);
    fputs(" and ", out);
    print_work(out, "contacts", step->stats.contacts, times->contacts, times->steps);
    fputc('\n', out);
    if (step->allocated_bytes)
        fprintf(out, "            it took %s of new memory\n", size_of(step->allocated_bytes).text);
    if (step->preemptions)
        fprintf(out, "            the system took a core from it %s\n",
                counted(step->preemptions, "time", "times").text);
}

static void print_times(FILE *out, const timings *times)
{
    time_summary s = timings_summary(times);
    fprintf(out, "  %-14s%9s %9s %6s\n", "stage", "ms/step", "slowest", "share");
    for (uint32_t i = 0; i < times->slowest.stage_count; i++)
        print_stage(out, times, i);
    fprintf(out, "  %-14s%9.3f %9.3f         %.1f%% of a 60 Hz frame\n\n", "whole step", s.mean,
            s.max, 100 * s.mean / frame_ms);
    fprintf(out,
            "  steps     median %.3f ms, 99th percentile %.3f ms; %u over the budget of %g ms\n",
            s.p50, s.p99, times->over_budget, times->budget_ms);
    print_slowest(out, times);
    fprintf(out, "  serial    %.1f%% of the time could use only one thread\n",
            100 * times->serial_ms / times->total_ms);
}

static void print_machine(FILE *out, const live_scene *live, const timings *times)
{
    const scree_stats *stats = &times->last.stats;
    uint32_t threads = threads_of(live);
    fprintf(out, "%s", counted(threads, "thread", "threads").text);
    if (times->steps && stats->workers != threads)
        fprintf(out, " (%u in use)", stats->workers);
    fprintf(out, ", %s kernels, %s broad phase\n\n", scree_isa_name(stats->isa),
            scree_strategy_name(stats->broadphase));
}

void report_text(FILE *out, const live_scene *live, const timings *times)
{
    const scree_stats *stats = &times->last.stats;
    fprintf(out, "%s: %s, %s (%.4g s) in %.2f s\n", live->name,
            counted(stats->bodies, "body", "bodies").text,
            counted(times->steps, "step", "steps").text,
            times->steps * (double)live->description.settings.dt, times->total_ms / 1000);
    print_machine(out, live, times);
    if (times->total_ms > 0)
        print_times(out, times);
    fprintf(out, "  at end    step %" PRIu64 ", %u awake, %s\n", stats->steps, stats->awake,
            counted(stats->contacts, "contact", "contacts").text);
    fprintf(out, "  memory    %s at peak\n", size_of(stats->peak_memory_bytes).text);
    fprintf(out, "  hash      %s\n", hash_of(live).text);
}

json_t *summary_as_json(time_summary s)
{
    return json_pack("{sf sf sf sf}", "mean", s.mean, "p50", s.p50, "p99", s.p99, "max", s.max);
}

json_t *report_as_json(const live_scene *live, const timings *times)
{
    const scree_stats *stats = &times->last.stats;
    const timed_step *slowest = &times->slowest;
    json_t *mean_stages = json_object(), *slowest_stages = json_object();
    for (uint32_t i = 0; i < slowest->stage_count; i++) {
        const scree_stage *stage = &slowest->stages[i];
        json_object_set_new(mean_stages, stage->name, json_real(times->stage_ms[i] / times->steps));
        json_object_set_new(slowest_stages, stage->name, json_real(stage->ms));
    }
    /* clang-format off */
    return json_pack("{si si si sI si si ss ss si si si so so sf s{sI sf so si si si sI si} sf si sI ss}",
        "bodies", (int)stats->bodies,
        "shapes", (int)stats->shapes,
        "steps", (int)times->steps,
        "last_step", (json_int_t)stats->steps,
        "threads", (int)threads_of(live),
        "workers", (int)stats->workers,
        "isa", scree_isa_name(stats->isa),
        "broadphase", scree_strategy_name(stats->broadphase),
        "pairs", (int)stats->pairs,
        "contacts", (int)stats->contacts,
        "awake", (int)stats->awake,
        "ms_per_step", summary_as_json(timings_summary(times)),
        "stages_ms", mean_stages,
        "serial_ms", times->steps ? times->serial_ms / times->steps : 0,
        "slowest",
            "step", (json_int_t)slowest->stats.steps,
            "ms", slowest->stats.step_ms,
            "stages_ms", slowest_stages,
            "pairs", (int)slowest->stats.pairs,
            "contacts", (int)slowest->stats.contacts,
            "awake", (int)slowest->stats.awake,
            "allocated_bytes", (json_int_t)slowest->allocated_bytes,
            "preemptions", (int)slowest->preemptions,
        "budget_ms", times->budget_ms,
        "over_budget", (int)times->over_budget,
        "memory_bytes", (json_int_t)stats->peak_memory_bytes,
        "hash", hash_of(live).text);
    /* clang-format on */
}
