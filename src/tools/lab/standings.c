#include "lab/standings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_BATCHES = 15 };

/* Where memory happens to lie can favour one of two equal candidates by this much in every frame of
 * a run, which no test within the run can see. */
static const double least_clear_ratio = 1.02;

static int ascending(const void *first, const void *second)
{
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static double between_ranks(const double *sorted, uint32_t count, double share)
{
    double rank = share * (count - 1), below = sorted[(size_t)floor(rank)];
    return below + (rank - floor(rank)) * (sorted[(size_t)ceil(rank)] - below);
}

/* Sorts the times. */
static void summarise(strategy_timing *t, double *ms, uint32_t count, bool by_mean)
{
    qsort(ms, count, sizeof *ms, ascending);
    double total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += ms[i];
    t->mean_ms = total / count;
    t->median_ms = between_ranks(ms, count, 0.5);
    t->p10_ms = between_ranks(ms, count, 0.1);
    t->p90_ms = between_ranks(ms, count, 0.9);
    t->max_ms = ms[count - 1];
    t->ms = by_mean ? t->mean_ms : t->median_ms;
}

static int fastest_first(const void *first, const void *second)
{
    const strategy_timing *a = first, *b = second;
    return a->ms != b->ms ? ascending(&a->ms, &b->ms) : (int)a->index - (int)b->index;
}

/* Turns are dealt to the batches in rotation, so that each batch samples the whole run. A turn is
 * never split, as one disturbance may slow all its frames. */
static double batch_ms(const standings *s, uint32_t place, const frame_times *times, uint32_t batch,
                       double *scratch)
{
    uint32_t count = 0;
    for (uint32_t frame = 0; frame < times->frames; frame++)
        if (frame / times->turn_frames % MAX_BATCHES == batch)
            scratch[count++] = times->ms[s->at[place].index][frame];
    strategy_timing timing = {0};
    if (count)
        summarise(&timing, scratch, count, s->by_mean);
    return timing.ms;
}

/* The sign test's interval for a median: from the kth least value to the kth greatest, for the
 * greatest k such that fewer than k heads in `count` tosses has a chance of at most 2.5%. It
 * assumes no distribution, so a frame that the system interrupted cannot widen it much. */
static ratio_interval median_interval(double *values, uint32_t count)
{
    qsort(values, count, sizeof *values, ascending);
    uint32_t k = 0;
    double chance = ldexp(1, -(int)count), tail = chance;
    while (tail <= 0.025) {
        chance *= (double)(count - k) / (k + 1);
        tail += chance;
        k++;
    }
    return k ? (ratio_interval){true, values[k - 1], values[count - k]} : (ratio_interval){0};
}

static ratio_interval lead_of_best(const standings *s, const frame_times *times, double *scratch)
{
    double ratios[MAX_BATCHES];
    uint32_t count = 0;
    for (uint32_t batch = 0; batch < MAX_BATCHES; batch++) {
        double best = batch_ms(s, 0, times, batch, scratch);
        if (best > 0)
            ratios[count++] = batch_ms(s, 1, times, batch, scratch) / best;
    }
    return median_interval(ratios, count);
}

bool standings_rank(standings *s, const frame_times *times)
{
    double *scratch = malloc(times->frames * sizeof *scratch);
    if (!scratch)
        return false;
    for (uint32_t i = 0; i < s->count; i++) {
        s->at[i].index = i;
        memcpy(scratch, times->ms[i], times->frames * sizeof *scratch);
        summarise(&s->at[i], scratch, times->frames, s->by_mean);
    }
    qsort(s->at, s->count, sizeof *s->at, fastest_first);
    s->lead = s->count > 1 ? lead_of_best(s, times, scratch) : (ratio_interval){0};
    s->tied = s->count > 1 && !(s->lead.known && s->lead.low >= least_clear_ratio &&
                                standings_ratio(s, 1) >= least_clear_ratio);
    free(scratch);
    return true;
}

double standings_ratio(const standings *s, uint32_t place)
{
    return s->at[0].ms > 0 ? s->at[place].ms / s->at[0].ms : 1;
}
