/* The idle boxes of a shard, whose copies all lie in the same place. Each copy has a tree of its
 * own, with four boxes to a node and a leaf for every piece. The trees are all of one shape, so
 * none is ever built: a box that changes refits the nodes above it. */
#pragma once

#include "base/context.h"
#include "collision/broad/quadtree.h"
#include "data/shapes.h"

/* The children of node n are 4n + 1 to 4n + 4. Those past the last node are leaves. */
typedef struct box_node {
    float min_x[4], min_y[4], max_x[4], max_y[4];
} box_node;

/* Static pieces come first, along a Morton curve. Slots are those of the original. */
typedef struct tree_layout {
    uint32_t *slot_of_leaf, *leaf_of_slot;
    uint32_t statics, leaves;
    uint32_t nodes;
    box_node *original; /* the tree of a copy in which no box has changed */
    buffer storage;
} tree_layout;

bool tree_layout_make(tree_layout *layout, const shapes *shapes, const bodies *bodies,
                      const stage_context *context);

typedef struct copy_trees {
    const tree_layout *layout; /* null if the world is no shard */
    uint32_t piece_bits;
    buffer nodes;
    /* By copy: how many of its leaves differ from the original's. Those with none all search that
     * tree instead, which then stays in cache. */
    buffer changes;
} copy_trees;

static inline box_node *tree_of_copy(const copy_trees *trees, uint32_t copy)
{
    return (box_node *)trees->nodes.data + (size_t)copy * trees->layout->nodes;
}

/* They start as the original's. */
bool copy_trees_make(copy_trees *trees, const tree_layout *layout, const copies *copies,
                     heap *heap);

void copy_trees_free(copy_trees *trees, heap *heap);

/* NO_BOX takes a piece out. */
void copy_trees_set(const copy_trees *trees, uint32_t slot, aabb box);

/* Bit k says whether to go on into a node's child k. */
typedef uint32_t node_test(const void *context, const box_node *node);

static inline uint32_t node_overlaps(const box_node *node, aabb box)
{
    const box_columns columns = {.min_x = (float *)node->min_x,
                                 .min_y = (float *)node->min_y,
                                 .max_x = (float *)node->max_x,
                                 .max_y = (float *)node->max_y};
    return four_overlaps(&columns, 0, box);
}

/* Visits the slots of the leaves that pass, in one copy. */
static inline __attribute__((always_inline)) void
copy_trees_search(const copy_trees *trees, uint32_t copy, node_test *test, const void *query,
                  quadtree_visitor *visit, void *context)
{
    enum { MOST_WAITING = 3 * 12 + 1 }; /* for up to 4^12 leaves */
    const tree_layout *layout = trees->layout;
    const box_node *nodes = ((const uint32_t *)trees->changes.data)[copy]
                                ? tree_of_copy(trees, copy)
                                : layout->original;
    uint32_t waiting[MOST_WAITING];
    waiting[0] = 0;
    for (uint32_t count = 1; count > 0;) {
        uint32_t node = waiting[--count];
        for (uint32_t bits = test(query, &nodes[node]); bits; bits &= bits - 1) {
            uint32_t child = 4 * node + 1 + (uint32_t)__builtin_ctz(bits);
            if (child < layout->nodes)
                waiting[count++] = child;
            else
                visit(context,
                      copy << trees->piece_bits | layout->slot_of_leaf[child - layout->nodes]);
        }
    }
}

/* Visits each piece of one copy whose box overlaps `box`. */
void copy_trees_query(const copy_trees *trees, uint32_t copy, aabb box, quadtree_visitor *visit,
                      void *context);
