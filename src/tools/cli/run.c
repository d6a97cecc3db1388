#include "cli/advice.h"
#include "cli/commands.h"
#include "cli/digests.h"
#include "cli/machine.h"
#include "cli/records.h"
#include "cli/report.h"
#include "cli/resume.h"
#include "cli/stepping.h"
#include "cli/style_options.h"

#include <string.h>
#include <unistd.h>

typedef struct run {
    scene_source source;
    const char *resume;
    double budget_ms;
    bool json;
    records records;
    live_scene live;
    timings times;
} run;

static outcome record_step(void *context, const timings *times, bool *go_on)
{
    *go_on = true;
    return records_add(context, &times->last);
}

static bool writes_to_terminal(const output *out)
{
    return out->stream && isatty(fileno(out->stream));
}

static outcome print_report(const run *r, FILE *stream)
{
    if (r->json)
        return print_json(stream, report_as_json(&r->live, &r->times), true, TIME_DIGITS);
    report_text(stream, &r->live, &r->times);
    return DONE;
}

/* Says how far a run got that was interrupted or failed, and how to finish it. */
static void report_early_end(const run *r)
{
    uint32_t done = r->times.steps, planned = r->live.description.settings.steps;
    const char *kept = was_interrupted() ? "" : ", and kept only the snapshot";
    if (r->records.has_saved)
        print_message("%s after %u of %u steps%s; to go on, use --resume %s --steps %u",
                      was_interrupted() ? "interrupted" : "failed", done, planned, kept,
                      r->records.outputs[SNAPSHOT].path, planned - done);
    else
        print_message("interrupted after %u of %u steps", done, planned);
}

static outcome simulate(run *r)
{
    const output *outputs = r->records.outputs;
    FILE *report = stdout;
    outcome result = records_open(&r->records, &r->live, scene_source_path(&r->source), r->resume);
    if (result == DONE)
        result = outputs_place_report(outputs, RECORD_COUNT, r->json, &report);
    if (result == DONE)
        result = records_begin(&r->records, &r->times.last);
    const stepping how = {writes_to_terminal(&outputs[TRACE]) ||
                              writes_to_terminal(&outputs[SERIES]),
                          record_step, &r->records};
    if (result == DONE)
        result = take_steps(&r->live, &r->times, &how);
    result = records_finish(&r->records, result);
    bool interrupted = r->records.has_begun && was_interrupted();
    outcome printed = result == DONE || interrupted ? print_report(r, report) : DONE;
    if (interrupted || (result != DONE && r->records.has_saved))
        report_early_end(r);
    return first_failure(result, printed);
}

static outcome run_open_scene(run *r)
{
    advise_on_scale(&r->live);
    outcome result =
        r->resume || r->records.outputs[SNAPSHOT].path ? digests_attach(&r->live) : DONE;
    if (result == DONE && r->resume)
        result = live_scene_resume(&r->live, r->resume);
    if (result != DONE)
        return result;
    result = timings_init(&r->times, r->live.instance.world, r->budget_ms)
                 ? simulate(r)
                 : COMPLAIN(FAILED, "out of memory");
    timings_free(&r->times);
    return result;
}

static outcome run_scene(const command *self, int argc, char **argv)
{
    run r = {.budget_ms = USUAL_BUDGET_MS,
             .records = {.every = {.value = 1}, .style = style_default()}};
    machine_choices machine = {0};
    output *outputs = r.records.outputs;
    const command_option options[] = {
        SOURCE_OPTIONS(&r.source),
        MACHINE_OPTIONS(&machine),
        BUDGET_OPTION(&r.budget_ms),
        {"json", "report as one JSON object", .flag = &r.json},
        {"state", "write each body's final state as CSV", .path = &outputs[STATE].path},
        {"contacts", "write the final contact points and forces as CSV",
         .path = &outputs[CONTACTS].path},
        {"trace", "write each body's state after every step: CSV, or NumPy for .npy",
         .path = &outputs[TRACE].path},
        {"series", "write each step's energy, counts and times as CSV",
         .path = &outputs[SERIES].path},
        {"chart", "chart that series: PNG, or SVG for .svg", .path = &outputs[CHART].path},
        {"video", "film the run with ffmpeg: .mp4, .webm, .gif and others",
         .path = &outputs[VIDEO].path},
        {"every", "give those four only every Nth step", .number = &r.records.every, .min = 1,
         .max = SCENE_MAX_STEPS},
        {"png", "draw the final state", .path = &outputs[PICTURE].path},
        STYLE_OPTIONS(&r.records.style),
        {"save", "write a snapshot after the last step, or at an interrupt",
         .path = &outputs[SNAPSHOT].path},
        {"checkpoint", "rewrite that snapshot every N steps", .number = &r.records.checkpoint,
         .min = 1, .max = SCENE_MAX_STEPS},
        {"resume", "restore a snapshot of this scene before the first step", .path = &r.resume},
        {0},
    };
    outcome result;
    if (!options_parse(self, options, argc, argv, &r.source.name, &result))
        return result;
    if (r.resume && strcmp(r.resume, "-") == 0 && strcmp(r.source.name, "-") == 0)
        return COMPLAIN(BAD_INPUT, "the scene and --resume cannot both be standard input");
    const scree_world_def def = machine_def(&machine);
    result = live_scene_open(&r.live, &r.source, &def);
    if (result != DONE)
        return result;
    result = run_open_scene(&r);
    live_scene_close(&r.live);
    return result;
}

const command run_command = {
    .name = "run",
    .operand = "SCENE",
    .summary = "Step a scene and report the time of each stage",
    .details = SOURCE_DETAILS "A FILE of - is standard output, or standard input for --resume.\n",
    .run = run_scene,
};
