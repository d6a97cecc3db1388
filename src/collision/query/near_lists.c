#include "collision/query/near_lists.h"

#include <string.h>

enum { QUEUE_SIZE = 1024 };

typedef float four_floats __attribute__((vector_size(16)));
typedef int32_t four_masks __attribute__((vector_size(16)));

/* A list's box has to visit a branch, or the items from `first` to before `end`. */
typedef struct visit {
    uint16_t list, tree;
    uint32_t first, end; /* a branch is `first`, with an `end` of 0 */
} visit;

/* First in, first out, so that what a visit reads has had time to arrive. */
typedef struct search {
    const labelled_tree *trees;
    near_list *lists;
    uint32_t classes[MOST_NEAR_LISTS];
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

static void add_slot(near_list *list, uint32_t slot)
{
    if (list->count < MOST_NEAR_ROWS)
        list->rows[list->count] = slot;
    list->count++;
}

static void enqueue(search *search, visit next)
{
    if (search->tail - search->head == QUEUE_SIZE) {
        search->lists[next.list].count = MOST_NEAR_ROWS + 1;
        return;
    }
    search->queue[search->tail++ % QUEUE_SIZE] = next;
    const labelled_tree *tree = &search->trees[next.tree];
    if (next.end) {
        __builtin_prefetch(tree->tree.items.min_x + next.first);
        __builtin_prefetch(tree->tree.items.min_y + next.first);
        __builtin_prefetch(tree->tree.items.max_x + next.first);
        __builtin_prefetch(tree->tree.items.max_y + next.first);
        __builtin_prefetch(tree->tree.items.tag + next.first);
        __builtin_prefetch(tree->item_class + next.first);
    } else {
        __builtin_prefetch(tree->tree.branches[next.first].min_x);
        __builtin_prefetch(tree->tree.branches[next.first].max_y + 3);
__builtin_prefetch(&tree->tree.branches[next.first].leaves);
    }
}

static void visit_branch(search *search, visit at)
{
    const labelled_tree *tree = &search->trees[at.tree];
    const quad_branch *branch = &tree->tree.branches[at.first];
    const uint32_t classes = search->classes[at.list];
    for (uint32_t hits = overlapping(search->lists[at.list].box, branch->min_x, branch->min_y,
                                     branch->max_x, branch->max_y);
         hits; hits &= hits - 1) {
        const uint32_t q = (uint32_t)__builtin_ctz(hits);
        const bool is_leaf = branch->leaves >> q & 1;
        if (classes == UINT32_MAX || (tree->quadrant_classes[QUADRANTS * at.first + q] & classes))
            enqueue(search, (visit){at.list, at.tree, is_leaf ? branch->edge[q] : branch->child[q],
                                    is_leaf ? branch->edge[q + 1] : 0});
    }
}

static void visit_items(search *search, visit at)
{
    const labelled_tree *tree = &search->trees[at.tree];
    const box_columns *items = &tree->tree.items;
    near_list *list = &search->lists[at.list];
    for (uint32_t first = at.first; first < at.end; first += 4)
        for (uint32_t hits = overlapping(list->box, items->min_x + first, items->min_y + first,
                                         items->max_x + first, items->max_y + first);
             hits; hits &= hits - 1) {
            const uint32_t i = first + (uint32_t)__builtin_ctz(hits);
            if (i < at.end && (tree->item_class[i] & search->classes[at.list]))
                add_slot(list, items->tag[i]);
        }
}

static void begin_list(search *search, const query_index *index, uint16_t i)
{
    near_list *list = &search->lists[i];
    list->count = 0;
    search->classes[i] = list->mask == UINT64_MAX
                             ? UINT32_MAX
                             : classes_in_mask(&index->summary.classes, list->mask);
    const pending_item *pending = index->recent.pending.data;
    for (uint32_t k = 0; k < index->recent.pending_count; k++)
        if (aabb_overlaps(pending[k].box, list->box))
            add_slot(list, pending[k].id);
    for (uint16_t tree = 0; tree < index->tree_count; tree++)
        if (index->trees[tree].classes & search->classes[i])
            visit_branch(search, (visit){.list = i, .tree = tree});
}

void query_list_near(const query_scene *scene, near_list *lists, uint32_t count)
{
    search search;
    search.trees = scene->index->trees;
    search.lists = lists;
    search.head = search.tail = 0;
    for (uint16_t i = 0; i < count; i++)
        begin_list(&search, scene->index, i);
    while (search.head != search.tail) {
        const visit at = search.queue[search.head++ % QUEUE_SIZE];
        if (!near_list_is_whole(&lists[at.list]))
            continue;
        if (at.end)
            visit_items(&search, at);
        else
            visit_branch(&search, at);
    }
    for (near_list *list = lists; list < lists + count; list++)
        for (uint32_t k = 0; near_list_is_whole(list) && k < list->count; k++)
            list->rows[k] = scene->shapes->table.row_of_slot[list->rows[k]];
}
