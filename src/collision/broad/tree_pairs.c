/* The `quadtree` strategy. The active boxes get a new tree in each call. Each leaf goes down it to
 * find the leaves that it overlaps, and only their items are tested. */
#include "collision/broad/strategy.h"

#include "kernels.h"

#include <string.h>

/* The union over a leaf's items, so that leaves that do not collide, or whose items have
 * not moved, are not tested item by item. */
typedef struct leaf_summary {
    collider collider;
    bool moved;
} leaf_summary;

typedef struct tree_job {
    pair_pool *pool;
    quadtree tree;
    leaf_summary *summary; /* null if there are no filters and all have moved */
    atomic_bool has_still_leaves;
    collider *of_task, all; /* the unions over each task's leaves, and over them all */
} tree_job;

/* One task's lists. Draining the first fills the second. */
typedef struct leaf_chain {
    hit_list leaf_pairs;
    pair_feed feed;
    const tree_job *job;
    const uint32_t *leaf_of_probe;
} leaf_chain;

static span leaves_of_task(const quadtree *tree, uint32_t task)
{
    return chunk_span(QUADRANTS * tree->branch_count, MOST_PROBES, task);
}

static bool holds_items(const quadtree *tree, uint32_t leaf)
{
    const uint32_t *edge = leaf_edges(tree, leaf);
    return tree->branches[leaf / QUADRANTS].leaves >> leaf % QUADRANTS & (edge[0] < edge[1]);
}

static void summarise(void *context, uint32_t task, uint32_t worker)
{
    (void)worker;
    tree_job *job = context;
    const broad_input input = *job->pool->input;
    span leaves = leaves_of_task(&job->tree, task);
    bool any_still = false;
    collider all = {0};
    for (uint32_t leaf = leaves.begin; leaf < leaves.end; leaf++) {
        leaf_summary sum = {.collider.filter = {!input.filter, !input.filter}};
        if (holds_items(&job->tree, leaf)) {
            const uint32_t *edge = leaf_edges(&job->tree, leaf);
            for (uint32_t i = edge[0]; i < edge[1]; i++) {
                uint32_t tag = job->tree.items.tag[i];
                sum.moved |= !(tag & TAG_STILL);
                if (input.filter)
                    sum.collider =
                        colliders_joined(sum.collider, collider_of_row(&input, tag & TAG_ROW));
            }
            any_still |= !sum.moved;
        }
        job->summary[leaf] = sum;
        all = colliders_joined(all, sum.collider);
    }
    job->of_task[task] = all;
    if (any_still)
        job->has_still_leaves = true;
}

/* A pair belongs to its earlier leaf, unless that one is still and so is no probe. */
static uint32_t keep_candidates(const tree_job *job, hit_list *pairs)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < pairs->count; i++) {
        uint32_t a = pairs->a[i];
        uint32_t b = pairs->b[i];
        pairs->a[kept] = a;
        pairs->b[kept] = b;
        bool ours =
            (*leaf_edges(&job->tree, a) <= *leaf_edges(&job->tree, b)) | !job->summary[b].moved;
        kept += ours & colliders_collide(job->summary[a].collider, job->summary[b].collider);
    }
    return kept;
}

static bool drain_leaf_pairs(hit_list *pairs)
{
    leaf_chain *chain = (leaf_chain *)pairs;
    const tree_job *job = chain->job;
    for (uint32_t i = 0; i < pairs->count; i++)
        pairs->a[i] = chain->leaf_of_probe[pairs->a[i]];
    if (job->summary)
        pairs->count = keep_candidates(job, pairs);
    bool go_on =
        job->pool->context->kernels->tree->overlap_leaves(&job->tree, pairs, &chain->feed.hits);
    pairs->count = 0;
    return go_on;
}

static bool is_probe(const tree_job *job, uint32_t leaf)
{
    if (!job->summary)
        return holds_items(&job->tree, leaf);
    return job->summary[leaf].moved && colliders_collide(job->summary[leaf].collider, job->all);
}

static void pair_leaves(void *context, uint32_t task, uint32_t worker)
{
    const tree_job *job = context;
    const quadtree *tree = &job->tree;
    if (job->pool->found > job->pool->limit)
        return;
    uint32_t words[COLUMN_ARRAYS * (MOST_PROBES + COLUMN_PADDING)];
    uint32_t from[MOST_PROBES + 8] = {0};
    box_columns probes = columns_in(words, MOST_PROBES);
    uint32_t count = 0;
    span leaves = leaves_of_task(tree, task);
    for (uint32_t leaf = leaves.begin; leaf < leaves.end; leaf++) {
        put_in_columns(&probes, count, quadrant_bounds(tree, leaf));
        probes.tag[count] = leaf;
        from[count] = *leaf_edges(tree, leaf);
        count += is_probe(job, leaf);
    }
    for (uint32_t i = count; i < count + 8; i++)
        put_in_columns(&probes, i, NO_BOX);
    probes.count = count;

    leaf_chain chain;
    chain.leaf_pairs.drain = drain_leaf_pairs;
    chain.leaf_pairs.count = 0;
    chain.job = job;
    chain.leaf_of_probe = probes.tag;
    pair_feed_open(&chain.feed, job->pool, worker);
    job->pool->context->kernels->tree->descend(tree, &probes, job->has_still_leaves ? NULL : from,
                                               &chain.leaf_pairs);
    if (drain_leaf_pairs(&chain.leaf_pairs))
        pair_feed_drain(&chain.feed.hits);
}

static bool find_active_pairs(pair_pool *pool, uint32_t capacity)
{
    const broad_input *input = pool->input;
    const stage_context *context = pool->context;
    quad_source source = {input->box, NULL, input->active, capacity};
    if (memchr(input->moved, 0, input->active)) {
        uint32_t *tags = ARENA_ARRAY(context->arena, uint32_t, input->active);
        if (!tags)
            return false;
        for (uint32_t row = 0; row < input->active; row++)
            tags[row] = row | (1U - input->moved[row]) * TAG_STILL;
        source.ids = tags;
    }
    tree_job job = {.pool = pool};
    if (!quadtree_build(source, context, &job.tree))
        return false;
    uint32_t tasks = chunk_count(job.tree.branch_count, MOST_PROBES / QUADRANTS);
    if (source.ids || input->filter) {
        job.summary =
            ARENA_ARRAY(context->arena, leaf_summary, (size_t)QUADRANTS * job.tree.branch_count);
        job.of_task = ARENA_ARRAY(context->arena, collider, tasks);
        if (!job.summary || !job.of_task)
            return false;
        team_for(context->team, tasks, summarise, &job);
        for (uint32_t task = 0; task < tasks; task++)
            job.all = colliders_joined(job.all, job.of_task[task]);
    }
    team_for(context->team, tasks, pair_leaves, &job);
    return true;
}

bool quadtree_find(broad_phase *broad, pair_pool *pool)
{
    const broad_input *input = pool->input;
    if (!input->active || !memchr(input->moved, 1, input->active))
        return true;
    uint32_t capacity = broad->quadtree_capacity ? broad->quadtree_capacity : QUADTREE_LEAF_SIZE;
    if (!find_active_pairs(pool, capacity))
        return false;
    search_idle(pool);
    return true;
}
