#include "collision/broad/copy_trees.h"

#include "base/sort.h"
#include "kernels.h"

static bool is_static(const shapes *shapes, const bodies *bodies, uint32_t row)
{
    return bodies->activation[shape_body_row(shapes, bodies, row)] == ACTIVATION_STATIC;
}

static bool sort_by_place(uint64_t *rows, uint32_t count, const aabb *box,
                          const stage_context *context)
{
    if (!count)
        return true;
    const tree_kernels *kernels = context->kernels->tree;
    aabb all = kernels->bound_centres(box, rows, count);
    float side = larger(all.max_x - all.min_x, all.max_y - all.min_y);
    if (side > 0)
        kernels->set_keys(box, rows, count, (morton_square){all.min_x, all.min_y, side, 16});
    return sort_by_high_half(rows, count, context);
}

bool tree_layout_make(tree_layout *layout, const shapes *shapes, const bodies *bodies,
                      const stage_context *context)
{
    const table *pieces = &shapes->table;
    uint64_t *rows = ARENA_ARRAY(context->arena, uint64_t, pieces->count);
    size_t words = (size_t)pieces->count + pieces->slots + 1;
    if (!rows || !buffer_reserve(&layout->storage, context->heap, words * sizeof(uint32_t), 0))
        return false;
    layout->slot_of_leaf = layout->storage.data;
    layout->leaf_of_slot = layout->slot_of_leaf + pieces->count;
    layout->leaves = pieces->count;
    layout->nodes = pieces->count > 4 ? chunk_count(pieces->count - 1, 3) : 1;
    layout->statics = 0;
    for (uint32_t row = 0, end = pieces->count; row < pieces->count; row++)
        rows[is_static(shapes, bodies, row) ? layout->statics++ : --end] = row;
    if (!sort_by_place(rows, layout->statics, shapes->box, context))
        return false;
    for (uint32_t leaf = 0; leaf < pieces->count; leaf++) {
        uint32_t slot = pieces->slot_of_row[(uint32_t)rows[leaf]];
        layout->slot_of_leaf[leaf] = slot;
        layout->leaf_of_slot[slot] = leaf;
    }
    return true;
}

static aabb box_at(const box_node *node, uint32_t k)
{
    return (aabb){node->min_x[k], node->min_y[k], node->max_x[k], node->max_y[k]};
}

static void set_box(box_node *node, uint32_t k, aabb box)
{
    node->min_x[k] = box.min_x;
    node->min_y[k] = box.min_y;
    node->max_x[k] = box.max_x;
    node->max_y[k] = box.max_y;
}

bool copy_trees_make(copy_trees *trees, const tree_layout *layout, const copies *copies, heap *heap)
{
    *trees = (copy_trees){.layout = layout, .piece_bits = copies->piece_bits};
    size_t count = (size_t)copies->count * layout->nodes;
    if (!buffer_reserve(&trees->nodes, heap, count * sizeof(box_node), 0))
        return false;
    for (size_t i = 0; i < 4 * count; i++)
        set_box((box_node *)trees->nodes.data + i / 4, i % 4, NO_BOX);
    return true;
}

void copy_trees_set(const copy_trees *trees, uint32_t slot, aabb box)
{
    const tree_layout *layout = trees->layout;
    uint32_t copy = slot >> trees->piece_bits;
    box_node *nodes = (box_node *)trees->nodes.data + (size_t)copy * layout->nodes;
    uint32_t child = layout->nodes + layout->leaf_of_slot[slot - (copy << trees->piece_bits)];
    for (; child > 0; child = (child - 1) / 4) {
        box_node *parent = &nodes[(child - 1) / 4];
        aabb old = box_at(parent, (child - 1) % 4);
        if (aabb_contains(old, box) && aabb_contains(box, old))
            return;
        set_box(parent, (child - 1) % 4, box);
        box = enclose_both(enclose_both(box_at(parent, 0), box_at(parent, 1)),
                           enclose_both(box_at(parent, 2), box_at(parent, 3)));
    }
}

static uint32_t overlaps_box(const void *box, const box_node *node)
{
    return node_overlaps(node, *(const aabb *)box);
}

void copy_trees_query(const copy_trees *trees, uint32_t copy, aabb box, quadtree_visitor *visit,
                      void *context)
{
    copy_trees_search(trees, copy, overlaps_box, &box, visit, context);
}
