#include "collision/broad/idle_batch.h"

#include "kernels.h"

/* Up to this many, testing them all costs less than going down their tree. */
enum { FEW_ITEMS = 16 };

typedef struct overlap_feed {
    hit_list list;
    idle_batch_visitor *visit;
    void *context;
} overlap_feed;

typedef struct leaf_feed {
    hit_list list;
    const tree_kernels *kernels;
    const quadtree *tree;
    box_columns probes;
    overlap_feed overlaps;
} leaf_feed;

static bool drain_overlaps(hit_list *list)
{
    const overlap_feed *feed = (overlap_feed *)list;
    feed->visit(feed->context, list->a, list->b, list->count);
    list->count = 0;
    return true;
}

static bool drain_leaves(hit_list *list)
{
    leaf_feed *feed = (leaf_feed *)list;
    feed->kernels->overlap_items(feed->tree, &feed->probes, list, &feed->overlaps.list);
    list->count = 0;
    return true;
}

void idle_index_query_batch(const idle_index *index, const kernels *kernels, const aabb *box,
                            uint32_t count, idle_batch_visitor *visit, void *context)
{
    if (!count)
        return;
    uint32_t words[COLUMN_ARRAYS * (MOST_PROBES + COLUMN_PADDING)];
    leaf_feed feed;
    feed.list.drain = drain_leaves;
    feed.overlaps.list.drain = drain_overlaps;
    feed.list.count = feed.overlaps.list.count = 0;
    feed.overlaps.visit = visit;
    feed.overlaps.context = context;
    feed.kernels = kernels->tree;
    feed.probes = columns_in(words, MOST_PROBES);
    feed.probes.count = count;
    for (uint32_t i = 0; i < count + 8; i++) {
        put_in_columns(&feed.probes, i, i < count ? box[i] : NO_BOX);
        feed.probes.tag[i] = i;
    }
    for (const idle_tier *tier = index->tiers; tier < index->tiers + IDLE_TIERS; tier++) {
        feed.tree = &tier->tree;
        if (feed.tree->items.count > FEW_ITEMS) {
            feed.kernels->descend(feed.tree, &feed.probes, NULL, &feed.list);
            drain_leaves(&feed.list);
        } else if (feed.tree->items.count) {
            feed.kernels->overlap_all(&feed.tree->items, &feed.probes, &feed.overlaps.list);
        }
    }
    drain_overlaps(&feed.overlaps.list);
    const pending_item *pending = index->pending.data;
    for (uint32_t k = 0; k < index->pending_count; k++)
        for (uint32_t i = 0; i < count; i++)
            if (aabb_overlaps(pending[k].box, box[i]))
                visit(context, &pending[k].id, &i, 1);
}
