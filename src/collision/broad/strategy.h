/* The ways of finding pairs. Each feeds every pair of the pool's input to the pool exactly once,
 * takes its scratch from the arena, and returns false if there is none. */
#pragma once

#include "collision/broad/idle_pairs.h"
#include "collision/broad/neighbours.h"
#include "collision/broad/tree_search.h"

typedef bool broad_strategy(broad_phase *broad, pair_pool *pool);

broad_strategy hybrid_find, sweep_find, grid_find, quadtree_find, brute_find;

/* Up to this many, testing every pair costs less than laying out strips. */
enum { FEW_BOXES = 128 };

/* Brute force over only the first `rows` rows, which include the active ones. */
bool brute_find_among(pair_pool *pool, uint32_t rows);

static inline uint32_t tag_of_row(const broad_input *input, uint32_t row)
{
    return row < input->active && input->moved[row] ? row : row | TAG_STILL;
}

/* Feeds the pool the pairs of an active box and an idle one. */
static inline void search_idle(pair_pool *pool)
{
    if (pool->input->count == pool->input->active)
        return;
    if (pool->input->known)
        feed_idle_pairs(pool);
    else if (pool->input->near)
        search_neighbourhoods(pool);
    else
        search_idle_trees(pool, drain_idle_ids);
}
