#include "compare.h"

#include "quality.h"
#include "support.h"

#include <malloc.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

/* Jointed things go on swinging, so their last step alone would show only the phase. */
enum { LOOK_EVERY = 10 };

/* A shared machine's speed wanders from one second to the next, so turns are shorter than that. */
enum { TURN_STEPS = 40 };

/* Asking the heap measures every engine in the same way. */
static double heap_megabytes(void)
{
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / 1e6;
}

static bool can_run(const engine *e, const model *m)
{
    for (uint32_t i = 0; e->has_joint && i < m->scene.joint_count; i++)
        if (!e->has_joint(&m->joints[i]))
            return false;
    return true;
}

static void take_samples(const engine *e, const model *m, const void *simulation,
                         body_sample *samples)
{
    for (uint32_t i = 0; i < m->scene.body_count; i++)
        samples[i] = e->sample(simulation, i);
}

/* One engine's way through a scene. */
typedef struct trial {
    const engine *engine; /* null if it cannot run the scene */
    void *simulation;
    double *times;
    double heap_mb, separation, looks;
} trial;

static trial begin_trial(const engine *e, const model *m)
{
    if (!can_run(e, m))
        return (trial){0};
    trial t = {e, .times = allocate(m->scene.settings.steps, sizeof *t.times)};
    double heap_before = heap_megabytes();
    t.simulation = e->create(m);
    t.heap_mb = heap_megabytes() - heap_before;
    return t;
}

static void take_turn(trial *t, const model *m, uint32_t first, body_sample *samples)
{
    if (!t->engine)
        return;
    const scene_settings *settings = &m->scene.settings;
    /* The last engine's threads spin for a while after its turn. */
    if (m->world.threads > 1)
        usleep(30000);
    double heap_before = heap_megabytes();
    for (uint32_t i = first; i < first + TURN_STEPS && i < settings->steps; i++) {
        double start = now_ms();
        t->engine->step(t->simulation, settings);
        t->times[i] = now_ms() - start;
        if (m->scene.joint_count && (settings->steps - 1 - i) % LOOK_EVERY == 0) {
            take_samples(t->engine, m, t->simulation, samples);
            t->separation += joint_separation(m, samples);
            t->looks++;
        }
    }
    t->heap_mb += heap_megabytes() - heap_before;
}

static void end_trial(trial *t, const model *m, body_sample *samples, double figures[FIGURE_COUNT])
{
    if (!t->engine) {
        for (int f = 0; f < FIGURE_COUNT; f++)
            figures[f] = (double)NAN;
        return;
    }
    uint32_t steps = m->scene.settings.steps;
    take_samples(t->engine, m, t->simulation, samples);
    t->engine->destroy(t->simulation);
    figures[HEAP_MB] = t->heap_mb;
    figures[MEAN_MS] = mean(t->times, steps);
    figures[P50_MS] = quantile(t->times, steps, 0.5);
    figures[P99_MS] = quantile(t->times, steps, 0.99);
    quality q = quality_of(m, samples);
    figures[MEAN_OVERLAP_MM] = 1000 * q.mean_overlap;
    figures[P99_OVERLAP_MM] = 1000 * q.p99_overlap;
    figures[JOINT_SEPARATION_MM] = 1000 * t->separation / fmax(t->looks, 1);
    figures[MEAN_SPEED] = q.mean_speed;
    figures[CENTER_HEIGHT] = q.center_height;
    free(t->times);
}

/* Each round starts with another engine, so that none always meets a cold machine. */
static void run_round(const model *m, const lineup *entrants, uint32_t round,
                      double figures[MAX_ENGINES][FIGURE_COUNT])
{
    body_sample *samples = allocate(m->scene.body_count, sizeof *samples);
    trial trials[MAX_ENGINES];
    for (uint32_t e = 0; e < entrants->count; e++)
        trials[e] = begin_trial(entrants->engines[e], m);
    for (uint32_t first = 0; first < m->scene.settings.steps; first += TURN_STEPS)
        for (uint32_t turn = 0; turn < entrants->count; turn++)
            take_turn(&trials[(round + turn) % entrants->count], m, first, samples);
    for (uint32_t e = 0; e < entrants->count; e++)
        end_trial(&trials[e], m, samples, figures[e]);
    free(samples);
}

comparison compare(const char *name, const model *m, const lineup *entrants, uint32_t runs)
{
    double(*rounds)[MAX_ENGINES][FIGURE_COUNT] = allocate(runs, sizeof *rounds);
    for (uint32_t r = 0; r < runs; r++) {
        run_round(m, entrants, r, rounds[r]);
        for (uint32_t e = 0; e < entrants->count; e++)
            rounds[r][e][RATIO] = rounds[r][e][MEAN_MS] / rounds[r][0][MEAN_MS];
    }

    comparison result = {
        .scene = name, .bodies = m->scene.body_count, .steps = m->scene.settings.steps};
    double *values = allocate(runs, sizeof *values);
    for (uint32_t e = 0; e < entrants->count; e++) {
        for (int f = 0; f < FIGURE_COUNT; f++) {
            for (uint32_t r = 0; r < runs; r++)
                values[r] = rounds[r][e][f];
            result.figures[e][f] = quantile(values, runs, 0.5);
        }
    }
    free(values);
    free(rounds);
    return result;
}
