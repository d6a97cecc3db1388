/* The tree kernel that takes boxes down to the leaves. It works through a list of visits in flat
 * loops, and never branches on a test, so cache misses overlap. */
#pragma once

#include "tree_building.h"

#include <string.h>

/* Visits are taken WAVE at a time from a stack that stays in order of depth below the entrances,
 * so no depth ever has more than the children of one wave. */
enum {
    WAVE = 32,
    MOST_ENTRANCES = 12,
    MOST_VISITS = MOST_ENTRANCES * MOST_SEEKERS + QUADRANTS * WAVE * QUAD_MAX_DEPTH,
};

typedef struct visits {
    uint32_t seeker[MOST_VISITS], branch[MOST_VISITS];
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
INLINE uint32_t quadrants_met(const quad_branch *branch, const box_columns *seekers, size_t i)
{
    lanes low = splat_halves(seekers->min_x[i], seekers->min_y[i]);
    lanes high = splat_halves(seekers->max_x[i], seekers->max_y[i]);
    uint32_t axes =
        mask_bits(both(at_most(load(branch->min_x), high), at_most(low, load(branch->max_x))));
    return axes & axes >> QUADRANTS;
}

/* The quadrants that end after item `from`. The load puts their ends in the high half. */
INLINE uint32_t quadrants_after(const quad_branch *branch, const uint32_t *from)
{
    return mask_bits(greater_integers(load(branch->child + 1), splat_word(from))) >> QUADRANTS;
}

/* Goes down once for all the seekers, with the box around them, for as long as few quadrants
 * overlap it. Seekers that lie together so skip the top of the tree. Returns how many there are. */
INLINE uint32_t find_entrances(const quadtree *tree, const box_columns *seekers, uint32_t *entrance)
{
    lane_bounds bounds = empty_bounds();
    for (uint32_t i = 0; i < seekers->count; i += 8)
        bounds = enclose(bounds, load_boxes(seekers, i));
    aabb all = enclosing_box(bounds);
    box_columns around = {&all.min_x, &all.min_y, &all.max_x, &all.max_y, NULL, 1};

    uint32_t count = 0;
    for (uint32_t met = quadrants_met(tree->branches, &around, 0); met; met &= met - 1)
        entrance[count++] = (uint32_t)__builtin_ctz(met);
    /* Those before `settled` stay. The rest are a queue, so that large quadrants open first. */
    for (uint32_t settled = 0; settled < count;) {
        uint32_t name = entrance[settled];
        const quad_branch *parent = &tree->branches[name / QUADRANTS];
        uint32_t child = parent->child[name % QUADRANTS];
        bool is_leaf = parent->leaves >> name % QUADRANTS & 1;
        uint32_t met = is_leaf ? 0 : quadrants_met(&tree->branches[child], &around, 0);
        if (is_leaf || count - 1 + (uint32_t)__builtin_popcount(met) > MOST_ENTRANCES) {
            settled++;
            continue;
        }
        memmove(entrance + settled, entrance + settled + 1, (--count - settled) * sizeof *entrance);
        for (; met; met &= met - 1)
            entrance[count++] = QUADRANTS * child + (uint32_t)__builtin_ctz(met);
    }
    return count;
}

/* Tests eight seekers at a time against each entrance. Returns the number of visits. */
INLINE size_t enter(const quadtree *tree, const box_columns *seekers, const uint32_t *from,
                    visits *stack, hit_list *leaves)
{
    uint32_t entrance[MOST_ENTRANCES];
    size_t waiting = 0;
    for (uint32_t e = find_entrances(tree, seekers, entrance); e-- > 0;) {
        const quad_branch *parent = &tree->branches[entrance[e] / QUADRANTS];
        uint32_t q = entrance[e] % QUADRANTS;
        lane_aabb bounds = splat_box(quadrant_bounds(tree, entrance[e]));
        lanes end = splat_word(parent->edge + q + 1);
        lanes child = splat_word(parent->child + q);
        bool is_leaf = parent->leaves >> q & 1;
        uint32_t *who = is_leaf ? leaves->a : stack->seeker;
        uint32_t *where = is_leaf ? leaves->b : stack->branch;
        size_t count = is_leaf ? leaves->count : waiting;
        for (uint32_t i = 0; i < seekers->count; i += 8) {
            lanes met = overlap(bounds, load_boxes(seekers, i));
            if (from)
                met = both(met, greater_integers(end, load(from + i)));
            store(where + count, child);
            count += store_chosen(who + count, count_from(i), mask_bits(met));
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
    size_t waiting = enter(tree, &seekers, from, &stack, leaves);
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
            __builtin_prefetch(branches[visited[i]].min_x);
            __builtin_prefetch(branches[visited[i]].child);
            __builtin_prefetch(&branches[visited[i]].leaves);
        }
        for (size_t i = 0; i < wave; i++) {
            const quad_branch *branch = &branches[visited[i]];
            uint32_t met = quadrants_met(branch, &seekers, seeker[i]);
            if (from)
                met &= quadrants_after(branch, from + seeker[i]);
            uint32_t ends_here = met & branch->leaves;
            lanes who = splat_word(seeker + i);
            store(stack.seeker + waiting, who);
            waiting += store_chosen(stack.branch + waiting, load(branch->child), met ^ ends_here);
            count = add_hits(leaves, count, who, branch->child, ends_here);
            if (!make_room(leaves, &count))
                return;
        }
    }
    leaves->count = (uint32_t)count;
}
