#include "broad/quadtree.h"

typedef struct builder {
    quad_node *nodes;
    size_t used, room;
    uint32_t leaf_size;
} builder;

/* Leaves are seldom under a quarter full on average. If room does run out, the rest stay large. */
size_t quadtree_room(uint32_t items, uint32_t leaf_size)
{
    size_t branches = leaf_size < 4 ? 2 * (size_t)items : 8 * (size_t)items / leaf_size;
    return items + 1 + branches;
}

/* Halving first cannot overflow. */
static float middle(float low, float high)
{
    return 0.5F * low + 0.5F * high;
}

static aabb bounds_of_centres(const quad_node *items, uint32_t count)
{
    aabb bounds = NO_BOX;
    for (uint32_t i = 0; i < count; i++) {
        float x = middle(items[i].box.min_x, items[i].box.max_x);
        float y = middle(items[i].box.min_y, items[i].box.max_y);
        bounds = enclose_both(bounds, (aabb){x, y, x, y});
    }
    return bounds;
}

/* Moves the items whose centres are at most `cut` to the front, and returns where the rest begin.
 * Swapping every item costs less than a branch that cannot be predicted. */
static inline uint32_t partition(quad_node *items, uint32_t begin, uint32_t end, bool by_y,
                                 float cut)
{
    for (uint32_t i = begin; i < end; i++) {
        quad_node item = items[i];
        items[i] = items[begin];
        items[begin] = item;
        aabb box = item.box;
        begin += (by_y ? middle(box.min_y, box.max_y) : middle(box.min_x, box.max_x)) <= cut;
    }
    return begin;
}

/* Turns a leaf into a node of two to four leaves, unless its centres cannot be told apart. The cut
 * is the middle of the centres, not of a fixed square, so a far outlier costs one level. */
static bool split(builder *tree, quad_node *node)
{
    aabb centres = bounds_of_centres(tree->nodes + node->first, node->count);
    float x = middle(centres.min_x, centres.max_x);
    float y = middle(centres.min_y, centres.max_y);
    uint32_t edge[5] = {[0] = node->first, [4] = node->first + node->count};
    edge[2] = partition(tree->nodes, edge[0], edge[4], true, y);
    edge[1] = partition(tree->nodes, edge[0], edge[2], false, x);
    edge[3] = partition(tree->nodes, edge[2], edge[4], false, x);

    uint32_t children = 0;
    for (uint32_t q = 0; q < 4; q++) {
        tree->nodes[tree->used + children] =
            (quad_node){.first = edge[q], .count = edge[q + 1] - edge[q]};
        children += edge[q + 1] > edge[q];
    }
    if (children < 2)
        return false;
    node->first = (uint32_t)tree->used;
    node->count = children;
    tree->used += children;
    return true;
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth is bounded */
static void grow(builder *tree, quad_node *node, uint32_t depth)
{
    bool branches = node->count > tree->leaf_size && depth < QUAD_MAX_DEPTH &&
                    tree->used + 4 <= tree->room && split(tree, node);
    aabb bounds = NO_BOX;
    for (uint32_t i = node->first; i < node->first + node->count; i++) {
        if (branches)
            grow(tree, &tree->nodes[i], depth + 1);
        bounds = enclose_both(bounds, tree->nodes[i].box);
    }
    node->box = bounds;
}

quadtree quadtree_build(quad_node *nodes, uint32_t items, uint32_t leaf_size)
{
    builder tree = {nodes, (size_t)items + 1, quadtree_room(items, leaf_size), leaf_size};
    nodes[items] = (quad_node){.first = 0, .count = items};
    grow(&tree, &nodes[items], 1);
    return (quadtree){nodes, items};
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth is bounded */
void quadtree_visit(const quad_node *nodes, uint32_t first, uint32_t count, aabb box,
                    quadtree_visitor *visit, void *context)
{
    for (uint32_t i = first; i < first + count; i++) {
        if (!aabb_overlaps(nodes[i].box, box))
            continue;
        if (nodes[i].count)
            quadtree_visit(nodes, nodes[i].first, nodes[i].count, box, visit, context);
        else
            visit(context, nodes[i].first);
    }
}
