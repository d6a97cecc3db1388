/* A search is a chain of flat loops, each over the list that the one before it made: seekers to
 * leaves, then leaves to items. No step branches on a test, and cache misses overlap. */
#include "tree_kernels.h"

#include "isa.h"
#include "tree_building.h"

/* Visits are taken WAVE at a time from a stack that stays in order of depth, so no depth ever has
 * more than the children of one wave, or the seekers in the root's quadrants. */
enum { WAVE = 32, MOST_VISITS = QUADRANTS * (WAVE * QUAD_MAX_DEPTH + MOST_SEEKERS) };

typedef struct visits {
    uint32_t seeker[MOST_VISITS], branch[MOST_VISITS];
} visits;

INLINE lane_boxes splat_box_at(const box_columns *columns, size_t i)
{
    return splat_box(
        (aabb){columns->min_x[i], columns->min_y[i], columns->max_x[i], columns->max_y[i]});
}

INLINE lanes splat_halves(float low, float high)
{
    return join(low_half(splat(low)), low_half(splat(high)));
}

/* Tests x in the low half and y in the high half. */
INLINE uint32_t quadrants_met(const quad_branch *branch, const box_columns *seekers, size_t i)
{
    lanes low = splat_halves(seekers->min_x[i], seekers->min_y[i]);
    lanes high = splat_halves(seekers->max_x[i], seekers->max_y[i]);
    uint32_t axes =
        mask_bits(both(at_most(load(branch->min_x), high), at_most(low, load(branch->max_x))));
    return axes & axes >> QUADRANTS;
}

/* The quadrants that end after item `from`. The load puts their ends in the high half. */
INLINE uint32_t quadrants_after(const quad_branch *branch, uint32_t from)
{
    return mask_bits(greater_integers(load(branch->child + 1), splat_bits(from))) >> QUADRANTS;
}

/* All seekers meet the root, so there the lanes can be seekers. Returns the number of visits. */
INLINE size_t enter_root(const quadtree *tree, const box_columns *seekers, const uint32_t *from,
                         visits *stack, hit_list *leaves)
{
    const quad_branch *root = tree->branches;
    size_t waiting = 0;
    for (uint32_t q = 0; q < QUADRANTS; q++) {
        lane_boxes bounds = splat_box(leaf_bounds(tree, q));
        bool is_leaf = root->leaves >> q & 1;
        size_t count = is_leaf ? leaves->count : waiting;
        for (uint32_t i = 0; i < seekers->count; i += 8) {
            lanes met = overlap(bounds, load_boxes(seekers, i));
            if (from)
                met = both(met, greater_integers(splat_bits(root->edge[q + 1]), load(from + i)));
            store((is_leaf ? leaves->b : stack->branch) + count, splat_bits(root->child[q]));
            count += store_chosen((is_leaf ? leaves->a : stack->seeker) + count, count_from(i),
                                  mask_bits(met));
            if (is_leaf && !make_room(leaves, &count))
                return 0;
        }
        if (is_leaf)
            leaves->count = (uint32_t)count;
        else
            waiting = count;
    }
    return waiting;
}

static void descend(const quadtree *tree, const box_columns *shared, const uint32_t *from,
                    hit_list *leaves)
{
    const box_columns seekers = *shared;
    const quad_branch *branches = tree->branches;
    visits stack;
    size_t waiting = enter_root(tree, &seekers, from, &stack, leaves);
    size_t count = leaves->count;
    while (waiting) {
        size_t wave = waiting < WAVE ? waiting : WAVE;
        waiting -= wave;
        uint32_t seeker[WAVE];
        uint32_t visited[WAVE];
        UNROLLED for (size_t i = 0; i < WAVE; i += 8)
        {
            store(seeker + i, load(stack.seeker + waiting + i));
            store(visited + i, load(stack.branch + waiting + i));
        }
        for (size_t i = 0; i < wave; i++) {
            const quad_branch *branch = &branches[visited[i]];
            uint32_t met = quadrants_met(branch, &seekers, seeker[i]);
            if (from)
                met &= quadrants_after(branch, from[seeker[i]]);
            uint32_t ends_here = met & branch->leaves;
            lanes who = splat_bits(seeker[i]);
            store(stack.seeker + waiting, who);
            waiting += store_chosen(stack.branch + waiting, load(branch->child), met ^ ends_here);
            count = add_hits(leaves, count, who, branch->child, ends_here);
            if (!make_room(leaves, &count))
                return;
        }
    }
    leaves->count = (uint32_t)count;
}

INLINE lanes items_met(const box_columns *items, uint32_t first, uint32_t end, lane_boxes box)
{
    return both(greater_integers(splat_bits(end), count_from(first)),
                overlap(box, load_boxes(items, first)));
}

static bool open_leaves(const quadtree *shared, const hit_list *pairs, hit_list *leaves)
{
    const quadtree tree = *shared;
    size_t count = leaves->count;
    for (size_t p = 0, listed = pairs->count; p < listed; p++) {
        const uint32_t *edge = leaf_edges(&tree, pairs->a[p]);
        lane_boxes bounds = splat_box(leaf_bounds(&tree, pairs->b[p]));
        for (uint32_t i = edge[0], end = edge[1]; i < end; i += 8) {
            uint32_t met = mask_bits(items_met(&tree.items, i, end, bounds));
            store(leaves->b + count, splat_bits(pairs->b[p]));
            count += store_chosen(leaves->a + count, count_from(i), met);
            if (!make_room(leaves, &count))
                return false;
        }
    }
    leaves->count = (uint32_t)count;
    return true;
}

/* Lists a tag with each of eight others that it meets, unless both are still. */
INLINE size_t add_meetings(uint32_t *ones, uint32_t *others, lanes one, lanes eight, lanes met)
{
    lanes either_moved = same_bits(both(both(one, eight), splat_bits(TAG_STILL)), zero());
    store(ones, one);
    return store_chosen(others, eight, mask_bits(both(met, either_moved)));
}

static bool meet_items(const quadtree *shared, const box_columns *shared_seekers,
                       const hit_list *leaves, hit_list *hits)
{
    const quadtree tree = *shared;
    const box_columns seekers = *shared_seekers;
    uint32_t foreign = seekers.tag == tree.items.tag ? 0 : UINT32_MAX;
    size_t count = hits->count;
    for (size_t p = 0, listed = leaves->count; p < listed; p++) {
        uint32_t seeker = leaves->a[p];
        const uint32_t *edge = leaf_edges(&tree, leaves->b[p]);
        uint32_t end = edge[1];
        uint32_t place_in_leaf = (seeker - edge[0]) | foreign;
        uint32_t i = edge[0] + (place_in_leaf + 1) * (place_in_leaf < end - edge[0]);
        lane_boxes box = splat_box_at(&seekers, seeker);
        lanes tag = splat_bits(seekers.tag[seeker]);
        do {
            count += add_meetings(hits->b + count, hits->a + count, tag, load(tree.items.tag + i),
                                  items_met(&tree.items, i, end, box));
            if (!make_room(hits, &count))
                return false;
            i += 8;
        } while (i < end);
    }
    hits->count = (uint32_t)count;
    return true;
}

static void meet_all(const box_columns *items, const box_columns *shared, hit_list *hits)
{
    const box_columns seekers = *shared;
    size_t count = hits->count;
    for (size_t item = 0; item < items->count; item++) {
        lane_boxes box = splat_box_at(items, item);
        for (size_t i = 0; i < seekers.count; i += 8) {
            lanes met = overlap(box, load_boxes(&seekers, i));
            if (!mask_bits(met))
                continue;
            count += add_meetings(hits->a + count, hits->b + count, splat_bits(items->tag[item]),
                                  load(seekers.tag + i), met);
            if (!make_room(hits, &count))
                return;
        }
    }
    hits->count = (uint32_t)count;
}

const tree_kernels KERNEL(tree_kernels) = {
    .bound_centres = bound_centres,
    .set_keys = set_keys,
    .fill_items = fill_items,
    .fit_branches = fit_branches,
    .descend = descend,
    .open_leaves = open_leaves,
    .meet_items = meet_items,
    .meet_all = meet_all,
};
