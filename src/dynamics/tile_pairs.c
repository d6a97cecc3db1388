#include "dynamics/tile_pairs.h"

#include "collision/pairs/buckets.h"

#include <stdatomic.h>

typedef struct plan_job {
    tiling *tiling;
    const pair_list *pairs;
    const shapes *shapes;
    const bodies *bodies;
    uint32_t *boundary; /* each tile's, at the place of its pairs, until they are sorted */
} plan_job;

static uint32_t level_of(const plan_job *job, uint32_t home, uint32_t pair)
{
    return level_between(home, job->tiling->tile_of_body[job->pairs->ends[pair].body_b]);
}

static void open_tile(tile *tile)
{
    if (!atomic_load_explicit(&tile->open, memory_order_relaxed))
        atomic_store_explicit(&tile->open, true, memory_order_relaxed);
}

/* Sorts a tile's boundary pairs by level, keeping the pair order within each. They are few, so each
 * level makes its own pass. */
static void sort_boundary_pairs(const plan_job *job, uint32_t home, const uint32_t *boundary,
                                uint32_t count)
{
    tile *tile = &job->tiling->tile[home];
    uint32_t at = tile->cut[1];
    for (uint32_t level = 1; level < MAX_LEVELS; level++) {
        for (uint32_t i = 0; i < count && at - tile->cut[1] < count; i++)
            if (level_of(job, home, boundary[i]) == level)
                job->tiling->pair_order[at++] = boundary[i];
        tile->cut[level + 1] = at;
    }
}

static void plan_tile(void *context, uint32_t home, uint32_t worker)
{
    (void)worker;
    const plan_job *job = context;
    tiling *tiling = job->tiling;
    tile *tile = &tiling->tile[home];
    span pairs = {0, 0};
    if (tile->shapes.end > tile->shapes.begin)
        pairs = (span){job->shapes->run[tile->shapes.begin].begin,
                       job->shapes->run[tile->shapes.end - 1].end};

    const pair_ends *ends = job->pairs->ends;
    uint32_t *order = tiling->pair_order;
    uint32_t *boundary = job->boundary + pairs.begin;
    size_t boundary_count = 0;
    uint32_t end = tile->bodies.end;
    uint32_t later_dynamic = job->bodies->dynamic - end;
    uint32_t later_awake = job->bodies->awake - end;
    bool pairs_outside = false;
    for (size_t p = pairs.begin; p < pairs.end; p++) {
        uint32_t beyond = ends[p].body_b - end;
        bool is_boundary = beyond < later_dynamic;
        pairs_outside |= beyond < later_awake;
        order[p - boundary_count] = boundary[boundary_count] = (uint32_t)p;
        boundary_count += is_boundary;
    }
    tile->cut[0] = pairs.begin;
    tile->cut[1] = pairs.end - (uint32_t)boundary_count;
    sort_boundary_pairs(job, home, boundary, (uint32_t)boundary_count);
    if (pairs_outside)
        open_tile(tile);
    for (uint32_t i = 0; i < boundary_count; i++)
        open_tile(&tiling->tile[tiling->tile_of_body[ends[boundary[i]].body_b]]);
    buckets_fill(&tile->buckets, job->pairs->pairing, order + tile->cut[0],
                 tile->cut[1] - tile->cut[0], boundary);
}

bool plan_tiles(tiling *tiling, const pair_list *pairs, const shapes *shapes, const bodies *bodies,
                const stage_context *context)
{
    plan_job job = {tiling, pairs, shapes, bodies,
                    ARENA_ARRAY(context->arena, uint32_t, pairs->count)};
    if (!job.boundary ||
        !buffer_reserve(&tiling->pair_storage, context->heap, sizeof(uint32_t) * pairs->count, 0))
        return false;
    tiling->pair_order = tiling->pair_storage.data;
    for (uint32_t t = 0; t < tiling->count; t++)
        atomic_init(&tiling->tile[t].open, false);
    team_for(context->team, tiling->count, plan_tile, &job);
    return true;
}
