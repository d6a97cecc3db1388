#define _GNU_SOURCE /* NOLINT: for sched_getaffinity */

#include "cli/commands.h"
#include "cli/picture.h"
#include "cli/report.h"
#include "cli/states.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { MAX_THREADS = 256 };
enum { STATE, TRACE, PICTURE, OUTPUT_COUNT };

typedef struct run {
    live_scene live;
    timings times;
    output outputs[OUTPUT_COUNT];
    bool json;
} run;

static volatile sig_atomic_t interrupted;

static void note_interrupt(int number)
{
    (void)number;
    interrupted = 1;
}

/* The run then ends after the step in hand, and leaves no temporary file. */
static void catch_interrupts(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction catching = {.sa_handler = note_interrupt};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        struct sigaction before;
        sigaction(signals[i], &catching, &before);
        if (signals[i] == SIGHUP && before.sa_handler == SIG_IGN) /* under nohup */
            sigaction(SIGHUP, &before, NULL);
    }
}

static uint32_t usable_cores(void)
{
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        count = CPU_COUNT(&allowed);
#endif
    return count < 1 ? 1 : count > MAX_THREADS ? MAX_THREADS : (uint32_t)count;
}

/* A library built without OpenMP refuses a second thread. */
static bool has_threads(void)
{
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.threads = 2;
    scree_world *world = NULL;
    scree_status status = scree_world_create(&def, &world, NULL);
    scree_world_destroy(world);
    return status != SCREE_UNSUPPORTED;
}

/* Leaves the cursor at the start of the line, and redraws it ten times a second. */
static void show_progress(const run *r, long *last_tick)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    long tick = now.tv_sec * 10 + now.tv_nsec / 100000000;
    if (tick == *last_tick)
        return;
    *last_tick = tick;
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
    while (result == DONE && !interrupted && r->times.steps < r->live.description.settings.steps) {
        result = take_step(r);
        if (watched && result == DONE)
            show_progress(r, &last_tick);
    }
    if (watched)
        fputs("\r\033[K", stderr);
    return result;
}

static outcome write_final_state(run *r)
{
    outcome result = DONE;
    if (r->outputs[STATE].stream) {
        fputs(STATE_COLUMNS "\n", r->outputs[STATE].stream);
        result = states_write(&r->live, "", &r->outputs[STATE]);
    }
    if (r->outputs[PICTURE].stream && result == DONE)
        result = picture_write(&r->live, &r->outputs[PICTURE]);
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
    for (int i = 0; i < OUTPUT_COUNT; i++)
        if (r->outputs[i].stream == stdout)
            report_stream = stderr;
    if (result == DONE && r->json && report_stream != stdout)
        result = COMPLAIN(BAD_INPUT, "--json needs standard output to itself");

    if (result == DONE)
        result = take_steps(r);
    uint32_t planned = r->live.description.settings.steps;
    if (result == DONE && r->times.steps < planned) {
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
    optional_number threads = {.value = usable_cores()};
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    const command_option options[] = {
        SOURCE_OPTIONS(&source),
        {"threads", "how many threads (default: the usable cores)", .number = &threads, .min = 1,
         .max = MAX_THREADS},
        {"broadphase", "how pairs are found: ", .choice = &def.broadphase,
         .choice_name = scree_strategy_name},
        {"isa", "the kernels' instruction set: ", .choice = &def.isa,
         .choice_name = scree_isa_name},
        {"json", "report as one JSON object", .flag = &r.json},
        {"state", "write each body's final state as CSV", .path = &r.outputs[STATE].path},
        {"trace", "write each body's state after every step as CSV",
         .path = &r.outputs[TRACE].path},
        {"png", "draw the final state", .path = &r.outputs[PICTURE].path},
        {0},
    };
    outcome result;
    if (!options_parse(self, options, argc, argv, &source.name, &result))
        return result;
    def.threads = threads.given || has_threads() ? (uint32_t)threads.value : 1;
    result = live_scene_open(&r.live, &source, &def);
    if (result != DONE)
        return result;

    r.times.step_ms = calloc((size_t)r.live.description.settings.steps + 1, sizeof(float));
    result = r.times.step_ms ? simulate(&r, scene_builtin_named(source.name) ? NULL : source.name)
                             : COMPLAIN(FAILED, "out of memory");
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
