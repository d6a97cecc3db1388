#include "cli/box_source.h"
#include "cli/commands.h"
#include "cli/host.h"
#include "cli/ranking.h"

#include <stdlib.h>
#include <unistd.h>

enum { PAIRS, SVG, PNG, OUTPUT_COUNT };

/* Past this many tests of one box against another, brute force could take minutes. The limit is a
 * count and not a time, so that the same input always gives the same table. */
static const double max_brute_tests = 5e10;

_Static_assert(MAX_CANDIDATES >= SCREE_STRATEGY_BRUTE + 1 + 2 * MAX_LIST,
               "every listed value can be a candidate");

typedef struct comparison {
    box_source source;
    benchmark_def benchmark;
    uint32_t only;
    number_list capacities;
    length_list cell_sizes;
    bool json;
    output outputs[OUTPUT_COUNT];
    rankings rankings;
    bool watched; /* standard error is a terminal */
    long last_tick;
} comparison;

static bool proceed(void *context, uint64_t done, uint64_t total)
{
    comparison *c = context;
    if (c->watched && time_to_redraw(&c->last_tick))
        fprintf(stderr, "\033[K%.0f%% done\r", 100 * (double)done / (double)total);
    return !was_interrupted();
}

static void write_pair(void *context, scree_pair pair)
{
    const comparison *c = context;
    fprintf(c->outputs[PAIRS].stream, "%u,%u\n", pair.a, pair.b);
}

static void add_candidates(comparison *c, scree_strategy strategy)
{
    benchmark_def *def = &c->benchmark;
    bool is_tree = strategy == SCREE_STRATEGY_QUADTREE, is_grid = strategy == SCREE_STRATEGY_GRID;
    uint32_t values = is_tree ? c->capacities.count : is_grid ? c->cell_sizes.count : 1;
    for (uint32_t i = 0; i < values; i++)
        def->candidates[def->count++] =
            (candidate){strategy, is_tree ? (uint32_t)c->capacities.values[i] : 0,
                        is_grid ? c->cell_sizes.values[i] : 0};
}

/* Returns whether brute was left out. */
static bool choose_candidates(comparison *c, const workload *work)
{
    const uint32_t brute = 1U << SCREE_STRATEGY_BRUTE;
    uint32_t boxes = work->boxes ? work->boxes->most_boxes : work->scene.pieces;
    uint32_t searches = (work->boxes ? benchmark_rounds : scene_benchmark_steps)(work->frames);
    bool slow = (double)boxes * boxes / 2 * searches > max_brute_tests;
    if (slow && c->only & brute)
        print_message("brute could take minutes on %u boxes; running it as asked", boxes);
    uint32_t chosen = c->only ? c->only : slow ? ~brute : UINT32_MAX;
    c->benchmark.count = 0;
    for (scree_strategy s = 0; scree_strategy_name(s); s++)
        if (chosen >> s & 1)
            add_candidates(c, s);
    return slow && !c->only;
}

static outcome rank(comparison *c, const workload *work)
{
    ranking *next = &c->rankings.at[c->rankings.count++];
    c->rankings.of_scene = !work->boxes;
    c->benchmark.frames = work->frames;
    next->brute_left_out = choose_candidates(c, work);
    if (c->outputs[PAIRS].stream && c->rankings.count >= c->source.counts.count)
        c->benchmark.take_pair = write_pair;

    scree_error error;
    scree_status status =
        work->boxes ? benchmark_run(&c->benchmark, work->boxes, &next->benchmark, &error)
                    : scene_benchmark_run(&c->benchmark, &work->scene, &next->benchmark, &error);
    if (c->watched)
        fputs("\r\033[K", stderr);
    if (was_interrupted())
        return COMPLAIN(FAILED, "interrupted; no file was written");
    if (status == BENCHMARK_DISAGREEMENT)
        return COMPLAIN(FAILED, "%s: %s", c->rankings.input, error.message);
    return status == SCREE_OK ? DONE : complain_of(c->rankings.input, &error);
}

static outcome open_next(comparison *c, workload *work)
{
    return workload_open(work, &c->source, (uint32_t)c->source.counts.values[c->rankings.count],
                         &c->benchmark.broadphase);
}

static outcome compare(comparison *c, workload *work)
{
    outcome result = outputs_open(c->outputs, OUTPUT_COUNT,
                                  box_source_is_builtin(&c->source) ? NULL : c->source.name);
    FILE *report = stdout;
    if (result == DONE)
        result = outputs_place_report(c->outputs, OUTPUT_COUNT, c->json, &report);
    if (result == DONE && c->outputs[PAIRS].stream)
        fputs("a,b\n", c->outputs[PAIRS].stream);

    while (result == DONE) {
        result = rank(c, work);
        if (result == DONE && !c->json)
            rankings_print(report, &c->rankings);
        if (result != DONE || c->rankings.count >= c->source.counts.count)
            break;
        workload_close(work);
        result = open_next(c, work);
    }

    for (int kind = SVG; kind <= PNG && result == DONE; kind++)
        if (c->outputs[kind].stream)
            result = rankings_draw(&c->rankings, &c->outputs[kind], kind == PNG);
    result = outputs_finish(c->outputs, OUTPUT_COUNT, result);
    return result == DONE && c->json ? rankings_print_json(report, &c->rankings) : result;
}

static outcome compare_broad_phases(const command *self, int argc, char **argv)
{
    comparison c = {.benchmark = {.proceed = proceed, .context = &c},
                    .watched = isatty(STDERR_FILENO)};
    scree_broadphase_def *def = &c.benchmark.broadphase;
    scree_broadphase_def_init(def, sizeof *def);
    optional_number threads = {0}, max_pairs = {.value = def->max_pairs};
    const command_option options[] = {
        {"count", "boxes in a distribution (default 10000), or bodies in a scene",
         .numbers = &c.source.counts, .min = 1, .max = LAB_MAX_BOXES},
        {"seed", "their random seed (default 1)", .number = &c.source.seed, .max = UINT64_MAX},
        {"frames", "how many frames (default: all, or 10 to 100 of a distribution)",
         .number = &c.source.frames, .min = 1, .max = BENCHMARK_MAX_FRAMES},
        {"only", "time only these of ", .choices = &c.only, .choice_name = scree_strategy_name},
        THREADS_OPTION(&threads),
        {"isa", "the kernels' instruction set: ", .choice = &def->isa,
         .choice_name = scree_isa_name},
        {"capacity", "boxes in a quadtree node before it splits; each is timed (default 8)",
         .numbers = &c.capacities, .min = 1, .max = 1024},
        {"cell-size", "sides of a grid cell; each is timed (default 0: chosen from the boxes)",
         .lengths = &c.cell_sizes},
        MAX_PAIRS_OPTION(&max_pairs, 50000000),
        {"json", "report as one JSON object", .flag = &c.json},
        {"pairs", "write the last frame's pairs as CSV", .path = &c.outputs[PAIRS].path},
        {"svg", "chart the times: against count, if there are several",
         .path = &c.outputs[SVG].path},
        {"png", "the same chart as PNG", .path = &c.outputs[PNG].path},
        {0},
    };
    outcome result;
    if (!options_parse(self, options, argc, argv, &c.source.name, &result))
        return result;
    c.rankings.input = input_title(c.source.name);
    c.rankings.threads = def->threads = threads_to_use(threads);
    def->max_pairs = max_pairs.value;
    if (!c.capacities.count)
        c.capacities = (number_list){{def->quadtree_capacity}, 1};
    if (!c.cell_sizes.count)
        c.cell_sizes = (length_list){{def->grid_cell_size}, 1};

    /* Before interrupts are caught, so that one still ends a wait for standard input. */
    workload work = {0};
    result = box_source_read(&c.source);
    if (result == DONE)
        result = open_next(&c, &work);
    if (result == DONE)
        result = compare(&c, &work);
    workload_close(&work);
    free(c.source.text);
    return result;
}

const command broadphase_command = {
    .name = "broadphase",
    .operand = "INPUT",
    .summary = "Time every broad phase on the same boxes or scene",
    .details = "INPUT is one of:\n"
               "  a box file       CSV with the columns min_x, min_y, max_x, max_y, and frame if "
               "they move\n"
               "  a distribution   uniform, clustered, falling, sizes, column or static\n"
               "  a scene          a built-in name (see 'scree scenes') or a scene file\n"
               "  -                either kind of file, on standard input\n"
               "A FILE of - is standard output.\n"
               "Try: scree broadphase clustered --count 1000,10000,100000 --svg chart.svg\n",
    .run = compare_broad_phases,
};
