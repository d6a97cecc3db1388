#include "cli/advice.h"
#include "cli/commands.h"
#include "cli/machine.h"
#include "cli/stepping.h"
#include "cli/stress_report.h"

enum { SVG, PNG, OUTPUT_COUNT };
enum { FIRST_SIZE = 1000 };

typedef struct stress {
    scene_source source;
    scree_world_def def;
    bool json;
    output outputs[OUTPUT_COUNT];
    FILE *progress;
    stress_result result;
} stress;

/* A trial ends as soon as its 99th percentile is certain to miss. */
static outcome end_if_lost(void *context, const timings *times, bool *go_on)
{
    const stress_result *result = context;
    *go_on = times->over_budget <= steps_past_p99(result->steps);
    return DONE;
}

/* A size that passes one of the scene's limits, or the machine's memory, is one that does not hold.
 * Its message has said why. `live` is null if it could not even be opened. */
static void add_trial(stress *s, const live_scene *live)
{
    size_trial trial = {.size = (uint32_t)s->source.bodies.value};
    timings times = {0};
    if (live && timings_init(&times, live->instance.world, s->result.search.budget_ms) &&
        take_steps(live, &times, &(stepping){false, end_if_lost, &s->result}) == DONE) {
        trial.steps = times.steps;
        trial.ms = timings_summary(&times);
    }
    timings_free(&times);
    if (was_interrupted())
        return;
    size_search_add(&s->result.search, trial);
    stress_print_trial(s->progress, &s->result, &trial);
}

static void try_size(stress *s, uint32_t size)
{
    live_scene live;
    s->source.bodies.value = size;
    bool opened = live_scene_open(&live, &s->source, &s->def) == DONE;
    add_trial(s, opened ? &live : NULL);
    if (opened)
        live_scene_close(&live);
}

static outcome try_first_size(stress *s, const live_scene *live, FILE **report)
{
    if (!live->description.settings.steps)
        return COMPLAIN(BAD_INPUT, "%s has no steps to time", live->name);
    advise_on_scale(live);
    outcome result = outputs_open(s->outputs, OUTPUT_COUNT, scene_source_path(&s->source));
    if (result == DONE)
        result = outputs_place_report(s->outputs, OUTPUT_COUNT, s->json, report);
    if (result != DONE)
        return result;
    s->progress = s->json ? stderr : *report;
    stress_describe(&s->result, live);
    stress_print_heading(s->progress, &s->result);
    add_trial(s, live);
    return DONE;
}

static outcome search(stress *s)
{
    live_scene live;
    outcome result = live_scene_open(&live, &s->source, &s->def);
    if (result != DONE)
        return result;
    FILE *report = stdout;
    result = try_first_size(s, &live, &report);
    live_scene_close(&live);
    for (uint32_t size;
         result == DONE && !was_interrupted() && (size = size_search_next(&s->result.search));)
        try_size(s, size);

    s->result.is_complete = !was_interrupted();
    for (int kind = SVG; kind <= PNG && result == DONE; kind++)
        if (s->outputs[kind].stream)
            result = stress_draw(&s->result, &s->outputs[kind], kind == PNG);
    result = outputs_finish(s->outputs, OUTPUT_COUNT, result);
    if (result == DONE && s->json)
        return stress_print_json(report, &s->result);
    if (result == DONE)
        stress_print_answer(report, &s->result);
    return result;
}

static outcome stress_scene(const command *self, int argc, char **argv)
{
    stress s = {.result.search = {.budget_ms = USUAL_BUDGET_MS, .most = SCENE_MAX_BODIES}};
    machine_choices machine = {0};
    const command_option options[] = {
        BUDGET_OPTION(&s.result.search.budget_ms),
        SOURCE_OPTIONS(&s.source),
        MACHINE_OPTIONS(&machine),
        {"json", "report as one JSON object", .flag = &s.json},
        {"svg", "chart time against size", .path = &s.outputs[SVG].path},
        {"png", "the same chart as PNG", .path = &s.outputs[PNG].path},
        {0},
    };
    outcome result;
    if (!options_parse(self, options, argc, argv, &s.source.name, &result))
        return result;
    s.def = machine_def(&machine);
    if (!s.source.bodies.given)
        s.source.bodies = (optional_number){FIRST_SIZE, true};
    result = scene_source_keep(&s.source);
    if (result == DONE)
        result = search(&s);
    scene_source_free(&s.source);
    return result;
}

const command stress_command = {
    .name = "stress",
    .operand = "SCENE",
    .summary = "Find how many bodies fit in a frame",
    .details = "It runs the scene at several sizes, and finds the largest --bodies whose "
               "99th-percentile step\n"
               "is within the budget. --bodies is the first size to try, 1000 by default.\n"
               "SCENE is a built-in name (see 'scree scenes'), a scene file that has a fill, or - "
               "for standard input.\n"
               "A FILE of - is standard output.\n",
    .run = stress_scene,
};
