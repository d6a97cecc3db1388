/* Sort-and-sweep in strips for the active boxes, and quadtrees for the idle and oversized ones. */
#include "broad/strategy.h"

#include "broad/strip_layout.h"
#include "broad/strips.h"
#include "broad/tree_search.h"

static bool find_active_pairs(pair_pool *pool)
{
    if (pool->input->active <= FEW_BOXES)
        return brute_find_among(pool, pool->input->active);
    const broad_input *input = pool->input;
    strip_set strips = {.layout = layout_for_sweep(input->box, input->active)};
    if (!strips_deal(&strips, input->box, input->moved, input->active, pool->context) ||
        !strips_search(&strips, TAG_STILL, pool))
        return false;
    const uint32_t *oversized = strips.first + strips.layout.strips;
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
