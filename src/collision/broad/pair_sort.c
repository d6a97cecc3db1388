/* Turns a pool's pages into sorted runs, a block to a task. */
#include "collision/broad/pair_pool.h"

#include "base/counting.h"
#include "collision/broad/pair_pages.h"
#include "kernels.h"

#include <string.h>

/* Keeps a vector load at the end of one block's runs out of the next's. */
enum { RUN_PADDING = 16 };

enum { PAIR_WORDS = sizeof(row_pair) / sizeof(uint32_t) };

/* Walks the pages of one block, worker by worker. */
typedef struct page_walk {
    const pair_pool *pool;
    uint32_t block, next_worker, cursor;
} page_walk;

static bool next_page(page_walk *walk, span *pairs)
{
    const pair_pool *pool = walk->pool;
    while (!walk->cursor) {
        if (walk->next_worker == pool->context->team->threads)
            return false;
        walk->cursor = pool->cursors[walk->next_worker++ * pool->cursor_stride + walk->block];
    }
    uint32_t page = page_before(walk->cursor);
    *pairs = (span){page * PAGE, walk->cursor};
    walk->cursor = (pool->older_page[page] + 1) * PAGE;
    return true;
}

static inline __attribute__((always_inline)) void prefetch_page_before(const row_pair *pairs,
                                                                       uint32_t cursor)
{
    for (size_t back = PAGE; cursor && back; back -= CACHE_LINE / sizeof *pairs)
        __builtin_prefetch(pairs + cursor - back);
}

typedef struct sort_job {
    const pair_pool *pool;
    uint32_t *first, *partner;
    uint32_t *block_first; /* where each block's pairs begin */
    uint32_t *row_scratch; /* for each worker, row_words() */
    /* A block's partners before its runs are sorted. Each worker reuses `worker_pairs` of them,
     * which stay in its cache, or if that is 0, each block has its own. */
    uint32_t *unsorted;
    size_t worker_pairs;
} sort_job;

/* For each row of a block, where its next pair goes; then where the runs that are not empty begin.
 */
static size_t row_words(const pair_pool *pool)
{
    return ((size_t)2 << pool->block_bits) + RUN_PADDING;
}

/* A radix sort into `to`, which overwrites `from`. */
static void sort_long_run(uint32_t *from, uint32_t length, uint32_t highest, uint32_t *to)
{
    uint32_t *source = from;
    uint32_t *target = to;
    for (uint32_t shift = 0; shift < 32 && highest >> shift; shift += 8) {
        uint32_t place[257] = {0};
        for (uint32_t i = 0; i < length; i++)
            place[(source[i] >> shift & 255) + 1]++;
        for (uint32_t digit = 1; digit < 256; digit++)
            place[digit] += place[digit - 1];
        for (uint32_t i = 0; i < length; i++)
            target[place[source[i] >> shift & 255]++] = source[i];
        uint32_t *sorted = target;
        target = source;
        source = sorted;
    }
    if (source != to)
        memcpy(to, source, length * sizeof *to);
}

/* Turns each row's count into the start of its run within the block, and ends the list with their
 * sum. */
static void lay_out_runs(uint32_t *place, uint32_t rows, uint32_t *first, uint32_t block_first)
{
    uint32_t next = 0;
    for (uint32_t row = 0; row < rows; row++) {
        uint32_t count = place[row];
        first[row] = block_first + next;
        place[row] = next;
        next += count;
    }
    place[rows] = next;
}

static void sort_block(void *context, uint32_t block, uint32_t worker)
{
    const sort_job *job = context;
    const pair_pool *pool = job->pool;
    const broad_kernels *kernels = pool->context->kernels->broad;
    const row_pair *pairs = pool->pairs;
    span rows = chunk_span(pool->input->active, 1U << pool->block_bits, block);
    uint32_t block_first = job->block_first[block];
    uint32_t *partner = job->partner + block_first;
    uint32_t *place = job->row_scratch + worker * row_words(pool);
    uint32_t *start = place + ((size_t)1 << pool->block_bits) + 1;
    uint32_t *unsorted = job->unsorted + (job->worker_pairs ? worker * job->worker_pairs
                                                            : block_first + block * RUN_PADDING);

    span page;
    memset(place, 0, (rows.end - rows.begin) * sizeof *place);
    for (page_walk walk = {.pool = pool, .block = block}; next_page(&walk, &page);) {
        prefetch_page_before(pairs, walk.cursor);
        count_keys(&pairs[page.begin].lower, PAIR_WORDS, page.end - page.begin, place);
    }
    lay_out_runs(place, rows.end - rows.begin, job->first + rows.begin, block_first);
    uint32_t runs = kernels->list_runs(place, rows.end - rows.begin, start);
    for (page_walk walk = {.pool = pool, .block = block}; next_page(&walk, &page);)
        place_by_key(&pairs[page.begin].lower, &pairs[page.begin].higher, PAIR_WORDS,
                     page.end - page.begin, place, unsorted);

    if (kernels->sort_runs(unsorted, start, runs, partner))
        return;
    for (uint32_t r = 0; r < runs; r++)
        if (start[r + 1] - start[r] > SHORT_RUN)
            sort_long_run(unsorted + start[r], start[r + 1] - start[r], pool->input->count - 1,
                          partner + start[r]);
}

bool pair_pool_sort(const pair_pool *pool, uint32_t *first, uint32_t *partner)
{
    arena *arena = pool->context->arena;
    size_t threads = pool->context->team->threads;
    size_t room = pool->room + (size_t)pool->blocks * RUN_PADDING;
    sort_job job = {.pool = pool, .first = first};
    job.partner = partner;
    job.unsorted = ARENA_ARRAY(arena, uint32_t, room);
    job.row_scratch = ARENA_ARRAY(arena, uint32_t, row_words(pool) * threads);
    job.block_first = ARENA_ARRAY(arena, uint32_t, pool->blocks);
    if (arena->failed)
        return false;
    uint32_t total = 0;
    uint32_t largest = 0;
    for (uint32_t block = 0; block < pool->blocks; block++) {
        job.block_first[block] = total;
        span page;
        for (page_walk walk = {.pool = pool, .block = block}; next_page(&walk, &page);)
            total += page.end - page.begin;
        if (largest < total - job.block_first[block])
            largest = total - job.block_first[block];
    }
    if (largest + RUN_PADDING <= room / threads)
        job.worker_pairs = room / threads;
    first[pool->input->active] = total;
    team_for(pool->context->team, pool->blocks, sort_block, &job);
    return true;
}
