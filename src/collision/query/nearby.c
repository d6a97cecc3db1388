#include "collision/query/nearby.h"

typedef struct near_search {
    const shapes *shapes;
    uint64_t mask;
    piece_visitor *visit;
    void *context;
} near_search;

static void offer(void *context, uint32_t slot)
{
    const near_search *search = context;
    uint32_t row = search->shapes->table.row_of_slot[slot];
    if (search->mask == UINT64_MAX || (search->shapes->filter[row].category & search->mask))
        search->visit(search->context, row);
}

void query_visit_near(const query_scene *scene, aabb box, uint64_t mask, piece_visitor *visit,
                      void *context)
{
    near_search search = {scene->shapes, mask, visit, context};
    for (uint32_t t = 0; t < IDLE_TIERS; t++)
        quadtree_visit(&scene->idle->tiers[t].tree, box, offer, &search);
    idle_index_query(scene->rest, box, offer, &search);
}
