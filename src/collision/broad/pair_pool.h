/* Collects every strategy's pairs, in any order and from any thread, and sorts them.
 *
 * Rows are cut into blocks. Each worker stores a pair under the block of its lower row, in pages of
 * its own, so that each block can then be sorted by one task, in cache. */
#pragma once

#include "collision/broad/broad_input.h"

#include <stdalign.h>
#include <stdatomic.h>

typedef struct pair_pool {
    const broad_input *input;
    const stage_context *context;
    uint32_t room;  /* pairs past this many are counted but not kept */
    uint32_t limit; /* and past this many the search stops */
    uint32_t block_bits, blocks;
    struct row_pair *pairs; /* in pages */
    uint32_t *older_page;   /* for each page, the one that its worker filled before in that block */
    uint32_t *cursors;      /* for each worker and block, where in `pairs` the next goes */
    uint32_t cursor_stride;
    alignas(CACHE_LINE) _Atomic uint64_t found;
    _Atomic uint64_t refused;
    _Atomic uint32_t pages_used;
    atomic_bool used_cohorts; /* some strip was dense enough */
} pair_pool;

/* Leaves positions in `pairs` within 32 bits. */
static inline uint32_t pair_limit(const broad_input *input)
{
    return input->max_pairs < INT32_MAX ? (uint32_t)input->max_pairs : INT32_MAX;
}

/* Takes memory from the arena; false if there is none. */
bool pair_pool_open(pair_pool *pool, const broad_input *input, const stage_context *context,
                    uint32_t room);

/* Writes what a pool with `found` <= `room` holds, as broad_pairs describes. */
bool pair_pool_sort(const pair_pool *pool, uint32_t *first, uint32_t *partner);

/* One task's buffer for the pool. Give `hits` to the kernels, and drain it once more at the end. */
typedef struct pair_feed {
    hit_list hits;
    pair_pool *pool;
    uint32_t worker;
} pair_feed;

void pair_feed_open(pair_feed *feed, pair_pool *pool, uint32_t worker);

/* Takes hits that are two tags, drops those that bodies, colliders or roles forbid, and stores the
 * rest. */
bool pair_feed_drain(hit_list *hits);

/* Its two halves. The first empties the list, and leaves that many pairs of rows at its start. */
uint32_t pair_feed_screen(hit_list *hits);
bool pair_feed_store(hit_list *hits, uint32_t count);
