#include "collision/broad/pair_pool.h"

#include "base/counting.h"
#include "collision/broad/pair_pages.h"
#include "kernels.h"

#include <string.h>

enum { LEAST_BLOCK_BITS = 10, MOST_BLOCKS = 256 };

bool pair_pool_open(pair_pool *pool, const broad_input *input, const stage_context *context,
                    uint32_t room)
{
    *pool = (pair_pool){.input = input, .context = context, .room = room};
    pool->limit = pair_limit(input);
    pool->block_bits = LEAST_BLOCK_BITS;
    while (input->active >> pool->block_bits >= MOST_BLOCKS)
        pool->block_bits++;
    pool->blocks = chunk_count(input->active, 1U << pool->block_bits);
    pool->cursor_stride =
        (uint32_t)(whole_lines(pool->blocks * sizeof(uint32_t)) / sizeof(uint32_t));

    size_t threads = context->team->threads;
    size_t pages = room / PAGE + threads * pool->blocks;
    pool->pairs = ARENA_ARRAY(context->arena, row_pair, pages * PAGE);
    pool->older_page = ARENA_ARRAY(context->arena, uint32_t, pages);
    pool->cursors = ARENA_ARRAY(context->arena, uint32_t, threads * pool->cursor_stride);
    if (context->arena->failed)
        return false;
    memset(pool->cursors, 0, threads * pool->cursor_stride * sizeof *pool->cursors);
    return true;
}

void pair_feed_open(pair_feed *feed, pair_pool *pool, uint32_t worker)
{
    feed->hits.drain = pair_feed_drain;
    feed->hits.count = 0;
    feed->pool = pool;
    feed->worker = worker;
}

static inline bool is_allowed(const broad_input *input, const uint16_t *role, uint32_t a,
                              uint32_t b)
{
    bool apart = !input->body || input->body[a] != input->body[b];
    bool collide =
        !input->filter || colliders_collide(collider_of_row(input, a), collider_of_row(input, b));
    bool solid = !role || !(((role[a] | role[b]) & ROLE_SENSOR) | (role[a] & role[b] & ROLE_FIXED));
    return apart & collide & solid;
}

/* Often all are allowed, and then nothing need be moved. */
static uint32_t keep_allowed(const broad_input *shared, const uint16_t *role, hit_list *hits,
                             uint32_t count)
{
    const broad_input input = *shared;
    bool allowed[HIT_ROOM];
    uint32_t all = 0;
    for (uint32_t i = 0; i < count; i++)
        all += allowed[i] = is_allowed(&input, role, hits->a[i], hits->b[i]);
    uint32_t kept = 0;
    for (uint32_t i = 0; all < count && kept < all; i++) {
        hits->a[kept] = hits->a[i];
        hits->b[kept] = hits->b[i];
        kept += allowed[i];
    }
    return all;
}

static uint32_t take_page(pair_pool *pool, uint32_t cursor)
{
    uint32_t page = atomic_fetch_add_explicit(&pool->pages_used, 1, memory_order_relaxed);
    pool->older_page[page] = page_before(cursor);
    return page * PAGE;
}

static inline uint32_t take_place(pair_pool *pool, uint32_t *cursor)
{
    uint32_t place = *cursor;
    if (__builtin_expect(place % PAGE == 0, 0))
        place = take_page(pool, place);
    *cursor = place + 1;
    return place;
}

static inline void put_pair(row_pair *at, uint32_t lower, uint32_t higher)
{
    /* There are more streams than the hardware's prefetcher follows. */
    __builtin_prefetch(at + CACHE_LINE / sizeof *at, 1);
    *at = (row_pair){lower, higher};
}

/* Eight at a time, for the reason that base/counting.h gives. */
static void store_pairs(pair_pool *pool, uint32_t worker, const hit_list *hits, uint32_t count)
{
    uint32_t *cursors = pool->cursors + (size_t)worker * pool->cursor_stride;
    row_pair *pairs = pool->pairs;
    uint32_t bits = pool->block_bits;
    uint32_t within = (1U << bits) - 1;
    size_t i = 0;
    for (; i + 8 <= count; i += 8) {
        uint32_t at[8];
        FOR_EIGHT(k) at[k] = hits->a[i + k] >> bits;
        uint32_t mixed = 0;
        FOR_EIGHT(k) mixed |= at[k] ^ at[0];
        uint32_t cursor = cursors[at[0]];
        if (!mixed && (cursor - 1) % PAGE < PAGE - 8) {
            cursors[at[0]] = cursor + 8;
            FOR_EIGHT(k) pairs[cursor + k] = (row_pair){hits->a[i + k] & within, hits->b[i + k]};
            continue;
        }
        FOR_EIGHT(k) at[k] = take_place(pool, &cursors[at[k]]);
        FOR_EIGHT(k) put_pair(&pairs[at[k]], hits->a[i + k] & within, hits->b[i + k]);
    }
    for (; i < count; i++)
        put_pair(&pairs[take_place(pool, &cursors[hits->a[i] >> bits])], hits->a[i] & within,
                 hits->b[i]);
}

uint32_t pair_feed_screen(hit_list *hits)
{
    pair_pool *pool = ((pair_feed *)hits)->pool;
    const broad_input *input = pool->input;
    uint32_t overlaps = hits->count;
    bool any_fixed =
        pool->context->kernels->broad->order_hits(hits, input->active - input->kinematic);
    const uint16_t *role = any_fixed || input->has_sensors ? input->role : NULL;
    uint32_t count =
        input->body || input->filter || role ? keep_allowed(input, role, hits, overlaps) : overlaps;
    hits->count = 0;
    if (count < overlaps)
        atomic_fetch_add_explicit(&pool->refused, overlaps - count, memory_order_relaxed);
    return count;
}

bool pair_feed_store(hit_list *hits, uint32_t count)
{
    const pair_feed *feed = (pair_feed *)hits;
    pair_pool *pool = feed->pool;
    if (!count)
        return true;
    uint64_t found = count + atomic_fetch_add_explicit(&pool->found, count, memory_order_relaxed);
    if (found <= pool->room)
        store_pairs(pool, feed->worker, hits, count);
    return found <= pool->limit;
}

bool pair_feed_drain(hit_list *hits)
{
    return pair_feed_store(hits, pair_feed_screen(hits));
}
