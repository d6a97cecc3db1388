#include "collision/broad/tree_search.h"

#include "collision/broad/idle_batch.h"
#include "kernels.h"

#include <string.h>

enum { ROWS_PER_TASK = 512 };

#define NO_BODY UINT32_MAX

typedef struct tree_job {
    pair_pool *pool;
    quadtree trees[IDLE_TIERS];
    uint32_t tree_count;
    span rows;
    uint32_t skipped_body; /* whose rows can pair with no item, or NO_BODY */
    bool with_still_rows;  /* they can only pair with items that moved */
    bool (*drain)(hit_list *hits);
    const uint8_t *is_item; /* for each active row */
} tree_job;

typedef struct tree_feed {
    pair_feed feed;
    const tree_job *job;
} tree_feed;

static uint32_t drop_unpairable(const tree_job *job, uint32_t *tags, uint32_t count)
{
    const broad_input *input = job->pool->input;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = tags[i] & TAG_ROW;
        tags[kept] = tags[i];
        kept +=
            !is_sensor_row(input, row) && (!input->body || input->body[row] != job->skipped_body);
    }
    return kept;
}

static void search_rows(void *context, uint32_t chunk, uint32_t worker)
{
    const tree_job *job = context;
    const broad_input *input = job->pool->input;
    const kernels *kernels = job->pool->context->kernels;
    if (job->pool->found > job->pool->limit)
        return;
    span rows = chunk_span(job->rows.end - job->rows.begin, ROWS_PER_TASK, chunk);
    rows = (span){job->rows.begin + rows.begin, job->rows.begin + rows.end};
    uint32_t tags[ROWS_PER_TASK];
    uint32_t count = 0;
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        uint32_t moved = input->moved[row];
        tags[count] = row | (1 - moved) * TAG_STILL;
        count += moved | job->with_still_rows;
    }
    if (input->has_sensors || job->skipped_body != NO_BODY)
        count = drop_unpairable(job, tags, count);

    tree_feed out;
    pair_feed_open(&out.feed, job->pool, worker);
    out.feed.hits.drain = job->drain;
    out.job = job;
    uint32_t words[COLUMN_ARRAYS * (MOST_PROBES + COLUMN_PADDING)];
    box_columns probes = columns_in(words, MOST_PROBES);
    for (uint32_t i = 0; i < count; i += MOST_PROBES) {
        probes.count = count - i < MOST_PROBES ? count - i : MOST_PROBES;
        memcpy(probes.tag, tags + i, probes.count * sizeof *tags);
        kernels->broad->fill_columns(&probes, input->box);
        for (uint32_t t = 0; t < job->tree_count; t++)
            quadtree_query_batch(&job->trees[t], kernels, &probes, &out.feed.hits);
    }
    job->drain(&out.feed.hits);
}

static void search_trees(tree_job *job)
{
    const pair_pool *pool = job->pool;
    team_for(pool->context->team, chunk_count(job->rows.end - job->rows.begin, ROWS_PER_TASK),
             search_rows, job);
}

void rows_for_idle_ids(hit_list *hits)
{
    const uint32_t *row_of_id = ((pair_feed *)hits)->pool->input->row_of_id;
    for (uint32_t i = 0; i < hits->count; i++)
        hits->a[i] = row_of_id[hits->a[i]];
}

bool drain_idle_ids(hit_list *hits)
{
    rows_for_idle_ids(hits);
    return pair_feed_drain(hits);
}

void search_idle_around(const aabb *box, const uint32_t *tags, uint32_t count, pair_feed *out)
{
    const idle_tier *tiers = out->pool->input->idle->tiers;
    uint32_t words[COLUMN_ARRAYS * (MOST_PROBES + COLUMN_PADDING)];
    box_columns probes = columns_in(words, MOST_PROBES);
    for (uint32_t first = 0; first < count; first += MOST_PROBES) {
        probes.count = count - first < MOST_PROBES ? count - first : MOST_PROBES;
        for (uint32_t i = 0; i < probes.count + 8; i++) {
            put_in_columns(&probes, i, i < probes.count ? box[first + i] : NO_BOX);
            probes.tag[i] = i < probes.count ? tags[first + i] : 0;
        }
        for (uint32_t t = 0; t < IDLE_TIERS; t++)
            quadtree_query_batch(&tiers[t].tree, out->pool->context->kernels, &probes, &out->hits);
    }
}

static void search_index(pair_pool *pool, const idle_index *index, span rows,
                         bool (*drain)(hit_list *hits))
{
    tree_job job = {.pool = pool, .rows = rows, .skipped_body = NO_BODY, .drain = drain};
    for (uint32_t t = 0; t < IDLE_TIERS; t++) {
        const idle_tier *tier = &index->tiers[t];
        if (tier->tree.items.count)
            job.trees[job.tree_count++] = tier->tree;
    }
    search_trees(&job);
}

void search_idle_trees(pair_pool *pool, bool (*drain)(hit_list *hits))
{
    const broad_input *input = pool->input;
    uint32_t dynamic = input->active - input->kinematic;
    search_index(pool, input->idle, (span){0, dynamic}, drain);
    if (input->sleepers)
        search_index(pool, input->sleepers, (span){dynamic, input->active}, drain);
}

/* An item finds itself, and two of them each find the other. */
static bool drain_items(hit_list *hits)
{
    const tree_job *job = ((tree_feed *)hits)->job;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < hits->count; i++) {
        uint32_t item = hits->a[i];
        uint32_t probe = hits->b[i];
        hits->a[kept] = item;
        hits->b[kept] = probe;
        bool repeated = job->is_item[probe & TAG_ROW] && (item & TAG_ROW) >= (probe & TAG_ROW);
        kept += !repeated;
    }
    hits->count = kept;
    return pair_feed_drain(hits);
}

/* Finds the pairs that some active boxes make with the active rows before `end`. */
static bool search_tagged(pair_pool *pool, const uint32_t *tags, uint32_t count, uint32_t end,
                          const uint8_t *is_item)
{
    if (!count)
        return true;
    const broad_input *input = pool->input;
    aabb *box = ARENA_ARRAY(pool->context->arena, aabb, count);
    if (!box)
        return false;
    tree_job job = {.pool = pool,
                    .rows = {0, end},
                    .skipped_body = input->body ? input->body[tags[0] & TAG_ROW] : NO_BODY,
                    .drain = drain_items,
                    .is_item = is_item};
    for (uint32_t i = 0; i < count; i++) {
        box[i] = input->box[tags[i] & TAG_ROW];
        job.with_still_rows |= !(tags[i] & TAG_STILL);
        if (input->body && input->body[tags[i] & TAG_ROW] != job.skipped_body)
            job.skipped_body = NO_BODY;
    }
    quad_source source = {box, tags, count, QUADTREE_LEAF_SIZE};
    if (!quadtree_build(source, pool->context, &job.trees[job.tree_count++]))
        return false;
    search_trees(&job);
    return true;
}

/* The fixed ones get a tree of their own, which no fixed row searches. */
bool search_with_tree(pair_pool *pool, const uint32_t *tags, uint32_t count)
{
    if (!count)
        return true;
    const broad_input *input = pool->input;
    uint32_t *sorted = ARENA_ARRAY(pool->context->arena, uint32_t, count);
    uint8_t *is_item = ARENA_ARRAY(pool->context->arena, uint8_t, input->active);
    if (pool->context->arena->failed)
        return false;
    memset(is_item, 0, input->active);
    uint32_t dynamic = input->active - input->kinematic;
    uint32_t loose = 0;
    uint32_t fixed = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = tags[i] & TAG_ROW;
        is_item[row] = 1;
        if (!is_sensor_row(input, row))
            sorted[row < dynamic ? loose++ : count - ++fixed] = tags[i];
    }
    return search_tagged(pool, sorted, loose, input->active, is_item) &&
           search_tagged(pool, sorted + count - fixed, fixed, dynamic, is_item);
}
