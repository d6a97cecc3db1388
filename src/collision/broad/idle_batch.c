#include "collision/broad/idle_batch.h"

#include "kernels.h"

/* Up to this many, testing them all costs less than going down their tree. */
enum { FEW_ITEMS = 16 };

/* Takes probes with the leaves that they overlap, and passes on the items that they overlap. */
typedef struct leaf_feed {
    hit_list list;
    const tree_kernels *kernels;
    const quadtree *tree;
    const box_columns *probes;
    hit_list *out;
} leaf_feed;

static bool drain_leaves(hit_list *list)
{
    const leaf_feed *feed = (leaf_feed *)list;
    bool go_on = feed->kernels->overlap_items(feed->tree, feed->probes, list, feed->out);
    list->count = 0;
    return go_on;
}

void quadtree_query_batch(const quadtree *tree, const kernels *kernels, const box_columns *probes,
                          hit_list *out)
{
    if (!tree->items.count)
        return;
    if (tree->items.count <= FEW_ITEMS) {
        kernels->tree->overlap_all(&tree->items, probes, out);
        return;
    }
    leaf_feed leaves;
    leaves.list.drain = drain_leaves;
    leaves.list.count = 0;
    leaves.kernels = kernels->tree;
    leaves.tree = tree;
    leaves.probes = probes;
    leaves.out = out;
    kernels->tree->descend(tree, probes, NULL, &leaves.list);
    drain_leaves(&leaves.list);
}

typedef struct overlap_feed {
    hit_list list;
    idle_batch_visitor *visit;
    void *context;
} overlap_feed;

static bool drain_overlaps(hit_list *list)
{
    const overlap_feed *feed = (overlap_feed *)list;
    feed->visit(feed->context, list->a, list->b, list->count);
    list->count = 0;
    return true;
}

void idle_index_query_batch(const idle_index *index, const kernels *kernels, const aabb *box,
                            uint32_t count, idle_batch_visitor *visit, void *context)
{
    if (!count)
        return;
    uint32_t words[COLUMN_ARRAYS * (MOST_PROBES + COLUMN_PADDING)];
    box_columns probes = columns_in(words, MOST_PROBES);
    probes.count = count;
    for (uint32_t i = 0; i < count + 8; i++) {
        put_in_columns(&probes, i, i < count ? box[i] : NO_BOX);
        probes.tag[i] = i;
    }
    overlap_feed feed;
    feed.list.drain = drain_overlaps;
    feed.list.count = 0;
    feed.visit = visit;
    feed.context = context;
    for (const idle_tier *tier = index->tiers; tier < index->tiers + IDLE_TIERS; tier++)
        quadtree_query_batch(&tier->tree, kernels, &probes, &feed.list);
    drain_overlaps(&feed.list);
    const pending_item *pending = index->pending.data;
    for (uint32_t k = 0; k < index->pending_count; k++)
        for (uint32_t i = 0; i < count; i++)
            if (aabb_overlaps(pending[k].box, box[i]))
                visit(context, &pending[k].id, &i, 1);
}
