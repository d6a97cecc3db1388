/* Each strip is searched by one task, in scratch that stays in its core's cache. A large one is
 * only sorted by that task, and then swept in slices by them all. */
#include "collision/broad/strips.h"

#include "collision/broad/cohorts.h"
#include "collision/broad/strip.h"
#include "kernels.h"

#include <string.h>

enum {
    /* Testing this many probes against a whole strip costs about as much as sorting it. */
    FEW_PROBES = 48,
    /* A strip with more boxes has scratch of its own, or every worker would need as much. */
    LARGE_STRIP = 2048,
    SLICE = 512,
    /* A sweep that passes this many boxes for one probe gains from knowing their cohorts. */
    LONG_SWEEP = 64,
};

typedef struct strip_job {
    const strip_set *strips;
    pair_pool *pool;
    uint32_t passive;
    uint32_t *scratch;
    size_t worker_words;
    uint32_t *large_index; /* for each large strip, its place in `large` */
    struct large_strip *large;
    struct slice *slices;
} strip_job;

typedef struct large_strip {
    size_t scratch; /* where its words begin */
    strip sorted;   /* empty unless it is waiting to be swept */
} large_strip;

typedef struct slice {
    uint32_t large, index;
} slice;

static uint32_t strip_size(const strip_set *strips, uint32_t s)
{
    return strips->first[s + 1] - strips->first[s];
}

static bool has_cells(const strip_set *strips)
{
    return strips->layout.cells.steps_per_unit > 0;
}

/* The tags, `suffix_min` and the columns; then the table of cells, or the ends of the cohorts'
 * runs. The cohorts take the place of the tags. */
static size_t scratch_words(const strip_set *strips, uint32_t boxes)
{
    size_t words = (COLUMN_ARRAYS + 2) * ((size_t)boxes + COLUMN_PADDING);
    words += has_cells(strips) ? strip_cell_words(boxes) : boxes;
    return whole_lines(words * sizeof(uint32_t)) / sizeof(uint32_t);
}

/* Drops the boxes that collide with nothing in this strip. */
static uint32_t keep_colliders(const broad_input *shared, const uint32_t *tags, uint32_t count,
                               uint32_t *kept_tags)
{
    const broad_input input = *shared;
    collider any = {0};
    for (uint32_t i = 0; i < count; i++)
        any = colliders_joined(any, collider_of_row(&input, tags[i] & TAG_ROW));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        kept_tags[kept] = tags[i];
        kept +=
            colliders_collide(collider_union_of(collider_of_row(&input, tags[i] & TAG_ROW)), any);
    }
    return kept;
}

static uint32_t drop_sensors(const uint16_t *role, uint32_t *tags, uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t tag = tags[i];
        tags[kept] = tag;
        kept += !(role[tag & TAG_ROW] & ROLE_SENSOR);
    }
    return kept;
}

/* Moves the probes to the front and counts them, but stops once there are more than `enough`. */
static uint32_t put_probes_first(uint32_t *tags, uint32_t count, uint32_t passive, uint32_t enough)
{
    uint32_t probes = 0;
    for (uint32_t i = 0; i < count && probes <= enough; i++) {
        uint32_t tag = tags[i];
        if (tag & passive)
            continue;
        tags[i] = tags[probes];
        tags[probes++] = tag;
    }
    return probes;
}

static prefetch_list strip_after(const strip_job *job, uint32_t s)
{
    const strip_set *strips = job->strips;
    return (prefetch_list){job->pool->input->box, strips->tag + strips->first[s + 1],
                           strips->first[strips->layout.strips] - strips->first[s + 1]};
}

/* Whether a sample shows that more than a few probes have long sweeps. */
static bool is_dense(const strip *strip)
{
    enum { STRIDE = 16, FEW_SAMPLES = 2 };
    uint32_t long_sweeps = 0;
    for (uint32_t i = 0; i + LONG_SWEEP < strip->columns.count; i += STRIDE)
        long_sweeps += strip->suffix_min[i + LONG_SWEEP] <= strip->columns.max_x[i];
    return long_sweeps > FEW_SAMPLES;
}

static void sweep_probes(const strip *strip, span probes, const prefetch_list *next, hit_list *hits)
{
    if (strip->cohort)
        strip->kernels->sweep_cohorts(&strip->columns, strip->suffix_min, strip->cohort,
                                      strip->run_end, probes.begin, probes.end, hits);
    else
        strip->kernels->sweep(&strip->columns, strip->suffix_min, probes.begin, probes.end, next,
                              hits);
}

static void search_strip(void *context, uint32_t s, uint32_t worker)
{
    const strip_job *job = context;
    const broad_input *input = job->pool->input;
    const uint32_t *binned = job->strips->tag + job->strips->first[s];
    uint32_t count = strip_size(job->strips, s);
    if (count < 2 || job->pool->found > job->pool->limit)
        return;
    large_strip *large = count > LARGE_STRIP ? &job->large[job->large_index[s]] : NULL;
    uint32_t *tags = job->scratch + (large ? large->scratch : worker * job->worker_words);
    if (input->filter)
        count = keep_colliders(input, binned, count, tags);
    else
        memcpy(tags, binned, count * sizeof *tags);
    if (input->has_sensors)
        count = drop_sensors(input->role, tags, count);
    for (uint32_t i = 0; count && i < 8; i++)
        tags[count + i] = tags[0];

    size_t column = (size_t)count + COLUMN_PADDING;
    uint32_t enough = has_cells(job->strips) ? count : FEW_PROBES;
    strip strip = {.kernels = job->pool->context->kernels->broad,
                   .box = input->box,
                   .tag = tags,
                   .passive = job->passive,
                   .probes = put_probes_first(tags, count, job->passive, enough),
                   .suffix_min = (void *)(tags + column),
                   .columns = columns_in(tags + 2 * column, count),
                   .next = strip_after(job, s)};
    if (!strip.probes)
        return;

    pair_feed feed;
    pair_feed_open(&feed, job->pool, worker);
    uint32_t *spare = tags + (COLUMN_ARRAYS + 2) * column;
    if (strip.probes <= FEW_PROBES) {
        memcpy(strip.columns.tag, tags, count * sizeof *tags);
        strip.kernels->fill_columns(&strip.columns, input->box);
        strip.kernels->scan(&strip.columns, 0, strip.probes, &feed.hits);
    } else if (!has_cells(job->strips) ||
               !strip_search_cells(&strip, job->strips->layout.cells, spare, &feed.hits)) {
        strip_sort(&strip);
        if (has_cohorts(input) && is_dense(&strip)) {
            job->pool->used_cohorts = true;
            strip.cohort = tags;
            strip.run_end = spare;
            find_cohorts(input, strip.columns.tag, count, tags, spare);
        }
        if (large)
            large->sorted = strip;
        else
            sweep_probes(&strip, (span){0, count}, &strip.next, &feed.hits);
    }
    pair_feed_drain(&feed.hits);
}

static void sweep_slice(void *context, uint32_t i, uint32_t worker)
{
    const strip_job *job = context;
    if (job->pool->found > job->pool->limit)
        return;
    const strip *strip = &job->large[job->slices[i].large].sorted;
    span probes = chunk_span(strip->columns.count, SLICE, job->slices[i].index);
    pair_feed feed;
    pair_feed_open(&feed, job->pool, worker);
    sweep_probes(strip, probes, &(prefetch_list){0}, &feed.hits);
    pair_feed_drain(&feed.hits);
}

bool strips_search(const strip_set *strips, uint32_t passive, pair_pool *pool)
{
    const stage_context *context = pool->context;
    uint32_t all_tags = strips->first[strips->layout.strips];
    uint32_t most_large = all_tags / LARGE_STRIP;
    strip_job job = {.strips = strips, .pool = pool, .passive = passive};
    job.worker_words = scratch_words(strips, all_tags < LARGE_STRIP ? all_tags : LARGE_STRIP);
    job.large_index = ARENA_ARRAY(context->arena, uint32_t, strips->layout.strips);
    job.large = ARENA_ARRAY(context->arena, large_strip, most_large);
    job.slices = ARENA_ARRAY(context->arena, slice, all_tags / SLICE + most_large);
    if (context->arena->failed)
        return false;
    size_t words = context->team->threads * job.worker_words;
    uint32_t large_count = 0;
    for (uint32_t s = 0; s < strips->layout.strips; s++) {
        if (strip_size(strips, s) <= LARGE_STRIP)
            continue;
        job.large_index[s] = large_count;
        job.large[large_count++] = (large_strip){.scratch = words};
        words += scratch_words(strips, strip_size(strips, s));
    }
    job.scratch = ARENA_ARRAY(context->arena, uint32_t, words);
    if (!job.scratch)
        return false;
    team_for(context->team, strips->layout.strips, search_strip, &job);

    uint32_t slice_count = 0;
    for (uint32_t large = 0; large < large_count; large++)
        for (uint32_t i = 0; i < chunk_count(job.large[large].sorted.columns.count, SLICE); i++)
            job.slices[slice_count++] = (slice){large, i};
    team_for(context->team, slice_count, sweep_slice, &job);
    return true;
}
