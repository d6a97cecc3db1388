#include "collision/broad/copy_trees.h"

#include "base/sort.h"
#include "kernels.h"

static aabb box_of(const box_node *tree, uint32_t child)
{
    const box_node *parent = &tree[(child - 1) / 4];
    uint32_t k = (child - 1) % 4;
    return (aabb){parent->min_x[k], parent->min_y[k], parent->max_x[k], parent->max_y[k]};
}

static void set_box(box_node *tree, uint32_t child, aabb box)
{
    box_node *parent = &tree[(child - 1) / 4];
    uint32_t k = (child - 1) % 4;
    parent->min_x[k] = box.min_x;
    parent->min_y[k] = box.min_y;
    parent->max_x[k] = box.max_x;
    parent->max_y[k] = box.max_y;
}

static bool same_box(aabb a, aabb b)
{
    return aabb_contains(a, b) && aabb_contains(b, a);
}

static void refit(box_node *tree, uint32_t child, aabb box)
{
    while (child > 0 && !same_box(box_of(tree, child), box)) {
        set_box(tree, child, box);
        child = (child - 1) / 4;
        box = NO_BOX;
        for (uint32_t k = 1; k <= 4; k++)
            box = enclose_both(box, box_of(tree, 4 * child + k));
    }
}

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
    layout->nodes = pieces->count > 4 ? chunk_count(pieces->count - 1, 3) : 1;
    size_t bytes = layout->nodes * sizeof(box_node) +
                   ((size_t)pieces->count + pieces->slots) * sizeof(uint32_t);
    if (!rows || !buffer_reserve(&layout->storage, context->heap, bytes, 0))
        return false;
    layout->original = layout->storage.data;
    layout->slot_of_leaf = (uint32_t *)(layout->original + layout->nodes);
    layout->leaf_of_slot = layout->slot_of_leaf + pieces->count;
    layout->leaves = pieces->count;
    layout->statics = 0;
    for (uint32_t row = 0, end = pieces->count; row < pieces->count; row++)
        rows[is_static(shapes, bodies, row) ? layout->statics++ : --end] = row;
    if (!sort_by_place(rows, layout->statics, shapes->box, context))
        return false;
    for (uint32_t child = 1; child <= 4 * layout->nodes; child++)
        set_box(layout->original, child, NO_BOX);
    for (uint32_t leaf = 0; leaf < pieces->count; leaf++) {
        uint32_t row = (uint32_t)rows[leaf];
        uint32_t slot = pieces->slot_of_row[row];
        if (shape_is_idle(shapes, row))
            refit(layout->original, layout->nodes + leaf, shapes->box[row]);
        layout->slot_of_leaf[leaf] = slot;
        layout->leaf_of_slot[slot] = leaf;
    }
    return true;
}

bool copy_trees_make(copy_trees *trees, const tree_layout *layout, const copies *copies, heap *heap)
{
    *trees = (copy_trees){.layout = layout, .piece_bits = copies->piece_bits};
    size_t bytes = layout->nodes * sizeof(box_node);
    if (!buffer_reserve(&trees->nodes, heap, copies->count * bytes, 0) ||
        !buffer_reserve(&trees->changes, heap, copies->count * sizeof(uint32_t), 0))
        return false;
    memset(trees->changes.data, 0, trees->changes.bytes);
    for (uint32_t copy = 0; copy < copies->count; copy++)
        memcpy(tree_of_copy(trees, copy), layout->original, bytes);
    return true;
}

void copy_trees_free(copy_trees *trees, heap *heap)
{
    buffer_free(&trees->nodes, heap);
    buffer_free(&trees->changes, heap);
}

void copy_trees_set(const copy_trees *trees, uint32_t slot, aabb box)
{
    const tree_layout *layout = trees->layout;
    uint32_t copy = slot >> trees->piece_bits;
    uint32_t leaf = layout->nodes + layout->leaf_of_slot[slot - (copy << trees->piece_bits)];
    uint32_t *changes = (uint32_t *)trees->changes.data + copy;
    aabb original = box_of(layout->original, leaf);
    if (!*changes && same_box(box, original))
        return;
    *changes += same_box(box_of(tree_of_copy(trees, copy), leaf), original);
    *changes -= same_box(box, original);
    refit(tree_of_copy(trees, copy), leaf, box);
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
