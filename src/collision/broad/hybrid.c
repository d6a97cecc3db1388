/* Sort-and-sweep in strips for the active boxes, and quadtrees for the idle and oversized ones. */
#include "collision/broad/strategy.h"

#include "collision/broad/strip_layout.h"
#include "collision/broad/strips.h"
#include "collision/broad/tree_search.h"

#include <string.h>

enum { MOST_FEW_MOVED = 1024 };

static bool search_active(pair_pool *pool, strip_layout layout)
{
    const broad_input *input = pool->input;
    strip_set strips = {.layout = layout};
    if (!strips_bin(&strips, input->box, input->moved, input->active, pool->context) ||
        !strips_search(&strips, TAG_STILL, pool))
        return false;
    const uint32_t *oversized = strips.first + strips.layout.strips;
    return search_with_tree(pool, strips.tag + oversized[0], oversized[1] - oversized[0]);
}

/* Returns how many have moved, but stops at one more than `most`. */
static uint32_t list_moved(const broad_input *input, uint32_t *rows, uint32_t most)
{
    uint32_t count = 0;
    const uint8_t *end = input->moved + input->active;
    for (const uint8_t *at = input->moved;
         count <= most && (at = memchr(at, 1, (size_t)(end - at))); at++)
        rows[count++] = (uint32_t)(at - input->moved);
    return count;
}

static bool find_active_pairs(broad_phase *broad, pair_pool *pool)
{
    const broad_input *input = pool->input;
    uint32_t active = input->active;
    if (active <= FEW_BOXES)
        return brute_find_among(pool, active);
    /* A tree of a few moved boxes spares binning all the others. But only strips can pass over
     * boxes that overlap and make no pair. */
    if (!input->filter && !broad->used_cohorts) {
        uint32_t moved[MOST_FEW_MOVED + 1];
        uint32_t few = active / 16 < MOST_FEW_MOVED ? active / 16 : MOST_FEW_MOVED;
        uint32_t count = list_moved(input, moved, few);
        if (count <= few)
            return search_with_tree(pool, moved, count);
    }
    bool had_memory =
        strips_orient(pool, layout_for_sweep(input->box, active), active, search_active);
    broad->used_cohorts = pool->used_cohorts;
    return had_memory;
}

bool hybrid_find(broad_phase *broad, pair_pool *pool)
{
    if (!find_active_pairs(broad, pool))
        return false;
    search_idle(pool);
    return true;
}
