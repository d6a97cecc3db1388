#include "cli/advice.h"
#include "cli/commands.h"
#include "cli/host.h"
#include "cli/report.h"
#include "cli/snapshots.h"
#include "cli/states.h"
#include "draw/picture.h"

#include <stdlib.h>
#include <unistd.h>

enum { STATE, TRACE, PICTURE, SNAPSHOT, OUTPUT_COUNT };

typedef struct run {
    live_scene live;
    timings times;
    output outputs[OUTPUT_COUNT];
    bool json;
} run;

/* Leaves the cursor at the start of the line. */
static void show_progress(const run *r)
{
    fprintf(stderr, "\033[Kstep %u of %u, %.2f ms each\r", r->times.steps,
            r->live.description.settings.steps, r->times.total_ms / r->times.steps);
}

static outcome take_step(run *r)
{
    scree_world *world = r->live.instance.world;
    scree_error error;
    if (scree_world_step(world, r->live.description.settings.dt, &error) != SCREE_OK) {
        char subject[PATH_MAX];
        (void)snprintf(subject, sizeof subject, "%s: step %u", r->live.name, r->times.steps + 1);
        return complain_of(subject, &error);
    }
    timings_add(&r->times, world);
    if (!r->outputs[TRACE].stream)
        return DONE;
    char prefix[16];
    (void)snprintf(prefix, sizeof prefix, "%u,", r->times.steps);
    return states_write(&r->live, prefix, &r->outputs[TRACE]);
}

static outcome take_steps(run *r)
{
    FILE *trace = r->outputs[TRACE].stream;
    if (trace)
        fputs("step," STATE_COLUMNS "\n", trace);
    bool watched = isatty(STDERR_FILENO) && !(trace && isatty(fileno(trace)));
    long last_tick = 0;
    outcome result = DONE;
    while (result == DONE && !was_interrupted() &&
           r->times.steps < r->live.description.settings.steps) {
        result = take_step(r);
        if (watched && result == DONE && time_to_redraw(&last_tick))
            show_progress(r);
    }
    if (watched)
        fputs("\r\033[K", stderr);
    return result;
}

static outcome write_picture(const live_scene *live, const output *out)
{
    world_style style = style_default();
    style_set_scene(&style, &live->description, &live->instance);
    scree_error error;
    return output_check_drawing(out,
                                picture_write(live->instance.world, style, out->stream, &error));
}

static outcome write_final_state(run *r)
{
    outcome result = DONE;
    if (r->outputs[STATE].stream) {
        fputs(STATE_COLUMNS "\n", r->outputs[STATE].stream);
        result = states_write(&r->live, "", &r->outputs[STATE]);
    }
    if (r->outputs[PICTURE].stream && result == DONE)
        result = write_picture(&r->live, &r->outputs[PICTURE]);
    if (r->outputs[SNAPSHOT].stream && result == DONE)
        result = snapshot_write(&r->live, &r->outputs[SNAPSHOT]);
    return result;
}

static outcome print_report(run *r, FILE *stream)
{
    if (r->json)
        return report_json(stream, &r->live, &r->times);
    report_text(stream, &r->live, &r->times);
    return DONE;
}

static outcome simulate(run *r, const char *input)
{
    catch_interrupts();
    outcome result = outputs_open(r->outputs, OUTPUT_COUNT, input);
    FILE *report_stream = stdout;
    if (result == DONE)
        result = outputs_place_report(r->outputs, OUTPUT_COUNT, r->json, &report_stream);
    if (result == DONE)
        result = take_steps(r);
    uint32_t planned = r->live.description.settings.steps;
    /* An interrupt may also have failed a write, as it ends the readers of a pipeline too. */
    if (was_interrupted() && r->times.steps < planned) {
        (void)outputs_finish(r->outputs, OUTPUT_COUNT, FAILED);
        (void)print_report(r, report_stream);
        return COMPLAIN(FAILED, "interrupted after %u of %u steps; no file was written",
                        r->times.steps, planned);
    }
    if (result == DONE)
        result = write_final_state(r);
    result = outputs_finish(r->outputs, OUTPUT_COUNT, result);
    return result == DONE ? print_report(r, report_stream) : result;
}

static outcome run_scene(const command *self, int argc, char **argv)
{
    run r = {0};
    scene_source source = {0};
    const char *resume = NULL;
    optional_number threads = {0};
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    optional_number max_pairs = {.value = def.max_pairs};
    const command_option options[] = {
        SOURCE_OPTIONS(&source),
        WORLD_OPTIONS(&def, &threads, &max_pairs),
        {"json", "report as one JSON object", .flag = &r.json},
        {"state", "write each body's final state as CSV", .path = &r.outputs[STATE].path},
        {"trace", "write each body's state after every step as CSV",
         .path = &r.outputs[TRACE].path},
        {"png", "draw the final state", .path = &r.outputs[PICTURE].path},
        {"save", "write a snapshot after the last step", .path = &r.outputs[SNAPSHOT].path},
        {"resume", "restore a snapshot of this scene before the first step", .path = &resume},
        {0},
    };
    outcome result;
    if (!options_parse(self, options, argc, argv, &source.name, &result))
        return result;
    def.threads = threads_to_use(threads);
    def.max_pairs = max_pairs.value;
    result = live_scene_open(&r.live, &source, &def);
    if (result != DONE)
        return result;
    advise_on_scale(&r.live);

    r.times.step_ms = calloc((size_t)r.live.description.settings.steps + 1, sizeof(float));
    if (!r.times.step_ms)
        result = COMPLAIN(FAILED, "out of memory");
    if (result == DONE && resume)
        result = snapshot_resume(&r.live, resume);
    if (result == DONE)
        result = simulate(&r, scene_builtin_named(source.name) ? NULL : source.name);
    free(r.times.step_ms);
    live_scene_close(&r.live);
    return result;
}

const command run_command = {
    .name = "run",
    .operand = "SCENE",
    .summary = "Step a scene and report the time of each stage",
    .details = SOURCE_DETAILS "A FILE of - is standard output.\n",
    .run = run_scene,
};
