/* A batch: copies of one world, in shards that threads take one at a time. Copies of a world that
 * is too large to share a tile are each a plain world, and count as shards of one. */
#pragma once

#include "world/batch/site.h"

/* The shards that one thread takes borrow its scratch memory, which then stays in cache. */
typedef struct batch_worker {
    alignas(CACHE_LINE) heap heap;
    arena arena;
} batch_worker;

typedef struct shard {
    scree_world *world;
    buffer own_values; /* what a copy keeps while it is reset */
} shard;

struct scree_batch {
    locked_heap host; /* every other heap here draws on it, from any thread */
    heap heap;
    team team;
    batch_worker *workers;
    scree_world *start; /* never stepped */
    buffer snapshot;    /* of the start */
    uint64_t snapshot_size;
    scree_world *spare; /* where a copy is saved from, or a snapshot is checked */
    tree_layout layout;
    shard *shards;
    uint32_t copies, copies_per_shard, shard_count;
};

/* Null if there is no memory. */
scree_batch *batch_create(const scree_world *world, uint32_t copies);
void batch_destroy(scree_batch *batch);

static inline span batch_copies_in(const scree_batch *batch, uint32_t shard)
{
    return chunk_span(batch->copies, batch->copies_per_shard, shard);
}

/* Of one of a shard's copies, by its number in the batch. */
static inline site batch_site(const scree_batch *batch, uint32_t shard, uint32_t copy)
{
    return site_in(batch->shards[shard].world, copy - shard * batch->copies_per_shard);
}

/* A task that fails sets the error's index to a copy. */
typedef scree_status shard_task(const void *context, uint32_t shard, scree_error *error);

/* Runs a task for every shard, and gives the first failure. `items` is about how many objects it
 * visits in each copy, since a small job is quicker without threads. */
scree_status batch_for_shards(const scree_batch *batch, uint32_t items, shard_task *task,
                              const void *context, scree_error *error);

/* The same for a task that takes scratch memory, and so has the batch to itself. */
scree_status batch_change_shards(scree_batch *batch, uint32_t items, shard_task *task,
                                 const void *context, scree_error *error);

scree_status batch_step(scree_batch *batch, float dt, scree_error *error);
