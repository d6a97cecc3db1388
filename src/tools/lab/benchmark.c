#include "lab/benchmark.h"

#include "scene/error.h"
#include "scene/random.h"

#include <stdlib.h>
#include <time.h>

/* The first search allocates, and the second may still resize its buffers. */
enum { WARM_UP_ROUNDS = 2, SINGLE_FRAME_ROUNDS = 9 };

typedef struct searcher {
    scree_broadphase *broadphase;
    pair_list found;
    double *ms; /* for each round */
} searcher;

typedef struct benchmark {
    const benchmark_def *def;
    lab_boxes *boxes;
    uint32_t rounds, frame, count;
    searcher searchers[MAX_CANDIDATES];
    scene_random random;
} benchmark;

/* The first frame is the warm-up, and is timed only if there is no other. */
uint32_t benchmark_rounds(uint32_t frames)
{
    return WARM_UP_ROUNDS + (frames > 1 ? frames - 1 : SINGLE_FRAME_ROUNDS);
}

scree_status benchmark_proceed(const benchmark_def *def, uint64_t done, uint64_t total,
                               scree_error *error)
{
    return !def->proceed || def->proceed(def->context, done, total)
               ? SCREE_OK
               : INVALID(error, NULL, "the benchmark was stopped");
}

void shuffle_turns(uint32_t *order, uint32_t count, scene_random *random)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = random_below(random, i + 1);
        order[i] = other == i ? i : order[other];
        order[other] = i;
    }
}

static uint64_t sort_key(pair_list list, uint32_t i)
{
    return i < list.count ? (uint64_t)list.pairs[i].a << 32 | list.pairs[i].b : UINT64_MAX;
}

scree_status compare_pair_lists(pair_list a, pair_list b, scree_error *error)
{
    for (uint32_t i = 0; i < a.count || i < b.count; i++) {
        if (sort_key(a, i) == sort_key(b, i))
            continue;
        pair_list has = sort_key(a, i) < sort_key(b, i) ? a : b;
        return SCENE_ERROR(
            error, BENCHMARK_DISAGREEMENT, NULL,
            "%s and %s disagree, which is a bug in scree: only %s pairs boxes %u and %u",
            a.strategy_name, b.strategy_name, has.strategy_name, has.pairs[i].a, has.pairs[i].b);
    }
    return SCREE_OK;
}

static scree_status search(const benchmark *r, searcher *e, uint32_t round, scree_error *error)
{
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    scree_status status = scree_broadphase_find_pairs(e->broadphase, &r->boxes->frame,
                                                      &e->found.pairs, &e->found.count, error);
    clock_gettime(CLOCK_MONOTONIC, &end);
    e->ms[round] =
        (double)(end.tv_sec - start.tv_sec) * 1e3 + (double)(end.tv_nsec - start.tv_nsec) / 1e6;
    return status;
}

/* Every strategy searches each frame, so that noise in the machine affects them all alike. */
static scree_status run_round(benchmark *r, uint32_t round, scree_error *error)
{
    scree_status status = SCREE_OK;
    if (round >= WARM_UP_ROUNDS && r->def->frames > 1) {
        r->frame++;
        status = lab_boxes_advance(r->boxes, error);
    }
    uint32_t order[MAX_CANDIDATES];
    shuffle_turns(order, r->count, &r->random);
    /* The default goes first in round 0, as it is the quickest to detect too many pairs. */
    for (uint32_t i = 0; i < r->count && status == SCREE_OK; i++)
        status = search(r, &r->searchers[round ? order[i] : i], round, error);
    for (uint32_t i = 1; i < r->count && status == SCREE_OK; i++)
        status = compare_pair_lists(r->searchers[0].found, r->searchers[i].found, error);
    if (status != SCREE_OK && r->def->frames > 1) {
        scree_error cause = *error;
        return SCENE_ERROR(error, status, NULL, "frame %u of %u: %s", r->frame + 1, r->def->frames,
                           cause.message);
    }
    return status;
}

static scree_status rank(const benchmark *r, standings *out, scree_error *error)
{
    frame_times times = {.frames = r->rounds - WARM_UP_ROUNDS, .turn_frames = 1};
    out->count = r->count;
    for (uint32_t i = 0; i < r->count; i++) {
        const searcher *e = &r->searchers[i];
        times.ms[i] = e->ms + WARM_UP_ROUNDS;
        out->at[i] = (strategy_timing){
            .candidate = r->def->candidates[i],
            .cell = scree_broadphase_get_grid_cell(e->broadphase),
            .memory_bytes = scree_broadphase_get_peak_memory(e->broadphase),
            .first_ms = e->ms[0],
        };
    }
    return standings_rank(out, &times) ? SCREE_OK : NO_MEMORY(error);
}

static scree_status summarise(const benchmark *r, benchmark_result *out, scree_error *error)
{
    *out =
        (benchmark_result){.frames = r->def->frames, .boxes = r->boxes->frame.count, .groups = 1};
    pair_list found = r->searchers[0].found;
    for (uint32_t i = 0; i < found.count; i++) {
        if (!lab_boxes_confirm(r->boxes, found.pairs[i]))
            continue;
        out->pairs++;
        if (r->def->take_pair)
            r->def->take_pair(r->def->context, found.pairs[i]);
    }
    out->near_misses = found.count - out->pairs;
    return rank(r, &out->standings, error);
}

static scree_status add_searcher(benchmark *r, candidate c, scree_error *error)
{
    searcher *e = &r->searchers[r->count++];
    e->found.strategy_name = scree_strategy_name(c.strategy);
    e->ms = calloc(r->rounds, sizeof *e->ms);
    scree_broadphase_def def = r->def->broadphase;
    def.strategy = c.strategy;
    def.grid_cell_size = c.cell_size;
    if (c.capacity)
        def.quadtree_capacity = c.capacity;
    return e->ms ? scree_broadphase_create(&def, &e->broadphase, error) : NO_MEMORY(error);
}

scree_status benchmark_run(const benchmark_def *def, lab_boxes *boxes, benchmark_result *out,
                           scree_error *error)
{
    benchmark r = {.def = def, .boxes = boxes, .rounds = benchmark_rounds(def->frames)};
    random_seed(&r.random, 1);
    scree_status status = SCREE_OK;
    for (uint32_t i = 0; i < def->count && status == SCREE_OK; i++)
        status = add_searcher(&r, def->candidates[i], error);
    for (uint32_t round = 0; round < r.rounds && status == SCREE_OK; round++) {
        status = benchmark_proceed(def, round, r.rounds, error);
        if (status == SCREE_OK)
            status = run_round(&r, round, error);
    }
    if (status == SCREE_OK)
        status = summarise(&r, out, error);
    for (uint32_t i = 0; i < r.count; i++) {
        scree_broadphase_destroy(r.searchers[i].broadphase);
        free(r.searchers[i].ms);
    }
    return status;
}
