/* scree beside its peers, scene by scene. */
#include "compare.h"
#include "figures.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>

enum { SCREE, BOX2D, AVX2, BASELINE, CHIPMUNK = 1 };
enum { ONE_THREAD, TWO_THREADS, ON_AVX2, ON_BASELINE, OVER_CHIPMUNK, RATIOS };

static comparison compare_runs(const char *scene, uint32_t bodies, uint32_t threads, lineup engines,
                               uint32_t runs)
{
    model m = model_named(scene, bodies, 0, threads);
    comparison result = compare(scene, &m, &engines, runs);
    model_free(&m);
    return result;
}

static lineup scree_and(const char *peer)
{
    return (lineup){{&scree_engine, engine_named(peer)}, 2};
}

static void print_ratios(FILE *out, const double ratio[RATIOS], const char *emphasis)
{
    for (int i = 0; i < RATIOS; i++)
        fprintf(out, isnan(ratio[i]) ? " |" : " %s%.1f%s |", emphasis, ratio[i], emphasis);
    fputc('\n', out);
}

static void print_quality(const char *name, const comparison *results, uint32_t count)
{
    static const struct {
        figure figure;
        int decimals;
    } columns[] = {{MEAN_OVERLAP_MM, 2},
                   {P99_OVERLAP_MM, 1},
                   {MEAN_SPEED, 4},
                   {CENTER_HEIGHT, 2},
                   {HEAP_MB, 1}};
    FILE *out = table_begin();
    fputs(
        "| Scene | Mean overlap, mm | 99th percentile | Mean speed, m/s | Height, m | Heap, MB |\n"
        "|---|--:|--:|--:|--:|--:|\n",
        out);
    for (const comparison *r = results; r < results + count; r++) {
        fprintf(out, "| %s |", r->scene);
        for (size_t i = 0; i < sizeof columns / sizeof *columns; i++)
            fprintf(out, " %.*f / %.*f |", columns[i].decimals,
                    r->figures[SCREE][columns[i].figure], columns[i].decimals,
                    r->figures[BOX2D][columns[i].figure]);
        fputc('\n', out);
    }
    table_end(PAGE, name);
}

/* Chipmunk is so slow that it runs once. */
static comparison compare_all(const char *scene, double ratio[RATIOS])
{
    lineup all = scree_and("box2d");
    all.engines[all.count++] = &avx2_engine;
    all.engines[all.count++] = &baseline_engine;
    comparison one = compare_runs(scene, 0, 1, all, RUNS);
    ratio[ONE_THREAD] = one.figures[BOX2D][RATIO];
    ratio[ON_AVX2] = one.figures[BOX2D][RATIO] / one.figures[AVX2][RATIO];
    ratio[ON_BASELINE] = one.figures[BOX2D][RATIO] / one.figures[BASELINE][RATIO];
    ratio[TWO_THREADS] = compare_runs(scene, 0, 2, scree_and("box2d"), RUNS).figures[BOX2D][RATIO];
    ratio[OVER_CHIPMUNK] =
        compare_runs(scene, 0, 1, scree_and("chipmunk"), 1).figures[CHIPMUNK][RATIO];
    return one;
}

static chart compare_scenes(const char *name, const char *quality_name, uint32_t first,
                            uint32_t count)
{
    chart c = {.unit = "ms", .count = 3, .row_count = count};
    c.series[0] = (chart_series){.name = "scree", .style = 0};
    c.series[1] = (chart_series){.name = "Box2D 3 (AVX2)", .style = 1};
    c.series[2] = (chart_series){.name = "Chipmunk", .style = 4};
    comparison results[CHART_MAX_POINTS];
    double means[RATIOS] = {1, 1, 1, 1, 1};
    FILE *out = table_begin();
    fputs("| Scene | Bodies | scree, ms | Box2D, ms | Ratio | 2 threads | AVX2 | Baseline | "
          "Chipmunk |\n"
          "|---|--:|--:|--:|--:|--:|--:|--:|--:|\n",
          out);
    for (uint32_t i = 0; i < count; i++) {
        double ratio[RATIOS];
        c.rows[i] = scene_builtin_at(first + i)->name;
        results[i] = compare_all(c.rows[i], ratio);
        c.series[0].y[i] = results[i].figures[SCREE][MEAN_MS];
        c.series[1].y[i] = results[i].figures[BOX2D][MEAN_MS];
        c.series[2].y[i] = c.series[0].y[i] * ratio[OVER_CHIPMUNK];
        fprintf(out, "| %s | %u | %.2f | %.1f |", c.rows[i], results[i].bodies, c.series[0].y[i],
                c.series[1].y[i]);
        print_ratios(out, ratio, "");
        for (int k = 0; k < RATIOS; k++)
            means[k] *= pow(ratio[k], 1.0 / count);
    }
    fputs("| geometric mean | | | |", out);
    print_ratios(out, means, "**");
    table_end(PAGE, name);
    print_quality(quality_name, results, count);
    return c;
}

void figure_suite(void)
{
    chart c = compare_scenes("suite", "suite quality", 0, SCENE_SUITE_SIZE);
    c.title = "Time of one step";
    c.subtitle =
        "One thread, 5,000 to 22,000 bodies. Shorter is better; each scene has its own scale.";
    picture_save("suite", &c, chart_write_rows);
}

void figure_machines(void)
{
    compare_scenes("machines", "machines quality", SCENE_SUITE_SIZE, SCENE_MACHINES);
}

/* Sleep is off, since otherwise the time would show only which engine sleeps first. */
static comparison print_level(FILE *out, const char *label, const char *scene, const char *peer)
{
    lineup engines = scree_and(peer);
    model m = model_named(scene, 0, 0, 1);
    m.scene.settings.sleep = false;
    comparison r = compare(label, &m, &engines, RUNS);
    model_free(&m);
    fprintf(out, "| %s | %u | %.2f | %.1f | %.1f |\n", label, r.bodies, r.figures[SCREE][MEAN_MS],
            r.figures[BOX2D][MEAN_MS], r.figures[BOX2D][RATIO]);
    return r;
}

void figure_levels(void)
{
    static const char *const others[] = {"hopper", "terrain", "concave", "bullets", "ragdolls"};
    enum { OTHERS = sizeof others / sizeof *others };
    comparison results[2 + OTHERS];
    FILE *out = table_begin();
    fputs("| Scene | Bodies | scree, ms | Box2D, ms | Ratio |\n|---|--:|--:|--:|--:|\n", out);
    results[0] = print_level(out, "level", "level", "box2d");
    results[1] = print_level(out, "level, traced", "level", "traced");
    double product = fmin(results[0].figures[BOX2D][RATIO], results[1].figures[BOX2D][RATIO]);
    for (uint32_t i = 0; i < OTHERS; i++) {
        results[2 + i] = print_level(out, others[i], others[i], "box2d");
        product *= results[2 + i].figures[BOX2D][RATIO];
    }
    fprintf(out, "| geometric mean | | | | **%.1f** |\n", pow(product, 1.0 / (1 + OTHERS)));
    table_end(PAGE, "levels");
    print_quality("levels quality", results, 2 + OTHERS);
}

void figure_small(void)
{
    FILE *out = table_begin();
    fputs("| Threads | Least ratio | Geometric mean |\n|--:|--:|--:|\n", out);
    for (uint32_t threads = 1; threads <= 8; threads *= 2) {
        double least = HUGE_VAL, mean = 1;
        for (size_t i = 0; i < SCENE_SUITE_SIZE; i++) {
            double ratio =
                compare_runs(scene_builtin_at(i)->name, 100, threads, scree_and("box2d"), RUNS)
                    .figures[BOX2D][RATIO];
            least = fmin(least, ratio);
            mean *= pow(ratio, 1.0 / SCENE_SUITE_SIZE);
        }
        fprintf(out, "| %u | %.1f | %.1f |\n", threads, least, mean);
    }
    table_end(PAGE, "small");
}
