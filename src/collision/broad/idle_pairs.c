#include "collision/broad/idle_pairs.h"

#include "collision/broad/tree_search.h"

#include <string.h>

enum { PAIRS_PER_TASK = 8 * HIT_BATCH };

typedef struct weeding {
    const broad_input *input;
    const table *shapes;
    idle_pair *pairs;
    uint32_t count;
    uint32_t *kept; /* by each task, at the start of its share */
} weeding;

static void weed_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    (void)worker;
    const weeding job = *(weeding *)context;
    const table shapes = *job.shapes;
    const broad_input input = *job.input;
    span share = chunk_span(job.count, PAIRS_PER_TASK, chunk);
    uint32_t end = share.begin;
    for (uint32_t i = share.begin; i < share.end; i++) {
        idle_pair pair = job.pairs[end] = job.pairs[i];
        uint32_t awake = shapes.row_of_slot[pair.awake];
        uint32_t idle = shapes.row_of_slot[pair.idle];
        bool awake_lives = slot_is_live(&shapes, pair.awake);
        bool idle_lives = slot_is_live(&shapes, pair.idle);
        bool holds = awake_lives & idle_lives & (awake < input.active) & (idle >= input.active) &
                     (idle < input.count);
        end += holds & !input.moved[holds ? awake : 0];
    }
    job.kept[chunk] = end - share.begin;
}

static bool weed(list *pairs, const broad_input *input, const table *shapes,
                 const stage_context *context)
{
    uint32_t chunks = chunk_count(pairs->count, PAIRS_PER_TASK);
    weeding job = {input, shapes, pairs->storage.data, pairs->count,
                   ARENA_ARRAY(context->arena, uint32_t, chunks)};
    if (!job.kept)
        return false;
    team_for(context->team, chunks, weed_chunk, &job);
    pairs->count = 0;
    for (size_t chunk = 0; chunk < chunks; pairs->count += job.kept[chunk++])
        memmove(job.pairs + pairs->count, job.pairs + chunk * PAIRS_PER_TASK,
                job.kept[chunk] * sizeof *job.pairs);
    return true;
}

/* A pool with no pages, which only counts. */
typedef struct appending {
    pair_pool pool;
    const uint32_t *slot_of_row;
    idle_pair *pairs;
} appending;

static bool append_hits(hit_list *hits)
{
    appending *job = (appending *)((pair_feed *)hits)->pool;
    rows_for_idle_ids(hits);
    uint32_t count = pair_feed_screen(hits);
    uint64_t at = atomic_fetch_add_explicit(&job->pool.found, count, memory_order_relaxed);
    for (uint32_t i = 0; i < count && at + count <= job->pool.room; i++)
        job->pairs[at + i] =
            (idle_pair){job->slot_of_row[hits->a[i]], job->slot_of_row[hits->b[i]]};
    return at + count <= job->pool.limit;
}

scree_status idle_pairs_update(idle_pairs *known, const broad_input *input, const table *shapes,
                               const stage_context *context)
{
    list *pairs = &known->pairs;
    pairs->count = known->is_current ? pairs->count : 0;
    if (!weed(pairs, input, shapes, context))
        return SCREE_NO_MEMORY;
    /* Workers cannot allocate, so a search that overflows only counts, and is run once more. */
    for (;;) {
        appending job = {.pool = {.input = input,
                                  .context = context,
                                  .room = (uint32_t)(pairs->storage.bytes / sizeof(idle_pair)),
                                  .limit = pair_limit(input),
                                  .found = pairs->count},
                         .slot_of_row = shapes->slot_of_row,
                         .pairs = pairs->storage.data};
        search_idle_trees(&job.pool, append_hits);
        if (job.pool.found > job.pool.limit)
            return SCREE_LIMIT;
        uint32_t found = (uint32_t)job.pool.found;
        if (found <= job.pool.room) {
            pairs->count = found;
            known->is_current = true;
            return SCREE_OK;
        }
        if (!list_reserve(pairs, context->heap, found - pairs->count + found / 4,
                          sizeof(idle_pair)))
            return SCREE_NO_MEMORY;
    }
}

static void feed_chunk(void *context, uint32_t chunk, uint32_t worker)
{
    pair_pool *pool = context;
    const list *known = &pool->input->known->pairs;
    const uint32_t *row_of_slot = pool->input->row_of_id;
    span share = chunk_span(known->count, HIT_BATCH, chunk);
    const idle_pair *pairs = LIST_ITEMS(known, idle_pair) + share.begin;
    pair_feed feed;
    pair_feed_open(&feed, pool, worker);
    for (uint32_t i = 0; i < share.end - share.begin; i++) {
        feed.hits.a[i] = row_of_slot[pairs[i].awake];
        feed.hits.b[i] = row_of_slot[pairs[i].idle];
    }
    pair_feed_store(&feed.hits, share.end - share.begin);
}

void feed_idle_pairs(pair_pool *pool)
{
    team_for(pool->context->team, chunk_count(pool->input->known->pairs.count, HIT_BATCH),
             feed_chunk, pool);
}
