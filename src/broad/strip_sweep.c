/* Each strip is sorted and swept by one task, in scratch that stays in its core's cache. */
#include "broad/strips.h"

#include "base/sort.h"
#include "broad/strategy.h"
#include "kernels.h"

#include <string.h>

enum {
    /* Testing this many moved boxes against a whole strip costs about as much as sorting it. */
    FEW_MOVED = 48,
    /* The mean number of earlier boxes in a box's bucket above which buckets are too coarse. */
    CROWDED = 8,
    /* A strip with more boxes has scratch of its own, or every worker would need as much. */
    LARGE_STRIP = 2048,
};

typedef struct sweep_job {
    const strip_set *strips;
    pair_pool *pool;
    uint32_t *scratch;
    size_t worker_words;
    size_t *own_scratch; /* for each large strip, where in `scratch` its words begin */
} sweep_job;

/* The columns and one spare. */
static size_t scratch_words(uint32_t boxes)
{
    size_t words = (COLUMN_ARRAYS + 1) * ((size_t)boxes + COLUMN_PADDING);
    return whole_lines(words * sizeof(uint32_t)) / sizeof(uint32_t);
}

/* Drops the boxes that collide with nothing here, so that a crowd of them is not swept at all. */
static uint32_t keep_colliders(const collision_filter *filter, uint32_t *tags, uint32_t count)
{
    collision_filter any = {0, 0};
    for (uint32_t i = 0; i < count; i++) {
        any.category |= filter[tags[i] & TAG_ROW].category;
        any.mask |= filter[tags[i] & TAG_ROW].mask;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t tag = tags[i];
        tags[kept] = tag;
        kept += filters_collide(filter[tag & TAG_ROW], any);
    }
    return kept;
}

/* Moves the tags of moved boxes to the front. Gives up, with some number above FEW_MOVED, if there
 * are more than that. */
static uint32_t put_moved_first(uint32_t *tags, uint32_t count)
{
    uint32_t moved = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t tag = tags[i];
        if (tag & TAG_STILL)
            continue;
        tags[i] = tags[moved];
        tags[moved] = tag;
        if (++moved > FEW_MOVED)
            break;
    }
    return moved;
}

/* One counting pass, with as many equal buckets as boxes: the sweep needs no finer order. False if
 * the boxes bunch up in few buckets, as when one is far from the rest. */
static bool sort_roughly(const uint32_t *tags, const float *x, uint32_t count, float left,
                         float right, uint32_t *spare, uint32_t *sorted)
{
    uint32_t *bucket = spare;
    uint32_t *place = spare + count;
    float last = (float)(count - 1);
    float scale = last / (right - left);
    uint64_t crowding = 0;
    memset(place, 0, count * sizeof *place);
    for (uint32_t i = 0; i < count; i++) {
        float position = (x[i] - left) * scale;
        bucket[i] = position < last ? (uint32_t)position : count - 1;
        crowding += place[bucket[i]]++;
    }
    if (crowding > (uint64_t)CROWDED * count)
        return false;
    counts_to_places(place, 1, count, count);
    for (uint32_t i = 0; i < count; i++)
        sorted[place[bucket[i]]++] = tags[i];
    return true;
}

/* `items` has room for twice `count`. */
static void sort_exactly(const aabb *box, const uint32_t *tags, uint32_t count, uint64_t *items,
                         uint32_t *sorted)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &box[tags[i] & TAG_ROW].min_x, sizeof bits);
        uint32_t ascending = bits >> 31 ? ~bits : bits | 1U << 31;
        items[i] = (uint64_t)ascending << 32 | tags[i];
    }
    sort_by_high_half_alone(items, count, items + count);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = (uint32_t)items[i];
}

/* Fills the column of tags, in about the order of min_x. The others serve as scratch meanwhile. */
static void sort_strip(const aabb *box, const uint32_t *tags, const box_columns *columns,
                       float *spare)
{
    uint32_t count = columns->count;
    float *x = spare;
    float left = INFINITY;
    float right = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        x[i] = box[tags[i] & TAG_ROW].min_x;
        left = left < x[i] ? left : x[i];
        right = right > x[i] ? right : x[i];
    }
    if (!sort_roughly(tags, x, count, left, right, (void *)columns->min_x, columns->tag))
        sort_exactly(box, tags, count, (void *)columns->min_x, columns->tag);
}

static void sweep_strip(void *context, uint32_t strip, uint32_t worker)
{
    const sweep_job *job = context;
    const broad_input *input = job->pool->input;
    const broad_kernels *kernels = job->pool->context->kernels->broad;
    uint32_t *tags = job->strips->tag + job->strips->first[strip];
    uint32_t count = job->strips->first[strip + 1] - job->strips->first[strip];
    uint32_t *words =
        job->scratch + (count > LARGE_STRIP ? job->own_scratch[strip] : worker * job->worker_words);
    if (input->filter)
        count = keep_colliders(input->filter, tags, count);
    uint32_t moved = put_moved_first(tags, count);
    if (!moved || count < 2 || job->pool->found > job->pool->limit)
        return;

    box_columns columns = columns_in(words, count);
    float *spare = (void *)(columns.tag + count + COLUMN_PADDING);
    pair_feed feed;
    pair_feed_open(&feed, job->pool, worker);
    if (moved <= FEW_MOVED) {
        memcpy(columns.tag, tags, count * sizeof *tags);
        kernels->fill_columns(&columns, input->box);
        kernels->scan(&columns, 0, moved, &feed.hits);
    } else {
        sort_strip(input->box, tags, &columns, spare);
        kernels->fill_columns(&columns, input->box);
        kernels->sweep(&columns, spare, &feed.hits);
    }
    pair_feed_drain(&feed.hits);
}

bool strips_sweep(const strip_set *strips, pair_pool *pool)
{
    const stage_context *context = pool->context;
    uint32_t all_tags = strips->first[strips->count];
    sweep_job job = {.strips = strips, .pool = pool};
    job.worker_words = scratch_words(all_tags < LARGE_STRIP ? all_tags : LARGE_STRIP);
    job.own_scratch = ARENA_ARRAY(context->arena, size_t, strips->count);
    if (!job.own_scratch)
        return false;
    size_t words = context->team->threads * job.worker_words;
    for (uint32_t s = 0; s < strips->count; s++) {
        uint32_t count = strips->first[s + 1] - strips->first[s];
        job.own_scratch[s] = words;
        words += count > LARGE_STRIP ? scratch_words(count) : 0;
    }
    job.scratch = ARENA_ARRAY(context->arena, uint32_t, words);
    if (!job.scratch)
        return false;
    team_for(context->team, strips->count, sweep_strip, &job);
    return true;
}
