#include "compare.h"

#include "quality.h"
#include "support.h"

#include <malloc.h>
#include <math.h>
#include <stdlib.h>

/* Jointed things go on swinging, so their last step alone would show only the phase. */
enum { LOOK_EVERY = 10 };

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

static void run(const engine *e, const model *m, double figures[FIGURE_COUNT])
{
    if (!can_run(e, m)) {
        for (int f = 0; f < FIGURE_COUNT; f++)
            figures[f] = (double)NAN;
        return;
    }
    const scene_settings *settings = &m->scene.settings;
    double *times = allocate(settings->steps, sizeof *times);
    body_sample *samples = allocate(m->scene.body_count, sizeof *samples);

    double separation = 0, looks = 0;
    double heap_before = heap_megabytes();
    void *simulation = e->create(m);
    for (uint32_t i = 0; i < settings->steps; i++) {
        double start = now_ms();
        e->step(simulation, settings);
        times[i] = now_ms() - start;
        if (m->scene.joint_count && (settings->steps - 1 - i) % LOOK_EVERY == 0) {
            take_samples(e, m, simulation, samples);
            separation += joint_separation(m, samples);
            looks++;
        }
    }
    figures[HEAP_MB] = heap_megabytes() - heap_before;
    take_samples(e, m, simulation, samples);
    e->destroy(simulation);

    figures[MEAN_MS] = mean(times, settings->steps);
    figures[P50_MS] = quantile(times, settings->steps, 0.5);
    figures[P99_MS] = quantile(times, settings->steps, 0.99);
    quality q = quality_of(m, samples);
    figures[MEAN_OVERLAP_MM] = 1000 * q.mean_overlap;
    figures[P99_OVERLAP_MM] = 1000 * q.p99_overlap;
    figures[JOINT_SEPARATION_MM] = 1000 * separation / fmax(looks, 1);
    figures[MEAN_SPEED] = q.mean_speed;
    figures[CENTER_HEIGHT] = q.center_height;
    free(samples);
    free(times);
}

comparison compare(const char *name, const model *m, const lineup *entrants, uint32_t runs)
{
    double(*rounds)[MAX_ENGINES][FIGURE_COUNT] = allocate(runs, sizeof *rounds);
    for (uint32_t r = 0; r < runs; r++) {
        /* Each round starts with another engine, so that none always meets a cold machine. */
        for (uint32_t turn = 0; turn < entrants->count; turn++) {
            uint32_t e = (r + turn) % entrants->count;
            run(entrants->engines[e], m, rounds[r][e]);
        }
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
