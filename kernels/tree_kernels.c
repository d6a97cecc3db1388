/* The tree kernels that test the items of leaves, and the table of them all. */
#include "tree_kernels.h"

#include "isa.h"
#include "tree_building.h"
#include "tree_descent.h"

INLINE lane_aabb splat_box_at(const box_columns *columns, size_t i)
{
    return splat_box(
        (aabb){columns->min_x[i], columns->min_y[i], columns->max_x[i], columns->max_y[i]});
}

/* Lists a tag with each of eight others that it overlaps, unless both are still. */
INLINE size_t add_moved_hits(uint32_t *ones, uint32_t *others, lanes one, lanes eight,
                             uint32_t hit_bits)
{
    lanes either_moved = same_bits(both(both(one, eight), splat_bits(TAG_STILL)), zero());
    store(ones, one);
    return store_chosen(others, eight, hit_bits & mask_bits(either_moved));
}

/* Tests the chosen ones of eight items from `i` against the present ones of eight from `j`. */
INLINE size_t overlap_blocks(const box_columns *items, size_t i, uint32_t chosen, size_t j,
                             uint32_t present, hit_list *hits, size_t count)
{
    lane_aabb boxes = load_boxes(items, j);
    lanes tags = load(items->tag + j);
    /* Within one block of eight, an item is tested only against those after it. */
    uint32_t passed = i == j ? 0 : UINT32_MAX;
    for (; chosen; chosen &= chosen - 1) {
        size_t one = i + (size_t)__builtin_ctz(chosen);
        uint32_t hit_bits = mask_bits(overlap(splat_box_at(items, one), boxes)) & present &
                            (passed | (chosen ^ -chosen));
        count += add_moved_hits(hits->a + count, hits->b + count, splat_bits(items->tag[one]), tags,
                                hit_bits);
        if (!make_room(hits, &count))
            return SIZE_MAX;
    }
    return count;
}

static bool overlap_leaves(const quadtree *shared, const hit_list *pairs, hit_list *hits)
{
    const quadtree tree = *shared;
    size_t count = hits->count;
    for (size_t p = 0, listed = pairs->count; p < listed; p++) {
        const uint32_t *a = leaf_edges(&tree, pairs->a[p]);
        const uint32_t *b = leaf_edges(&tree, pairs->b[p]);
        lane_aabb bounds = splat_box(quadrant_bounds(&tree, pairs->b[p]));
        for (uint32_t i = a[0]; i < a[1]; i += 8) {
            uint32_t reaching =
                mask_bits(overlap(bounds, load_boxes(&tree.items, i))) & items_before(i, a[1]);
            for (uint32_t j = a == b ? i : b[0]; j < b[1]; j += 8) {
                count =
                    overlap_blocks(&tree.items, i, reaching, j, items_before(j, b[1]), hits, count);
                if (count == SIZE_MAX)
                    return false;
            }
        }
    }
    hits->count = (uint32_t)count;
    return true;
}

/* Probes come in no order, so each leaf is likely to be far from the last. */
enum { LEAVES_AHEAD = 8 };

INLINE void prefetch_leaf(const quadtree *tree, uint32_t leaf)
{
    size_t i = *leaf_edges(tree, leaf);
    for (size_t k = 0; k < 2; k++, i += 7) {
        __builtin_prefetch(tree->items.min_x + i);
        __builtin_prefetch(tree->items.min_y + i);
        __builtin_prefetch(tree->items.max_x + i);
        __builtin_prefetch(tree->items.max_y + i);
        __builtin_prefetch(tree->items.tag + i);
    }
}

static bool overlap_items(const quadtree *shared, const box_columns *shared_probes,
                          const hit_list *leaves, hit_list *hits)
{
    const quadtree tree = *shared;
    const box_columns probes = *shared_probes;
    size_t count = hits->count;
    for (size_t p = 0, listed = leaves->count; p < listed; p++) {
        if (p + LEAVES_AHEAD < listed)
            prefetch_leaf(&tree, leaves->b[p + LEAVES_AHEAD]);
        const uint32_t *edge = leaf_edges(&tree, leaves->b[p]);
        lane_aabb box = splat_box_at(&probes, leaves->a[p]);
        lanes tag = splat_bits(probes.tag[leaves->a[p]]);
        for (uint32_t i = edge[0], end = edge[1]; i < end; i += 8) {
            uint32_t hit_bits =
                mask_bits(overlap(box, load_boxes(&tree.items, i))) & items_before(i, end);
            count += add_moved_hits(hits->b + count, hits->a + count, tag, load(tree.items.tag + i),
                                    hit_bits);
            if (!make_room(hits, &count))
                return false;
        }
    }
    hits->count = (uint32_t)count;
    return true;
}

static void overlap_all(const box_columns *items, const box_columns *shared, hit_list *hits)
{
    const box_columns probes = *shared;
    size_t count = hits->count;
    for (size_t item = 0; item < items->count; item++) {
        lane_aabb box = splat_box_at(items, item);
        for (size_t i = 0; i < probes.count; i += 8) {
            uint32_t hit_bits = mask_bits(overlap(box, load_boxes(&probes, i)));
            if (!hit_bits)
                continue;
            count += add_moved_hits(hits->a + count, hits->b + count, splat_bits(items->tag[item]),
                                    load(probes.tag + i), hit_bits);
            if (!make_room(hits, &count))
                return;
        }
    }
    hits->count = (uint32_t)count;
}

static void overlap_neighbours(neighbourhood *near, const aabb *box, uint32_t begin, uint32_t end,
                               hit_list *hits)
{
    size_t count = hits->count;
    for (uint32_t row = begin; row < end; row++) {
        box_columns list = neighbours_in(&near[row]);
        uint32_t hit_bits = mask_bits(overlap(splat_box(box[row]), load_boxes(&list, 0)));
        count = add_hits(hits, count, splat_bits(row), list.tag,
                         hit_bits & items_before(0, list.count));
        if (!make_room(hits, &count))
            return;
    }
    hits->count = (uint32_t)count;
}

const tree_kernels KERNEL(tree_kernels) = {
    .bound_centres = bound_centres,
    .set_keys = set_keys,
    .fill_items = fill_items,
    .fit_branches = fit_branches,
    .descend = descend,
    .overlap_leaves = overlap_leaves,
    .overlap_items = overlap_items,
    .overlap_all = overlap_all,
    .overlap_neighbours = overlap_neighbours,
};
