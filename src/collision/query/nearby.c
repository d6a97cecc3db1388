#include "collision/query/nearby.h"

#include "kernels.h"

typedef struct near_search {
    region_search search;
    const shapes *shapes;
    uint64_t mask;
    piece_visitor *visit;
    void *context;
} near_search;

static void visit_listed(region_search *search)
{
    const near_search *near = (near_search *)search;
    for (uint32_t i = 0; i < search->count; i++) {
        uint32_t row = near->shapes->table.row_of_slot[search->slots[i]];
        if (near->mask == UINT64_MAX || (near->shapes->filter[row].category & near->mask))
            near->visit(near->context, row);
    }
    search->count = 0;
}

void query_visit_near(const query_scene *scene, aabb box, uint64_t mask, piece_visitor *visit,
                      void *context)
{
    const query_index *index = scene->index;
    near_search near;
    near.shapes = scene->shapes;
    near.mask = mask;
    near.visit = visit;
    near.context = context;
    region_search *search = &near.search;
    box.max_x = lesser(box.max_x, FLT_MAX); /* an infinite box would overlap even NO_BOX */
    search->outer = search->inner = box;
    search->some = search->sure =
        mask == UINT64_MAX ? UINT32_MAX : classes_in_mask(&index->summary.classes, mask);
    search->ignored = NO_SLOT;
    search->confirm = NULL;
    search->drain = visit_listed;
    search->count = 0;
    const pending_item *pending = index->recent.pending.data;
    for (uint32_t i = 0; i < index->recent.pending_count; i++)
        if (aabb_overlaps(pending[i].box, box))
            search->slots[search->count++] = pending[i].id;
    for (const labelled_tree *tree = index->trees; tree < index->trees + index->tree_count; tree++)
        if (tree->classes & search->some)
            scene->kernels->region->search(tree, tree->tree.items.tag, search);
    visit_listed(search);
}
