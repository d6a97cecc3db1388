/* Every box against every other. */
#include "collision/broad/strategy.h"

#include "kernels.h"

enum { ROWS_PER_TASK = 128 };

typedef struct brute_job {
    pair_pool *pool;
    box_columns columns;
} brute_job;

static void scan_rows(void *context, uint32_t chunk, uint32_t worker)
{
    const brute_job *job = context;
    if (job->pool->found > job->pool->limit)
        return;
    span rows = chunk_span(job->pool->input->active, ROWS_PER_TASK, chunk);
    pair_feed feed;
    pair_feed_open(&feed, job->pool, worker);
    job->pool->context->kernels->broad->scan(&job->columns, rows.begin, rows.end, &feed.hits);
    pair_feed_drain(&feed.hits);
}

bool brute_find_among(pair_pool *pool, uint32_t rows)
{
    const stage_context *context = pool->context;
    void *words =
        ARENA_ARRAY(context->arena, uint32_t, COLUMN_ARRAYS * ((size_t)rows + COLUMN_PADDING));
    if (!words)
        return false;
    brute_job job = {pool, columns_in(words, rows)};
    for (uint32_t row = 0; row < rows; row++)
        job.columns.tag[row] = tag_of_row(pool->input, row);
    context->kernels->broad->fill_columns(&job.columns, pool->input->box);
    team_for(context->team, chunk_count(pool->input->active, ROWS_PER_TASK), scan_rows, &job);
    return true;
}

bool brute_find(broad_phase *broad, pair_pool *pool)
{
    (void)broad;
    return brute_find_among(pool, pool->input->count);
}
