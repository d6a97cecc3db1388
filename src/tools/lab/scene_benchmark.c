#include "lab/scene_benchmark.h"

#include "lab/scene_pairs.h"
#include "lab/timings.h"
#include "scene/error.h"
#include "scene/random.h"

#include <stdlib.h>
#include <string.h>

/* A turn's first step finds the caches full of other worlds, which favours long turns. A change in
 * the machine's load should fall on all candidates alike, which favours many. */
enum { LONGEST_TURN = 10, FEWEST_TURNS = 30 };

/* What a step must give with every strategy. */
typedef struct step_record {
    uint64_t hash; /* only at the end of a turn, since hashing would disturb the caches */
    uint32_t pairs;
    uint32_t witness; /* the candidate that took the step first, plus one */
} step_record;

typedef struct scene_benchmark {
    const benchmark_def *def;
    const lab_scene *scene;
    standings *standings;
    uint32_t steps, turn_steps;
    uint32_t last_active_step; /* from 1; no body is awake in the steps after it */
    uint64_t steps_done;       /* by all candidates */
    step_record *records;
    scene_instance instances[MAX_CANDIDATES];
    double *ms[MAX_CANDIDATES];
    scene_random random;
} scene_benchmark;

static scree_stats stats_of(const scree_world *world)
{
    scree_stats stats;
    scree_world_get_stats(world, &stats, sizeof stats);
    return stats;
}

/* No other stage depends on the strategy. A world indexes its idle boxes whichever it has, as its
 * queries need them too. */
static double broad_ms(const scree_world *world)
{
    scree_stage stages[MAX_STAGES];
    uint32_t count = scree_world_get_stages(world, stages, sizeof *stages, MAX_STAGES);
    for (uint32_t i = 0; i < count && i < MAX_STAGES; i++)
        if (strcmp(stages[i].name, "broad") == 0)
            return stages[i].ms;
    return 0;
}

static scree_status check_step(scene_benchmark *b, uint32_t step, step_record ours,
                               scree_error *error)
{
    step_record *first = &b->records[step];
    if (!first->witness)
        *first = ours;
    if (first->pairs == ours.pairs && first->hash == ours.hash)
        return SCREE_OK;
    const candidate *candidates = b->def->candidates;
    return SCENE_ERROR(error, BENCHMARK_DISAGREEMENT, NULL,
                       "step %u: %s and %s disagree, which is a bug in scree: they have %u and %u "
                       "pairs%s",
                       step + 1, scree_strategy_name(candidates[first->witness - 1].strategy),
                       scree_strategy_name(candidates[ours.witness - 1].strategy), first->pairs,
                       ours.pairs, first->hash == ours.hash ? "" : ", and their bodies differ");
}

static scree_status take_turn(scene_benchmark *b, uint32_t who, uint32_t begin, scree_error *error)
{
    scree_world *world = b->instances[who].world;
    strategy_timing *timing = &b->standings->at[who];
    uint32_t end = b->steps - begin < b->turn_steps ? b->steps : begin + b->turn_steps;
    scree_stats stats = stats_of(world);
    scree_status status = SCREE_OK;
    for (uint32_t step = begin; step < end && status == SCREE_OK; step++) {
        if (stats.awake)
            b->last_active_step = step + 1;
        status =
            benchmark_proceed(b->def, b->steps_done++, (uint64_t)b->steps * b->def->count, error);
        if (status == SCREE_OK)
            status = lab_scene_step(b->scene, world, step, error);
        if (status != SCREE_OK)
            break;
        stats = stats_of(world);
        b->ms[who][step] = broad_ms(world);
        timing->step_ms += stats.step_ms / b->steps;
        uint64_t hash = step + 1 == end ? scree_world_hash(world) : 0;
        status = check_step(b, step, (step_record){hash, stats.pairs, who + 1}, error);
    }
    timing->first_ms = b->ms[who][0];
    timing->cell = stats.grid_cell;
    timing->memory_bytes = stats.peak_memory_bytes;
    return status;
}

static scree_status make_world(scene_benchmark *b, uint32_t who, scree_error *error)
{
    candidate c = b->def->candidates[who];
    b->standings->at[who].candidate = c;
    scree_world_def def = b->scene->base;
    def.broadphase = c.strategy;
    def.grid_cell_size = c.cell_size / b->scene->scene->settings.units_per_meter;
    if (c.capacity)
        def.quadtree_capacity = c.capacity;
    b->ms[who] = calloc(b->steps, sizeof *b->ms[who]);
    return b->ms[who] ? scene_instantiate(b->scene->scene, &def, &b->instances[who], error)
                      : NO_MEMORY(error);
}

static scree_status run_group(scene_benchmark *b, uint32_t first, uint32_t count,
                              scree_error *error)
{
    scree_status status = SCREE_OK;
    for (uint32_t i = 0; i < count && status == SCREE_OK; i++)
        status = make_world(b, first + i, error);
    for (uint32_t step = 0; step < b->steps && status == SCREE_OK; step += b->turn_steps) {
        uint32_t order[MAX_CANDIDATES];
        shuffle_turns(order, count, &b->random);
        for (uint32_t i = 0; i < count && status == SCREE_OK; i++)
            status = take_turn(b, first + order[i], step, error);
    }
    for (uint32_t i = 0; i < count; i++)
        scene_instance_destroy(&b->instances[first + i]);
    return status;
}

static scree_status run_groups(scene_benchmark *b, benchmark_result *out, scree_error *error)
{
    scree_status status = SCREE_OK;
    uint32_t most = b->scene->worlds_at_once, count = b->def->count;
    for (uint32_t first = 0; first < count && status == SCREE_OK; first += most, out->groups++)
        status = run_group(b, first, count - first < most ? count - first : most, error);
    if (status != SCREE_OK)
        return status;
    out->pairs = b->records[b->steps - 1].pairs;
    frame_times times = {.frames = b->steps, .turn_frames = b->turn_steps};
    for (uint32_t i = 0; i < count; i++)
        times.ms[i] = b->ms[i];
    return standings_rank(b->standings, &times) ? SCREE_OK : NO_MEMORY(error);
}

scree_status scene_benchmark_run(const benchmark_def *def, const lab_scene *s,
                                 benchmark_result *out, scree_error *error)
{
    *out = (benchmark_result){.frames = def->frames,
                              .boxes = s->pieces,
                              .standings = {.by_mean = true, .count = def->count}};
    uint32_t steps = scene_benchmark_steps(def->frames), turn = steps / FEWEST_TURNS;
    scene_benchmark b = {.def = def,
                         .scene = s,
                         .standings = &out->standings,
                         .steps = steps,
                         .turn_steps = turn < 1              ? 1
                                       : turn > LONGEST_TURN ? LONGEST_TURN
                                                             : turn,
                         .records = calloc(steps, sizeof *b.records)};
    random_seed(&b.random, 1);
    scree_status status = b.records ? run_groups(&b, out, error) : NO_MEMORY(error);
    for (uint32_t i = 0; i < def->count; i++)
        free(b.ms[i]);
    free(b.records);
    if (status == SCREE_OK && def->take_pair)
        status = scene_list_pairs(def, s, b.last_active_step, error);
    return status;
}
