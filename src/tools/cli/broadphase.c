#include "cli/box_source.h"
#include "cli/commands.h"
#include "cli/host.h"
#include "cli/ranking.h"

#include <unistd.h>

enum { PAIRS, SVG, PNG, OUTPUT_COUNT };

/* Past this many tests of one box against another, brute force could take minutes. The limit is a
 * count and not a time, so that the same input always gives the same table. */
static const double max_brute_tests = 5e10;

typedef struct comparison {
    box_source source;
    benchmark_def benchmark;
    uint32_t only;
    bool json;
    output outputs[OUTPUT_COUNT];
    rankings rankings;
    bool watched; /* standard error is a terminal */
    long last_tick;
} comparison;

static bool proceed(void *context, uint32_t round, uint32_t rounds)
{
    comparison *c = context;
    if (c->watched && time_to_redraw(&c->last_tick))
        fprintf(stderr, "\033[Kround %u of %u\r", round + 1, rounds);
    return !was_interrupted();
}

static void write_pair(void *context, scree_pair pair)
{
    const comparison *c = context;
    fprintf(c->outputs[PAIRS].stream, "%u,%u\n", pair.a, pair.b);
}

/* Returns whether brute was left out. */
static bool choose_strategies(comparison *c, const lab_boxes *boxes)
{
    const uint32_t brute = 1U << SCREE_STRATEGY_BRUTE;
    double count = boxes->most_boxes;
    bool slow = count * count / 2 * benchmark_rounds(c->benchmark.frames) > max_brute_tests;
    c->benchmark.strategies = c->only;
    if (slow && c->only & brute)
        print_message("brute could take minutes on %u boxes; running it as asked",
                      boxes->most_boxes);
    if (c->only)
        return false;
    for (scree_strategy s = 0; scree_strategy_name(s); s++)
        c->benchmark.strategies |= 1U << s;
    if (slow)
        c->benchmark.strategies &= ~brute;
    return slow;
}

static outcome rank(comparison *c, lab_boxes *boxes)
{
    ranking *next = &c->rankings.at[c->rankings.count++];
    c->benchmark.frames = box_source_frames(&c->source, boxes);
    next->brute_left_out = choose_strategies(c, boxes);
    if (c->outputs[PAIRS].stream && c->rankings.count >= c->source.counts.count)
        c->benchmark.take_pair = write_pair;

    scree_error error;
    scree_status status = benchmark_run(&c->benchmark, boxes, &next->benchmark, &error);
    if (c->watched)
        fputs("\r\033[K", stderr);
    if (was_interrupted())
        return COMPLAIN(FAILED, "interrupted; no file was written");
    if (status == BENCHMARK_DISAGREEMENT)
        return COMPLAIN(FAILED, "%s: %s", c->rankings.input, error.message);
    return status == SCREE_OK ? DONE : complain_of(c->rankings.input, &error);
}

static outcome open_boxes(const comparison *c, uint32_t index, lab_boxes **boxes)
{
    scree_world_def world;
    scree_world_def_init(&world, sizeof world);
    world.threads = c->benchmark.broadphase.threads;
    if (c->benchmark.broadphase.max_pairs > world.max_pairs)
        world.max_pairs = c->benchmark.broadphase.max_pairs;
    return box_source_open(&c->source, (uint32_t)c->source.counts.values[index], &world, boxes);
}

static outcome compare(comparison *c)
{
    /* Before interrupts are caught, so that one still ends a wait for standard input. */
    lab_boxes *boxes = NULL;
    outcome result = open_boxes(c, 0, &boxes);
    if (result != DONE)
        return result;
    catch_interrupts();
    result = outputs_open(c->outputs, OUTPUT_COUNT,
                          box_source_is_builtin(&c->source) ? NULL : c->source.name);
    FILE *report = stdout;
    if (result == DONE)
        result = outputs_place_report(c->outputs, OUTPUT_COUNT, c->json, &report);
    if (result == DONE && c->outputs[PAIRS].stream)
        fputs("a,b\n", c->outputs[PAIRS].stream);

    while (result == DONE) {
        result = rank(c, boxes);
        if (result == DONE && !c->json)
            rankings_print(report, &c->rankings);
        if (result != DONE || c->rankings.count >= c->source.counts.count)
            break;
        lab_boxes_close(boxes);
        boxes = NULL;
        result = open_boxes(c, c->rankings.count, &boxes);
    }
    lab_boxes_close(boxes);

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
    optional_number capacity = {.value = def->quadtree_capacity};
    const command_option options[] = {
        {"count", "boxes in a distribution (default 10000), or bodies in a built-in scene",
         .numbers = &c.source.counts, .min = 1, .max = LAB_MAX_BOXES},
        {"seed", "their random seed (default 1)", .number = &c.source.seed, .max = UINT64_MAX},
        {"frames", "how many frames (default: all, or 10 to 100 of a distribution)",
         .number = &c.source.frames, .min = 1, .max = BENCHMARK_MAX_FRAMES},
        {"only", "time only these of ", .choices = &c.only, .choice_name = scree_strategy_name},
        THREADS_OPTION(&threads),
        {"isa", "the kernels' instruction set: ", .choice = &def->isa,
         .choice_name = scree_isa_name},
        {"capacity", "boxes in a quadtree node before it splits (default 8)", .number = &capacity,
         .min = 1, .max = 1024},
        {"cell-size", "the side of a grid cell (default: chosen from the boxes)",
         .length = &def->grid_cell_size},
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
    c.rankings.input = box_source_title(&c.source);
    c.rankings.threads = def->threads = threads_to_use(threads);
    def->quadtree_capacity = (uint32_t)capacity.value;
    def->max_pairs = max_pairs.value;
    return compare(&c);
}

const command broadphase_command = {
    .name = "broadphase",
    .operand = "INPUT",
    .summary = "Time every broad phase on the same boxes",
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
