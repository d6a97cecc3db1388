#include "broad/tree_search.h"

#include "broad/strategy.h"
#include "kernels.h"

#include <string.h>

enum { ROWS_PER_TASK = 512 };

typedef struct tree_job {
    pair_pool *pool;
    quadtree trees[IDLE_TIERS];
    uint32_t tree_count;
    bool with_still_rows; /* they can only pair with items that moved */
    bool (*drain)(hit_list *hits);
    const uint8_t *is_oversized; /* for each active row */
} tree_job;

typedef struct tree_feed {
    pair_feed feed;
    const tree_job *job;
} tree_feed;

static void search_rows(void *context, uint32_t chunk, uint32_t worker)
{
    const tree_job *job = context;
    const broad_input *input = job->pool->input;
    const kernels *kernels = job->pool->context->kernels;
    if (job->pool->found > job->pool->limit)
        return;
    span rows = chunk_span(input->active, ROWS_PER_TASK, chunk);
    uint32_t tags[ROWS_PER_TASK];
    uint32_t count = 0;
    for (uint32_t row = rows.begin; row < rows.end; row++) {
        uint32_t moved = input->moved[row];
        tags[count] = row | (1 - moved) * TAG_STILL;
        count += moved | job->with_still_rows;
    }

    tree_feed out;
    pair_feed_open(&out.feed, job->pool, worker);
    out.feed.hits.drain = job->drain;
    out.job = job;
    uint32_t words[COLUMN_ARRAYS * (PACKET_SIZE + COLUMN_PADDING)];
    box_columns packet = columns_in(words, PACKET_SIZE);
    for (uint32_t i = 0; i < count; i += PACKET_SIZE) {
        packet.count = count - i < PACKET_SIZE ? count - i : PACKET_SIZE;
        memcpy(packet.tag, tags + i, packet.count * sizeof *tags);
        kernels->broad->fill_columns(&packet, input->box);
        for (uint32_t t = 0; t < job->tree_count; t++)
            kernels->tree->descend(&packet, job->trees[t].nodes, job->trees[t].items,
                                   &out.feed.hits);
    }
    job->drain(&out.feed.hits);
}

static void search_trees(tree_job *job)
{
    const pair_pool *pool = job->pool;
    team_for(pool->context->team, chunk_count(pool->input->active, ROWS_PER_TASK), search_rows,
             job);
}

static bool drain_idle(hit_list *hits)
{
    const uint32_t *row_of_id = ((pair_feed *)hits)->pool->input->row_of_id;
    for (uint32_t i = 0; i < hits->count; i++)
        hits->a[i] = row_of_id[hits->a[i]];
    return pair_feed_drain(hits);
}

void search_idle(pair_pool *pool)
{
    tree_job job = {.pool = pool, .drain = drain_idle};
    for (uint32_t t = 0; t < IDLE_TIERS; t++) {
        const idle_tier *tier = &pool->input->idle->tiers[t];
        if (tier->items)
            job.trees[job.tree_count++] = (quadtree){tier->nodes.data, tier->items};
    }
    search_trees(&job);
}

/* An oversized box meets itself, and two of them may each meet the other. */
static bool drain_oversized(hit_list *hits)
{
    const tree_job *job = ((tree_feed *)hits)->job;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < hits->count; i++) {
        uint32_t item = hits->a[i];
        uint32_t seeker = hits->b[i];
        hits->a[kept] = item;
        hits->b[kept] = seeker;
        bool both_still = item & seeker & TAG_STILL;
        bool repeated = job->is_oversized[seeker & TAG_ROW] && item >= seeker;
        kept += !both_still && !repeated;
    }
    hits->count = kept;
    return pair_feed_drain(hits);
}

bool search_oversized(pair_pool *pool, const uint32_t *tags, uint32_t count)
{
    if (!count)
        return true;
    arena *arena = pool->context->arena;
    quad_node *nodes = ARENA_ARRAY(arena, quad_node, quadtree_room(count, QUADTREE_LEAF_SIZE));
    uint8_t *is_oversized = ARENA_ARRAY(arena, uint8_t, pool->input->active);
    if (arena->failed)
        return false;
    tree_job job = {.pool = pool, .drain = drain_oversized, .is_oversized = is_oversized};
    memset(is_oversized, 0, pool->input->active);
    for (uint32_t i = 0; i < count; i++) {
        nodes[i] = (quad_node){.box = pool->input->box[tags[i] & TAG_ROW], .first = tags[i]};
        is_oversized[tags[i] & TAG_ROW] = 1;
        job.with_still_rows |= !(tags[i] & TAG_STILL);
    }
    job.trees[job.tree_count++] = quadtree_build(nodes, count, QUADTREE_LEAF_SIZE);
    search_trees(&job);
    return true;
}
