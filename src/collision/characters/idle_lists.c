#include "collision/characters/idle_lists.h"

#include <string.h>

enum { QUEUE_SIZE = 1024 };

typedef float four_floats __attribute__((vector_size(16)));
typedef int32_t four_masks __attribute__((vector_size(16)));

/* A list's box has to visit a branch, or the items from `first` to before `end`. */
typedef struct visit {
    uint16_t list, tier;
    uint32_t first, end; /* a branch is `first`, with an `end` of 0 */
} visit;

/* First in, first out, so that what a visit reads has had time to arrive. */
typedef struct search {
    const idle_tier *tiers;
    near_list *lists;

    uint32_t head, tail;
    visit queue[QUEUE_SIZE];
} search;

static four_floats load_four(const float *from)
{
    four_floats loaded;
    memcpy(&loaded, from, sizeof loaded);
    return loaded;
}

/* A bit for each of four boxes that overlaps `box`. */
static uint32_t overlapping(aabb box, const float *min_x, const float *min_y, const float *max_x,
                            const float *max_y)
{
    four_masks hit = (load_four(min_x) <= box.max_x) & (load_four(max_x) >= box.min_x) &
                     (load_four(min_y) <= box.max_y) & (load_four(max_y) >= box.min_y);
    hit &= (four_masks){1, 2, 4, 8};
    return (uint32_t)(hit[0] | hit[1] | hit[2] | hit[3]);
}

static void enqueue(search *search, visit next)
{
    if (search->tail - search->head == QUEUE_SIZE) {
        search->lists[next.list].count = MOST_NEAR_SLOTS + 1;
        return;
    }
    search->queue[search->tail++ % QUEUE_SIZE] = next;
    const quadtree *tree = &search->tiers[next.tier].tree;
    if (next.end) {
        __builtin_prefetch(tree->items.min_x + next.first);
        __builtin_prefetch(tree->items.min_y + next.first);
        __builtin_prefetch(tree->items.max_x + next.first);
        __builtin_prefetch(tree->items.max_y + next.first);
        __builtin_prefetch(tree->items.tag + next.first);
    } else {
        __builtin_prefetch(tree->branches[next.first].min_x);
        __builtin_prefetch(tree->branches[next.first].max_y + 3);
        __builtin_prefetch(&tree->branches[next.first].leaves);
    }
}

static void visit_branch(search *search, visit at)
{
    const quad_branch *branch = &search->tiers[at.tier].tree.branches[at.first];
    for (uint32_t hits = overlapping(search->lists[at.list].box, branch->min_x, branch->min_y,
                                     branch->max_x, branch->max_y);
         hits; hits &= hits - 1) {
        const uint32_t q = (uint32_t)__builtin_ctz(hits);
        const bool is_leaf = branch->leaves >> q & 1;
        enqueue(search, (visit){at.list, at.tier, is_leaf ? branch->edge[q] : branch->child[q],
                                is_leaf ? branch->edge[q + 1] : 0});
    }
}

static void visit_items(search *search, visit at)
{
    const box_columns *items = &search->tiers[at.tier].tree.items;
    near_list *list = &search->lists[at.list];
    for (uint32_t first = at.first; first < at.end; first += 4)
        for (uint32_t hits = overlapping(list->box, items->min_x + first, items->min_y + first,
                                         items->max_x + first, items->max_y + first);
             hits; hits &= hits - 1) {
            const uint32_t i = first + (uint32_t)__builtin_ctz(hits);
            if (i < at.end)
                near_list_add(list, items->tag[i]);
        }
}

void idle_lists_fill(const idle_index *idle, near_list *lists, uint16_t count)
{
    search search;
    search.tiers = idle->tiers;
    search.lists = lists;
    search.head = search.tail = 0;
    for (uint16_t tier = 0; tier < IDLE_TIERS; tier++)
        for (uint16_t i = 0; idle->tiers[tier].tree.items.count && i < count; i++)
            visit_branch(&search, (visit){.list = i, .tier = tier});
    while (search.head != search.tail) {
        const visit at = search.queue[search.head++ % QUEUE_SIZE];
        if (!near_list_is_whole(&lists[at.list]))
            continue;
        if (at.end)
            visit_items(&search, at);
        else
            visit_branch(&search, at);
    }
}
