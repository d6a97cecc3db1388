#include "lab/race.h"

#include "scene/fault.h"
#include "scene/random.h"

#include <stdlib.h>
#include <time.h>

/* The first search allocates, and the second may still settle its memory. */
enum { WARM_UP_ROUNDS = 2, STILL_ROUNDS = 9 };

typedef struct entrant {
    scree_strategy strategy;
    scree_broadphase *broadphase;
    race_finding found;
    double *ms; /* for each round */
} entrant;

typedef struct race {
    const race_def *def;
    lab_boxes *boxes;
    uint32_t rounds, frame, count;
    entrant entrants[RACE_MAX_ENTRANTS];
    scene_random random;
} race;

/* The first frame is the warm-up, and is timed only if there is no other. */
uint32_t race_rounds(uint32_t frames)
{
    return WARM_UP_ROUNDS + (frames > 1 ? frames - 1 : STILL_ROUNDS);
}

static uint64_t rank_of(race_finding finding, uint32_t i)
{
    return i < finding.count ? (uint64_t)finding.pairs[i].a << 32 | finding.pairs[i].b : UINT64_MAX;
}

scree_status race_compare(race_finding a, race_finding b, scree_error *error)
{
    for (uint32_t i = 0; i < a.count || i < b.count; i++) {
        if (rank_of(a, i) == rank_of(b, i))
            continue;
        race_finding has = rank_of(a, i) < rank_of(b, i) ? a : b;
        return FAULT(error, RACE_DISAGREEMENT, NULL,
                     "%s and %s disagree, which is a fault in scree: only %s pairs boxes %u and %u",
                     a.finder, b.finder, has.finder, has.pairs[i].a, has.pairs[i].b);
    }
    return SCREE_OK;
}

static scree_status search(const race *r, entrant *e, uint32_t round, scree_error *error)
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

/* All take each frame in turn, so that a slow spell of the machine falls on them alike. The order
 * is shuffled, so that none always inherits the same caches. */
static scree_status run_round(race *r, uint32_t round, scree_error *error)
{
    scree_status status = SCREE_OK;
    if (round >= WARM_UP_ROUNDS && r->def->frames > 1) {
        r->frame++;
        status = lab_boxes_advance(r->boxes, error);
    }
    uint32_t order[RACE_MAX_ENTRANTS] = {0};
    for (uint32_t i = 0; i < r->count; i++) {
        /* In the first round the default leads: it is the quickest to meet the limit on pairs. */
        uint32_t other = round ? random_below(&r->random, i + 1) : i;
        order[i] = order[other];
        order[other] = i;
    }
    for (uint32_t i = 0; i < r->count && status == SCREE_OK; i++)
        status = search(r, &r->entrants[order[i]], round, error);
    for (uint32_t i = 1; i < r->count && status == SCREE_OK; i++)
        status = race_compare(r->entrants[0].found, r->entrants[i].found, error);
    if (status != SCREE_OK && r->def->frames > 1) {
        scree_error cause = *error;
        return FAULT(error, status, NULL, "frame %u of %u: %s", r->frame + 1, r->def->frames,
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
    return ascending(&((const race_standing *)a)->median_ms,
                     &((const race_standing *)b)->median_ms);
}

static race_standing standing_of(entrant *e, uint32_t rounds)
{
    double *ms = e->ms + WARM_UP_ROUNDS, total = 0;
    uint32_t count = rounds - WARM_UP_ROUNDS;
    qsort(ms, count, sizeof *ms, ascending);
    for (uint32_t i = 0; i < count; i++)
        total += ms[i];
    return (race_standing){e->strategy, total / count, (ms[(count - 1) / 2] + ms[count / 2]) / 2,
                           e->ms[0], scree_broadphase_get_peak_memory(e->broadphase)};
}

static void conclude(race *r, race_result *out)
{
    *out =
        (race_result){.frames = r->def->frames, .boxes = r->boxes->frame.count, .count = r->count};
    for (uint32_t i = 0; i < r->count; i++)
        out->standings[i] = standing_of(&r->entrants[i], r->rounds);
    qsort(out->standings, r->count, sizeof *out->standings, by_median);

    race_finding found = r->entrants[0].found;
    for (uint32_t i = 0; i < found.count; i++) {
        if (!lab_boxes_confirm(r->boxes, found.pairs[i]))
            continue;
        out->pairs++;
        if (r->def->take_pair)
            r->def->take_pair(r->def->context, found.pairs[i]);
    }
    out->near_misses = found.count - out->pairs;
}

static scree_status enter(race *r, scree_strategy strategy, scree_error *error)
{
    entrant *e = &r->entrants[r->count++];
    e->strategy = strategy;
    e->found.finder = scree_strategy_name(strategy);
    e->ms = calloc(r->rounds, sizeof *e->ms);
    scree_broadphase_def def = r->def->broadphase;
    def.strategy = strategy;
    return e->ms ? scree_broadphase_create(&def, &e->broadphase, error) : NO_MEMORY(error);
}

scree_status race_run(const race_def *def, lab_boxes *boxes, race_result *out, scree_error *error)
{
    race r = {.def = def, .boxes = boxes, .rounds = race_rounds(def->frames)};
    random_seed(&r.random, 1);
    scree_status status = SCREE_OK;
    for (scree_strategy s = 0; s < RACE_MAX_ENTRANTS && status == SCREE_OK; s++)
        if (def->strategies >> s & 1)
            status = enter(&r, s, error);
    for (uint32_t round = 0; round < r.rounds && status == SCREE_OK; round++)
        status = !def->proceed || def->proceed(def->context, round, r.rounds)
                     ? run_round(&r, round, error)
                     : INVALID(error, NULL, "the race was stopped");
    if (status == SCREE_OK)
        conclude(&r, out);
    for (uint32_t i = 0; i < r.count; i++) {
        scree_broadphase_destroy(r.entrants[i].broadphase);
        free(r.entrants[i].ms);
    }
    return status;
}
