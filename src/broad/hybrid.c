/* Sort-and-sweep in strips for the active boxes, and quadtrees for the idle and oversized ones. */
#include "broad/strategy.h"

#include "broad/strips.h"
#include "broad/tree_search.h"

/* Up to this many, testing every pair costs less than laying out strips. */
enum { FEW_BOXES = 128 };

static bool find_active_pairs(pair_pool *pool)
{
    if (pool->input->active <= FEW_BOXES)
        return brute_find_among(pool, pool->input->active);
    strip_set strips;
    if (!strips_deal(pool->input, pool->context, &strips) || !strips_sweep(&strips, pool))
        return false;
    const uint32_t *oversized = strips.first + strips.count;
    return search_oversized(pool, strips.tag + oversized[0], oversized[1] - oversized[0]);
}

bool hybrid_find(broad_phase *broad, pair_pool *pool)
{
    (void)broad;
    if (!find_active_pairs(pool))
        return false;
    if (pool->input->count > pool->input->active)
        search_idle(pool);
    return true;
}
