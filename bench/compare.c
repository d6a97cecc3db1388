#include "compare.h"

#include "quality.h"
#include "support.h"

#include <malloc.h>
#include <stdlib.h>

/* Asking the heap measures every engine in the same way. */
static double heap_megabytes(void)
{
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd) / 1e6;
}

static void run(const engine *e, const model *m, double figures[FIGURE_COUNT])
{
    const scene_settings *settings = &m->scene.settings;
    double *times = allocate(settings->steps, sizeof *times);
    body_sample *samples = allocate(m->scene.body_count, sizeof *samples);

    double heap_before = heap_megabytes();
    void *simulation = e->create(m);
    for (uint32_t i = 0; i < settings->steps; i++) {
        double start = now_ms();
        e->step(simulation, settings);
        times[i] = now_ms() - start;
    }
    figures[HEAP_MB] = heap_megabytes() - heap_before;
    for (uint32_t i = 0; i < m->scene.body_count; i++)
        samples[i] = e->sample(simulation, i);
    e->destroy(simulation);

    figures[MEAN_MS] = mean(times, settings->steps);
    figures[P50_MS] = quantile(times, settings->steps, 0.5);
    figures[P99_MS] = quantile(times, settings->steps, 0.99);
    quality q = quality_of(m, samples);
    figures[MEAN_OVERLAP_MM] = 1000 * q.mean_overlap;
    figures[P99_OVERLAP_MM] = 1000 * q.p99_overlap;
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
