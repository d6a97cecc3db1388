#include "dynamics/tile_pairs.h"

#include "base/counting.h"
#include "base/sort.h"
#include "kernels.h"

#include <stdatomic.h>

typedef struct plan_job {
    tiling *tiling;
    const pair_list *pairs;
    const shapes *shapes;
    const bodies *bodies;
    const kernels *kernels;
    uint32_t *other, *other_key; /* each tile's, at the place of its pairs */
} plan_job;

static void open_tile(tile *tile)
{
    if (!atomic_load_explicit(&tile->open, memory_order_relaxed))
        atomic_store_explicit(&tile->open, true, memory_order_relaxed);
}

/* Returns the number of levels whose groups are not all the tiles, or 1. */
static uint32_t find_group_ends(const tiling *tiling, uint32_t home, uint32_t *group_end)
{
    uint32_t level = 0;
    do {
        span tiles = tiles_of_group(tiling->count, level, home >> (GROUP_BITS * level));
        group_end[level++] = tiling->tile[tiles.end - 1].bodies.end;
    } while (groups_at_level(tiling->count, level) > 1);
    return level;
}

static void open_neighbours(const plan_job *job, span boundary)
{
    const tiling tiling = *job->tiling;
    const pair_ends *ends = job->pairs->ends;
    for (uint32_t i = boundary.begin; i < boundary.end; i++)
        open_tile(&tiling.tile[tiling.tile_of_body[ends[tiling.pair_order[i]].body_b]]);
}

static void plan_tile(void *context, uint32_t home, uint32_t worker)
{
    (void)worker;
    const plan_job *job = context;
    tile *tile = &job->tiling->tile[home];
    span pairs = {0, 0};
    if (tile->shapes.end > tile->shapes.begin)
        pairs = (span){job->shapes->run[tile->shapes.begin].begin,
                       job->shapes->run[tile->shapes.end - 1].end};
    uint32_t group_end[MAX_LEVELS];
    const split_input input = {
        .ends = job->pairs->ends,
        .pairing = job->pairs->pairing,
        .group_end = group_end,
        .levels = find_group_ends(job->tiling, home, group_end),
        .dynamic = job->bodies->dynamic,
        .awake = job->bodies->awake,
        .common = pairs.end > pairs.begin ? job->pairs->pairing[(pairs.begin + pairs.end) / 2] : 0};
    uint32_t *order = job->tiling->pair_order + pairs.begin;
    uint32_t *other = job->other + pairs.begin;
    uint32_t *other_key = job->other_key + pairs.begin;
    split_counts split = job->kernels->split_pairs(&input, pairs, order, other, other_key);

    uint32_t place[LEVEL_KEY + MAX_LEVELS] = {0};
    count_keys(other_key, 1, split.others, place);
    for (uint32_t key = 0, next = split.common; key < LEVEL_KEY + MAX_LEVELS; key++) {
        span run = {next, next + place[key]};
        place[key] = run.begin;
        next = run.end;
        if (key < PAIRING_COUNT)
            tile->buckets.of[key] = run;
        if (key >= LEVEL_KEY)
            tile->cut[key - LEVEL_KEY + 1] = pairs.begin + run.end;
    }
    tile->buckets.of[input.common] = (span){0, split.common};
    tile->cut[0] = pairs.begin;
    place_by_key(other_key, other, 1, split.others, place, order);

    if (split.reaches_outside)
        open_tile(tile);
    open_neighbours(job, (span){tile->cut[1], pairs.end});
}

/* A shape's pairs with idle ones are in the order of their rows, which any other body disturbs by
 * waking. This puts them in the order of their slots. `keys` has room for twice the pairs. */
static void order_idle_by_slot(const plan_job *job, span bucket, uint64_t *keys)
{
    const pair_ends *ends = job->pairs->ends;
    uint32_t *order = job->tiling->pair_order;
    for (uint32_t begin = bucket.begin, count = 0; begin < bucket.end; begin += count + !count) {
        for (count = 0; begin + count < bucket.end; count++) {
            uint32_t pair = order[begin + count];
            if (ends[pair].shape_b < job->shapes->awake ||
                ends[pair].shape_a != ends[order[begin]].shape_a)
                break;
            keys[count] = (uint64_t)job->shapes->table.slot_of_row[ends[pair].shape_b] << 32 | pair;
        }
        if (count < 2)
            continue;
        sort_by_high_half_alone(keys, count, keys + count);
        for (uint32_t i = 0; i < count; i++)
            order[begin + i] = (uint32_t)keys[i];
    }
}

bool plan_tiles(tiling *tiling, const pair_list *pairs, const shapes *shapes, const bodies *bodies,
                const stage_context *context)
{
    plan_job job = {tiling,
                    pairs,
                    shapes,
                    bodies,
                    context->kernels,
                    ARENA_ARRAY(context->arena, uint32_t, pairs->count),
                    ARENA_ARRAY(context->arena, uint32_t, pairs->count)};
    bool is_small = is_small_world(bodies);
    uint64_t *keys = ARENA_ARRAY(context->arena, uint64_t, is_small ? 2 * (size_t)pairs->count : 0);
    if (context->arena->failed ||
        !buffer_reserve(&tiling->pair_storage, context->heap, sizeof(uint32_t) * pairs->count, 0))
        return false;
    tiling->pair_order = tiling->pair_storage.data;
    for (uint32_t t = 0; t < tiling->count; t++)
        atomic_init(&tiling->tile[t].open, false);
    team_for(context->team, tiling->count, plan_tile, &job);
    for (uint32_t pairing = ROLE_ANY; is_small && pairing < PAIRING_NONE; pairing++)
        order_idle_by_slot(&job, tiling->tile[0].buckets.of[pairing], keys);
    return true;
}
