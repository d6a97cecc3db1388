#include "report.h"

#include "support.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>

static const struct column {
    const char *key, *title, *unit;
    int decimals;
} columns[FIGURE_COUNT] = {
    [MEAN_MS] = {"mean_ms", "mean", "ms", 3},
    [P50_MS] = {"p50_ms", "p50", "ms", 3},
    [P99_MS] = {"p99_ms", "p99", "ms", 3},
    [RATIO] = {"ratio", "ratio", "", 2},
    [HEAP_MB] = {"heap_mb", "heap", "MB", 1},
    [MEAN_OVERLAP_MM] = {"mean_overlap_mm", "overlap", "mm", 3},
    [P99_OVERLAP_MM] = {"p99_overlap_mm", "p99", "mm", 3},
    [JOINT_SEPARATION_MM] = {"joint_separation_mm", "joints", "mm", 3},
    [MEAN_SPEED] = {"mean_speed", "speed", "m/s", 5},
    [CENTER_HEIGHT] = {"center_height", "height", "m", 3},
};

typedef struct summary {
    double geometric_mean, least;
    uint32_t scenes; /* that it ran */
} summary;

static summary summarise(const options *o, const comparison *results, uint32_t entrant)
{
    double logs = 0;
    double least = HUGE_VAL;
    uint32_t count = 0;
    for (uint32_t i = 0; i < o->scene_count; i++) {
        if (isnan(results[i].figures[entrant][RATIO]))
            continue;
        count++;
        logs += log(results[i].figures[entrant][RATIO]);
        least = fmin(least, results[i].figures[entrant][RATIO]);
    }
    return (summary){count ? exp(logs / count) : 0, least, count};
}

void report_heading(const options *o)
{
    printf("threads %u, isa %s, runs %u (medians)\n\n%10s", o->world.threads,
           scree_isa_name(o->world.isa), o->runs, "");
    for (int f = 0; f < FIGURE_COUNT; f++)
        printf(" %8s", columns[f].title);
    printf("\n%10s", "");
    for (int f = 0; f < FIGURE_COUNT; f++)
        printf(" %8s", columns[f].unit);
    putchar('\n');
}

void report_scene(const options *o, const comparison *result)
{
    printf("%s: %u bodies, %u steps\n", result->scene, result->bodies, result->steps);
    for (uint32_t e = 0; e < o->entrants.count; e++) {
        printf("  %-8s", o->entrants.engines[e]->name);
        if (isnan(result->figures[e][MEAN_MS])) {
            puts(" has no match for this scene's joints");
            continue;
        }
        for (int f = 0; f < FIGURE_COUNT; f++)
            printf(" %8.*f", columns[f].decimals, result->figures[e][f]);
        putchar('\n');
    }
    fflush(stdout);
}

void report_summary(const options *o, const comparison *results)
{
    for (uint32_t e = 1; e < o->entrants.count; e++) {
        summary ratios = summarise(o, results, e);
        if (ratios.scenes)
            printf("%s%s takes %.2f times as long as %s (geometric mean), and at least %.2f\n",
                   e == 1 ? "\n" : "", o->entrants.engines[e]->name, ratios.geometric_mean,
                   o->entrants.engines[0]->name, ratios.least);
    }
}

static json_t *scene_json(const options *o, const comparison *result)
{
    json_t *engines = json_object();
    for (uint32_t e = 0; e < o->entrants.count; e++) {
        json_t *figures = json_object();
        for (int f = 0; f < FIGURE_COUNT; f++) {
            double value = result->figures[e][f];
            json_object_set_new(figures, columns[f].key,
                                isfinite(value) ? json_real(value) : json_null());
        }
        json_object_set_new(engines, o->entrants.engines[e]->name, figures);
    }
    return json_pack("{ss si si so}", "scene", result->scene, "bodies", (int)result->bodies,
                     "steps", (int)result->steps, "engines", engines);
}

void report_json(const options *o, const comparison *results)
{
    json_t *scenes = json_array();
    for (uint32_t i = 0; i < o->scene_count; i++)
        if (json_array_append_new(scenes, scene_json(o, &results[i])) != 0)
            die(EXIT_FAILURE, "%s: cannot write this name as JSON", results[i].scene);
    json_t *ratios = json_object();
    for (uint32_t e = 1; e < o->entrants.count; e++) {
        summary s = summarise(o, results, e);
        if (s.scenes)
            json_object_set_new(
                ratios, o->entrants.engines[e]->name,
                json_pack("{sf sf}", "geometric_mean", s.geometric_mean, "least", s.least));
    }
    json_t *report = json_pack("{si ss si so so}", "threads", (int)o->world.threads, "isa",
                               scree_isa_name(o->world.isa), "runs", (int)o->runs, "scenes", scenes,
                               "ratios", ratios);
    json_dumpf(report, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
    putchar('\n');
    json_decref(report);
}
