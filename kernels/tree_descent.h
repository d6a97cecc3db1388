/* The tree kernel that takes boxes down to the leaves. It works through a list of visits in flat
 * loops, and never branches on a test, so cache misses overlap. */
#pragma once

#include "tree_building.h"

#include <string.h>

/* Visits are taken WAVE at a time from a stack that stays in order of depth below the entry nodes,
 * so no depth ever has more than the children of one wave. */
enum {
    WAVE = 32,
    MOST_ENTRY_NODES = 12,
    MOST_VISITS = MOST_ENTRY_NODES * MOST_PROBES + QUADRANTS * WAVE * QUAD_MAX_DEPTH,
};

typedef struct visits {
    uint32_t probe[MOST_VISITS], branch[MOST_VISITS];
} visits;

/* From memory this is one load, and no shuffle. */
INLINE lanes splat_word(const uint32_t *word)
{
    float bits = 0;
    memcpy(&bits, word, sizeof bits);
    return splat(bits);
}

INLINE lanes splat_halves(float low, float high)
{
    return join(low_half(splat(low)), low_half(splat(high)));
}

/* Tests x in the low half and y in the high half. */
INLINE uint32_t quadrants_overlapping(const quad_branch *branch, const box_columns *probes,
                                      size_t i)
{
    lanes low = splat_halves(probes->min_x[i], probes->min_y[i]);
    lanes high = splat_halves(probes->max_x[i], probes->max_y[i]);
    uint32_t axes =
        mask_bits(both(at_most(load(branch->min_x), high), at_most(low, load(branch->max_x))));
    return axes & axes >> QUADRANTS;
}

/* The quadrants that end after item `from`. The load puts their ends in the high half. */
INLINE uint32_t quadrants_after(const quad_branch *branch, const uint32_t *from)
{
    return mask_bits(greater_integers(load(branch->child + 1), splat_word(from))) >> QUADRANTS;
}

/* Descends once with the box around all the probes, for as long as few quadrants overlap it. Probes
 * that lie together so skip the top of the tree. Returns the number of entry nodes. */
INLINE uint32_t find_entry_nodes(const quadtree *tree, const box_columns *probes, uint32_t *entry)
{
    lane_bounds bounds = empty_bounds();
    for (uint32_t i = 0; i < probes->count; i += 8)
        bounds = enclose(bounds, load_boxes(probes, i));
    aabb all = enclosing_box(bounds);
    box_columns around = {&all.min_x, &all.min_y, &all.max_x, &all.max_y, NULL, 1};

    uint32_t count = 0;
    for (uint32_t hit_bits = quadrants_overlapping(tree->branches, &around, 0); hit_bits;
         hit_bits &= hit_bits - 1)
        entry[count++] = (uint32_t)__builtin_ctz(hit_bits);
    /* Those before `settled` stay. The rest are a queue, so that large quadrants open first. */
    for (uint32_t settled = 0; settled < count;) {
        uint32_t name = entry[settled];
        const quad_branch *parent = &tree->branches[name / QUADRANTS];
        uint32_t child = parent->child[name % QUADRANTS];
        bool is_leaf = parent->leaves >> name % QUADRANTS & 1;
        uint32_t hit_bits = is_leaf ? 0 : quadrants_overlapping(&tree->branches[child], &around, 0);
        if (is_leaf || count - 1 + (uint32_t)__builtin_popcount(hit_bits) > MOST_ENTRY_NODES) {
            settled++;
            continue;
        }
        memmove(entry + settled, entry + settled + 1, (--count - settled) * sizeof *entry);
        for (; hit_bits; hit_bits &= hit_bits - 1)
            entry[count++] = QUADRANTS * child + (uint32_t)__builtin_ctz(hit_bits);
    }
    return count;
}

/* Tests eight probes at a time against each entry node. Returns the number of visits. */
INLINE size_t enter(const quadtree *tree, const box_columns *probes, const uint32_t *from,
                    visits *stack, hit_list *leaves)
{
    uint32_t entry[MOST_ENTRY_NODES];
    size_t waiting = 0;
    for (uint32_t e = find_entry_nodes(tree, probes, entry); e-- > 0;) {
        const quad_branch *parent = &tree->branches[entry[e] / QUADRANTS];
        uint32_t q = entry[e] % QUADRANTS;
        lane_aabb bounds = splat_box(quadrant_bounds(tree, entry[e]));
        lanes end = splat_word(parent->edge + q + 1);
        lanes child = splat_word(parent->child + q);
        bool is_leaf = parent->leaves >> q & 1;
        uint32_t *probe_out = is_leaf ? leaves->a : stack->probe;
        uint32_t *node_out = is_leaf ? leaves->b : stack->branch;
        size_t count = is_leaf ? leaves->count : waiting;
        for (uint32_t i = 0; i < probes->count; i += 8) {
            lanes hit = overlap(bounds, load_boxes(probes, i));
            if (from)
                hit = both(hit, greater_integers(end, load(from + i)));
            store(node_out + count, child);
            count += store_chosen(probe_out + count, count_from(i), mask_bits(hit));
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
    const box_columns probes = *shared;
    const quad_branch *branches = tree->branches;
    visits stack;
    size_t waiting = enter(tree, &probes, from, &stack, leaves);
    size_t count = leaves->count;
    while (waiting) {
        size_t wave = waiting < WAVE ? waiting : WAVE;
        waiting -= wave;
        uint32_t probe[WAVE];
        uint32_t visited[WAVE];
        UNROLLED for (size_t i = 0; i < WAVE; i += 8)
        {
            store(probe + i, load(stack.probe + waiting + i));
            store(visited + i, load(stack.branch + waiting + i));
        }
        for (size_t i = 0; i < wave; i++) {
            __builtin_prefetch(branches[visited[i]].min_x);
            __builtin_prefetch(branches[visited[i]].child);
            __builtin_prefetch(&branches[visited[i]].leaves);
        }
        for (size_t i = 0; i < wave; i++) {
            const quad_branch *branch = &branches[visited[i]];
            uint32_t hit_bits = quadrants_overlapping(branch, &probes, probe[i]);
            if (from)
                hit_bits &= quadrants_after(branch, from + probe[i]);
            uint32_t ends_here = hit_bits & branch->leaves;
            lanes this_probe = splat_word(probe + i);
            store(stack.probe + waiting, this_probe);
            waiting +=
                store_chosen(stack.branch + waiting, load(branch->child), hit_bits ^ ends_here);
            count = add_hits(leaves, count, this_probe, branch->child, ends_here);
            if (!make_room(leaves, &count))
                return;
        }
    }
    leaves->count = (uint32_t)count;
}
