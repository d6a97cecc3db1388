#include "lab/benchmark.h"

#include "scene/error.h"
#include "scene/random.h"

#include <stdlib.h>
#include <time.h>

/* The first search allocates, and the second may still resize its buffers. */
enum { WARM_UP_ROUNDS = 2, SINGLE_FRAME_ROUNDS = 9 };

typedef struct candidate {
    scree_strategy strategy;
    scree_broadphase *broadphase;
    pair_list found;
    double *ms; /* for each round */
} candidate;

typedef struct benchmark {
    const benchmark_def *def;
    lab_boxes *boxes;
    uint32_t rounds, frame, count;
    candidate candidates[BENCHMARK_MAX_STRATEGIES];
    scene_random random;
} benchmark;

/* The first frame is the warm-up, and is timed only if there is no other. */
uint32_t benchmark_rounds(uint32_t frames)
{
    return WARM_UP_ROUNDS + (frames > 1 ? frames - 1 : SINGLE_FRAME_ROUNDS);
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

static scree_status search(const benchmark *r, candidate *e, uint32_t round, scree_error *error)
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

/* Every strategy searches each frame, so that noise in the machine affects them all alike. Their
 * order is shuffled, so that none always finds the caches in the same state. */
static scree_status run_round(benchmark *r, uint32_t round, scree_error *error)
{
    scree_status status = SCREE_OK;
    if (round >= WARM_UP_ROUNDS && r->def->frames > 1) {
        r->frame++;
        status = lab_boxes_advance(r->boxes, error);
    }
    uint32_t order[BENCHMARK_MAX_STRATEGIES] = {0};
    for (uint32_t i = 0; i < r->count; i++) {
        /* The default goes first in round 0, as it is the quickest to detect too many pairs. */
        uint32_t other = round ? random_below(&r->random, i + 1) : i;
        order[i] = order[other];
        order[other] = i;
    }
    for (uint32_t i = 0; i < r->count && status == SCREE_OK; i++)
        status = search(r, &r->candidates[order[i]], round, error);
    for (uint32_t i = 1; i < r->count && status == SCREE_OK; i++)
        status = compare_pair_lists(r->candidates[0].found, r->candidates[i].found, error);
    if (status != SCREE_OK && r->def->frames > 1) {
        scree_error cause = *error;
        return SCENE_ERROR(error, status, NULL, "frame %u of %u: %s", r->frame + 1, r->def->frames,
                           cause.message);
    }
    return status;
}

static int ascending(const void *first, const void *second)
{
    double difference = *(const double *)first - *(const double *)second;
    return (difference > 0) - (difference < 0);
}

static int by_median(const void *a, const void *b)
{
    return ascending(&((const strategy_timing *)a)->median_ms,
                     &((const strategy_timing *)b)->median_ms);
}

static strategy_timing timing_of(candidate *e, uint32_t rounds)
{
    double *ms = e->ms + WARM_UP_ROUNDS, total = 0;
    uint32_t count = rounds - WARM_UP_ROUNDS;
    qsort(ms, count, sizeof *ms, ascending);
    for (uint32_t i = 0; i < count; i++)
        total += ms[i];
    return (strategy_timing){e->strategy, total / count, (ms[(count - 1) / 2] + ms[count / 2]) / 2,
                             e->ms[0], scree_broadphase_get_peak_memory(e->broadphase)};
}

static void summarise(benchmark *r, benchmark_result *out)
{
    *out = (benchmark_result){
        .frames = r->def->frames, .boxes = r->boxes->frame.count, .count = r->count};
    for (uint32_t i = 0; i < r->count; i++)
        out->timings[i] = timing_of(&r->candidates[i], r->rounds);
    qsort(out->timings, r->count, sizeof *out->timings, by_median);

    pair_list found = r->candidates[0].found;
    for (uint32_t i = 0; i < found.count; i++) {
        if (!lab_boxes_confirm(r->boxes, found.pairs[i]))
            continue;
        out->pairs++;
        if (r->def->take_pair)
            r->def->take_pair(r->def->context, found.pairs[i]);
    }
    out->near_misses = found.count - out->pairs;
}

static scree_status add_candidate(benchmark *r, scree_strategy strategy, scree_error *error)
{
    candidate *e = &r->candidates[r->count++];
    e->strategy = strategy;
    e->found.strategy_name = scree_strategy_name(strategy);
    e->ms = calloc(r->rounds, sizeof *e->ms);
    scree_broadphase_def def = r->def->broadphase;
    def.strategy = strategy;
    return e->ms ? scree_broadphase_create(&def, &e->broadphase, error) : NO_MEMORY(error);
}

scree_status benchmark_run(const benchmark_def *def, lab_boxes *boxes, benchmark_result *out,
                           scree_error *error)
{
    benchmark r = {.def = def, .boxes = boxes, .rounds = benchmark_rounds(def->frames)};
    random_seed(&r.random, 1);
    scree_status status = SCREE_OK;
    for (scree_strategy s = 0; s < BENCHMARK_MAX_STRATEGIES && status == SCREE_OK; s++)
        if (def->strategies >> s & 1)
            status = add_candidate(&r, s, error);
    for (uint32_t round = 0; round < r.rounds && status == SCREE_OK; round++)
        status = !def->proceed || def->proceed(def->context, round, r.rounds)
                     ? run_round(&r, round, error)
                     : INVALID(error, NULL, "the benchmark was stopped");
    if (status == SCREE_OK)
        summarise(&r, out);
    for (uint32_t i = 0; i < r.count; i++) {
        scree_broadphase_destroy(r.candidates[i].broadphase);
        free(r.candidates[i].ms);
    }
    return status;
}
