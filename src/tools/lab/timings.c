#include "lab/timings.h"

#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>

/* From 15 ns to a minute. Times outside that share the bins at its ends. */
enum { LOWEST_OCTAVE = -16, OCTAVES = 32, BINS_PER_OCTAVE = 1024 };
enum { BINS = OCTAVES * BINS_PER_OCTAVE };

struct time_bin {
    double longest_ms;
    uint32_t count;
};

static void read_step(timed_step *step, const scree_world *world)
{
    scree_world_get_stats(world, &step->stats, sizeof step->stats);
    uint32_t count = scree_world_get_stages(world, step->stages, sizeof *step->stages, MAX_STAGES);
    step->stage_count = count < MAX_STAGES ? count : MAX_STAGES;
}

bool timings_init(timings *times, const scree_world *world, double budget_ms)
{
    *times = (timings){.budget_ms = budget_ms, .histogram = calloc(BINS, sizeof *times->histogram)};
    read_step(&times->last, world);
    return times->histogram;
}

void timings_free(timings *times)
{
    free(times->histogram);
}

void timings_add(timings *times, const timed_step *step)
{
    double ms = step->stats.step_ms;
    double place = (log2(ms) - LOWEST_OCTAVE) * BINS_PER_OCTAVE;
    struct time_bin *bin = &times->histogram[(size_t)fmin(fmax(place, 0), BINS - 1)];
    *bin = (struct time_bin){fmax(bin->longest_ms, ms), bin->count + 1};

    times->last = *step;
    if (!times->steps++ || ms > times->slowest.stats.step_ms)
        times->slowest = *step;
    times->over_budget += ms > times->budget_ms;
    times->total_ms += ms;
    times->serial_ms += step->stats.serial_ms;
    for (uint32_t i = 0; i < step->stage_count; i++)
        times->stage_ms[i] += step->stages[i].ms;
    times->awake += step->stats.awake;
    times->pairs += step->stats.pairs;
    times->contacts += step->stats.contacts;
}

static long preemptions_so_far(void)
{
    struct rusage usage = {0};
    (void)getrusage(RUSAGE_SELF, &usage);
    return usage.ru_nivcsw;
}

scree_status timings_step(timings *times, scree_world *world, float dt, scree_error *error)
{
    long before = preemptions_so_far();
    scree_status status = scree_world_step(world, dt, error);
    if (status != SCREE_OK)
        return status;
    timed_step step = {.preemptions = (uint32_t)(preemptions_so_far() - before)};
    read_step(&step, world);
    step.allocated_bytes = step.stats.peak_memory_bytes - times->last.stats.peak_memory_bytes;
    timings_add(times, &step);
    return SCREE_OK;
}

/* The time that no more than `slower` steps exceed. */
static double time_exceeded_by(const timings *times, uint32_t slower)
{
    uint32_t seen = 0;
    for (size_t bin = BINS; bin-- > 0;) {
        seen += times->histogram[bin].count;
        if (seen > slower)
            return times->histogram[bin].longest_ms;
    }
    return 0;
}

time_summary timings_summary(const timings *times)
{
    return (time_summary){.mean = times->steps ? times->total_ms / times->steps : 0,
                          .p50 = time_exceeded_by(times, times->steps / 2),
                          .p99 = time_exceeded_by(times, steps_past_p99(times->steps)),
                          .max = time_exceeded_by(times, 0)};
}
