/* What scree says of its own steps: by stage, by size of scene, and at their worst. */
#include "compare.h"
#include "figures.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_STAGES = 16 };

/* Times are means over the steps. */
typedef struct profile {
    double step_ms, serial_ms;
    double bytes_per_body;
    double spike; /* the 99th percentile of a step over the median of those around it */
    scree_stage stages[MOST_STAGES];
    uint32_t stage_count;
} profile;

static void add_step(profile *p, const scree_world *world, double weight, double *ms)
{
    scree_stats stats;
    scree_stage stages[MOST_STAGES];
    scree_world_get_stats(world, &stats, sizeof stats);
    p->stage_count = scree_world_get_stages(world, stages, sizeof *stages, MOST_STAGES);
    for (uint32_t i = 0; i < p->stage_count; i++)
        p->stages[i] = (scree_stage){stages[i].name, p->stages[i].ms + weight * stages[i].ms};
    p->step_ms += weight * stats.step_ms;
    p->serial_ms += weight * stats.serial_ms;
    p->bytes_per_body = (double)stats.peak_memory_bytes / stats.bodies;
    *ms = *ms > 0 ? fmin(*ms, stats.step_ms) : stats.step_ms;
}

static double spike_of(const double *ms, uint32_t steps)
{
    enum { AROUND = 30 };
    uint32_t count = steps - AROUND;
    double *ratios = allocate(count, sizeof *ratios);
    for (uint32_t first = 0; first < count; first++) {
        double around[AROUND];
        for (uint32_t i = 0; i < AROUND; i++)
            around[i] = ms[first + i + (i >= AROUND / 2)];
        ratios[first] = ms[first + AROUND / 2] / quantile(around, AROUND, 0.5);
    }
    double spike = quantile(ratios, count, 0.99);
    free(ratios);
    return spike;
}

/* A step does the same work in every run, so its least time is the one without the machine's own
 * spikes. */
static profile profile_of(const char *scene, uint32_t bodies, uint32_t threads, uint32_t runs)
{
    model m = model_named(scene, bodies, 0, threads);
    uint32_t steps = m.scene.settings.steps;
    double *least_ms = allocate(steps, sizeof *least_ms);
    profile p = {0};
    for (uint32_t run = 0; run < runs; run++) {
        scene_instance *instance = scree_engine.create(&m);
        for (uint32_t i = 0; i < steps; i++) {
            scree_engine.step(instance, &m.scene.settings);
            add_step(&p, instance->world, 1.0 / (runs * steps), &least_ms[i]);
        }
        scree_engine.destroy(instance);
    }
    p.spike = spike_of(least_ms, steps);
    free(least_ms);
    model_free(&m);
    return p;
}

void figure_stages(void)
{
    chart c = {.title = "Where a step's time goes",
               .subtitle = "One thread. Stages that never take 2% are left out.",
               .unit = "ms",
               .stacked = true,
               .row_count = SCENE_SUITE_SIZE + SCENE_MACHINES};
    profile all[SCENE_SUITE_SIZE + SCENE_MACHINES];
    for (uint32_t row = 0; row < c.row_count; row++) {
        c.rows[row] = scene_builtin_at(row)->name;
        all[row] = profile_of(c.rows[row], 0, 1, 1);
    }
    for (uint32_t stage = 0; stage < all[0].stage_count; stage++) {
        chart_series *series = &c.series[c.count];
        *series = (chart_series){.name = all[0].stages[stage].name, .style = c.count};
        bool matters = false;
        for (uint32_t row = 0; row < c.row_count; row++) {
            series->y[row] = all[row].stages[stage].ms;
            matters |= series->y[row] > 0.02 * all[row].step_ms;
        }
        c.count += matters;
    }
    picture_save("stages", &c, chart_write_rows);
}

void figure_large(void)
{
    FILE *out = table_begin();
    fputs("| Scene | Bodies | 1 thread, ms | Serial share | 2 threads | 8 threads | Peak bytes a "
          "body "
          "|\n|---|--:|--:|--:|--:|--:|--:|\n",
          out);
    profile one = profile_of("rubble", 100000, 1, 1);
    fprintf(out, "| rubble | 100000 | %.1f | %.1f%% | %.1f | %.1f | %.0f |\n", one.step_ms,
            100 * one.serial_ms / one.step_ms, profile_of("rubble", 100000, 2, 1).step_ms,
            profile_of("rubble", 100000, 8, 1).step_ms, one.bytes_per_body);
    table_end(PAGE, "large");
}

void figure_spikes(void)
{
    enum { SPIKE_RUNS = 5 };
    FILE *out = table_begin();
    fputs("| Threads | `hopper` | `drum` |\n|--:|--:|--:|\n", out);
    for (uint32_t threads = 1; threads <= 2; threads++)
        fprintf(out, "| %u | %.2f | %.2f |\n", threads,
                profile_of("hopper", 0, threads, SPIKE_RUNS).spike,
                profile_of("drum", 0, threads, SPIKE_RUNS).spike);
    table_end(PAGE, "spikes");
}

enum { SIZES = 4, PEER_SIZES = 3 };

/* Every size runs once in each round, so that a slow spell of the machine falls on them all. */
static void compare_sizes(chart_series series[2], double growth[SIZES])
{
    double ms[2][SIZES][RUNS], ratio[SIZES][RUNS];
    for (uint32_t run = 0; run < RUNS; run++) {
        for (uint32_t size = 0, bodies = 1000; size < SIZES; size++, bodies *= 10) {
            lineup engines = {{&scree_engine, engine_named("box2d")}, size < PEER_SIZES ? 2 : 1};
            model m = model_named("pyramids", bodies, 40, 1);
            comparison result = compare("pyramids", &m, &engines, 1);
            model_free(&m);
            for (uint32_t e = 0; e < engines.count; e++) {
                series[e].x[size] = result.bodies;
                ms[e][size][run] = result.figures[e][MEAN_MS];
            }
            const double *x = series[0].x;
            ratio[size][run] =
                size ? 10 * (ms[0][size][run] / x[size]) / (ms[0][size - 1][run] / x[size - 1]) : 0;
        }
    }
    for (uint32_t e = 0; e < 2; e++)
        for (uint32_t size = 0; size < series[e].count; size++)
            series[e].y[size] = quantile(ms[e][size], RUNS, 0.5);
    for (uint32_t size = 0; size < SIZES; size++)
        growth[size] = quantile(ratio[size], RUNS, 0.5);
}

void figure_growth(void)
{
    chart c = {.title = "Time against body count",
               .subtitle = "The scene pyramids, on one thread",
               .x_label = "bodies",
               .y_label = "ms per step",
               .unit = "ms",
               .count = 2,
               .series = {{.name = "scree", .style = 0, .count = SIZES},
                          {.name = "Box2D 3", .style = 1, .count = PEER_SIZES}}};
    double growth[SIZES];
    compare_sizes(c.series, growth);
    FILE *out = table_begin();
    fputs("| Bodies | scree, ms | ns a body | Growth for ten times the bodies | Box2D, ms |\n"
          "|--:|--:|--:|--:|--:|\n",
          out);
    const chart_series *ours = &c.series[0];
    for (uint32_t size = 0; size < SIZES; size++) {
        fprintf(out, "| %.0f | %.2f | %.0f |", ours->x[size], ours->y[size],
                1e6 * ours->y[size] / ours->x[size]);
        fprintf(out, size ? " %.1f |" : " |", growth[size]);
        fprintf(out, size < PEER_SIZES ? " %.1f |\n" : " |\n", c.series[1].y[size]);
    }
    table_end(PAGE, "growth");
    picture_save("growth", &c, chart_write_lines);
}
