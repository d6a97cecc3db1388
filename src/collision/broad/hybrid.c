/* Sort-and-sweep in strips for the active boxes, and quadtrees for the idle and oversized ones. */
#include "collision/broad/strategy.h"

#include "collision/broad/strip_layout.h"
#include "collision/broad/strips.h"
#include "collision/broad/tree_search.h"

static bool search_active(pair_pool *pool, strip_layout layout)
{
    const broad_input *input = pool->input;
    strip_set strips = {.layout = layout};
    if (!strips_bin(&strips, input->box, input->moved, input->active, pool->context) ||
        !strips_search(&strips, TAG_STILL, pool))
        return false;
    const uint32_t *oversized = strips.first + strips.layout.strips;
    return search_oversized(pool, strips.tag + oversized[0], oversized[1] - oversized[0]);
}

static bool find_active_pairs(pair_pool *pool)
{
    uint32_t active = pool->input->active;
    if (active <= FEW_BOXES)
        return brute_find_among(pool, active);
    return strips_orient(pool, layout_for_sweep(pool->input->box, active), active, search_active);
}

bool hybrid_find(broad_phase *broad, pair_pool *pool)
{
    (void)broad;
    if (!find_active_pairs(pool))
        return false;
    search_idle(pool);
    return true;
}
