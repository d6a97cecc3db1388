#include "region_kernels.h"

#include "lane_boxes.h"

#include <string.h>

enum {
    /* A quadrant's items are tested in blocks of eight, with no look at its branches, if they are
     * few, or if they are all wanted and one register can list the blocks. */
    FEW_ITEMS = 24,
    MOST_IN_RUN = 8 * LANES,
    WAVE = 8, /* branches that are taken from the stack at once, so that their loads overlap */
    BLOCK_BATCH = 128,
    WORD_SHIFT = 6,
    WORD_BITS = 1 << WORD_SHIFT,
    FEW_WORDS = 64,
};

/* Block b has the items from first[b] that come before end[b], or eight of them. */
typedef struct blocks {
    uint32_t first[BLOCK_BATCH + WAVE * QUADRANTS * LANES],
        end[BLOCK_BATCH + WAVE * QUADRANTS * LANES];
} blocks;

static __attribute__((noinline)) uint32_t confirmed(region_search *search, const uint32_t *ids,
                                                    uint32_t doubtful)
{
    uint32_t hit_bits = 0;
    for (; doubtful; doubtful &= doubtful - 1)
        if (search->confirm(search, ids[__builtin_ctz(doubtful)]))
            hit_bits |= doubtful & -doubtful;
    return hit_bits;
}

static void search_blocks(const labelled_tree *shared, const uint32_t *slot_of_item,
                          const blocks *blocks, size_t block_count, region_search *search)
{
    const labelled_tree tree = *shared;
    const lane_aabb outer = splat_box(search->outer);
    const lane_aabb inner = splat_box(search->inner);
    const lanes some = splat_bits(search->some);
    const lanes unsure = splat_bits(~search->sure);
    const lanes ignored = splat_bits(search->ignored);
    size_t count = search->count;
    for (size_t b = 0; b < block_count; b++) {
        size_t i = blocks->first[b];
        lane_aabb boxes = load_boxes(&tree.tree.items, i);
        lanes class = load(tree.item_class + i);
        lanes present =
            greater_integers(splat_bits(blocks->end[b] - blocks->first[b]), load(IN_ORDER));
        lanes excluded =
            either(same_bits(both(class, some), zero()), same_bits(load(tree.body + i), ignored));
        lanes hit = unless(excluded, both(present, overlap(outer, boxes)));
        lanes sure = both(same_bits(both(class, unsure), zero()), overlap(inner, boxes));
        uint32_t hit_bits = mask_bits(hit);
        uint32_t doubtful = mask_bits(unless(sure, hit));
        if (__builtin_expect(doubtful != 0, 0))
            hit_bits ^= doubtful ^ confirmed(search, tree.tree.items.tag + i, doubtful);
        count += store_chosen(search->slots + count, load(slot_of_item + i), hit_bits);
        if (__builtin_expect(count > MOST_SLOTS - 8, 0)) {
            search->count = (uint32_t)count;
            search->drain(search);
            count = search->count;
        }
    }
    search->count = (uint32_t)count;
}

/* A branch keeps four sides in x next to four in y, so one test serves both axes. */
INLINE uint32_t on_both_axes(lanes holds)
{
    return mask_bits(holds) & mask_bits(holds) >> QUADRANTS;
}

/* The quadrants with 1 to `most` items. Those that join the pages of a gradual tree list none. */
INLINE uint32_t quadrants_up_to(const quad_branch *branch, uint32_t most)
{
    lanes items = sub_integers(load(branch->child + 1), load(branch->child));
    return mask_bits(both(greater_integers(items, zero()),
                          greater_integers(splat_bits(most + 1), items))) >>
           QUADRANTS;
}

INLINE size_t add_blocks(blocks *blocks, size_t count, const quad_branch *branch, uint32_t chosen)
{
    UNROLLED for (uint32_t q = 0; q < QUADRANTS; q++)
    {
        store(blocks->first + count,
              add_integers(splat_bits(branch->edge[q]), shift_left(load(IN_ORDER), 3)));
        store(blocks->end + count, splat_bits(branch->edge[q + 1]));
        count += (branch->edge[q + 1] - branch->edge[q] + 7) / 8 & -(chosen >> q & 1);
    }
    return count;
}

INLINE void prefetch_branch(const labelled_tree *tree, uint32_t at)
{
    const quad_branch *branch = &tree->tree.branches[at];
    __builtin_prefetch(branch->min_x);
    __builtin_prefetch(branch->child);
    __builtin_prefetch(&branch->leaves);
    __builtin_prefetch(tree->quadrant_classes + QUADRANTS * at);
}

/* Branches and items have separate loops, so that few jumps depend on a test. */
static void search_tree(const labelled_tree *tree, const uint32_t *slot_of_item,
                        region_search *search)
{
    const aabb box = search->outer;
    const lanes low = join(low_half(splat(box.min_x)), low_half(splat(box.min_y)));
    const lanes high = join(low_half(splat(box.max_x)), low_half(splat(box.max_y)));
    const lanes some = splat_bits(search->some);
    const lanes others = splat_bits(~search->some);
    blocks blocks;
    size_t block_count = 0;
    uint32_t stack[WAVE * QUADRANTS * QUAD_MAX_DEPTH];
    store(stack, zero());
    for (size_t waiting = 1; waiting > 0;) {
        size_t wave = waiting < WAVE ? waiting : WAVE;
        waiting -= wave;
        uint32_t visited[WAVE];
        store(visited, load(stack + waiting));
        for (size_t i = 0; i < wave; i++)
            prefetch_branch(tree, visited[i]);
        for (size_t i = 0; i < wave; i++) {
            const quad_branch *branch = &tree->tree.branches[visited[i]];
            const uint32_t *classes = tree->quadrant_classes + QUADRANTS * visited[i];
            lanes least = load(branch->min_x);
            lanes most = load(branch->max_x);
            uint32_t hit_bits = on_both_axes(both(at_most(least, high), at_most(low, most))) &
                                in_classes(classes, some);
            uint32_t all_wanted = on_both_axes(both(at_most(low, least), at_most(most, high))) &
                                  ~in_classes(classes, others);
            uint32_t runs = hit_bits & (branch->leaves | quadrants_up_to(branch, FEW_ITEMS) |
                                        (all_wanted & quadrants_up_to(branch, MOST_IN_RUN)));
            waiting += store_chosen(stack + waiting, load(branch->child), hit_bits ^ runs);
            if (runs)
                block_count = add_blocks(&blocks, block_count, branch, runs);
        }
        if (block_count >= BLOCK_BATCH || (block_count && !waiting)) {
            search_blocks(tree, slot_of_item, &blocks, block_count, search);
            block_count = 0;
        }
    }
}

/* A set of numbers that knows the rank of each: how many in the set are less. */
typedef struct ranked_set {
    uint64_t bits[MOST_SLOTS];
    uint32_t before[MOST_SLOTS]; /* each word */
} ranked_set;

/* Makes the set of every number >> `shift`, which is within `words`, and returns its size. */
INLINE uint32_t make_set(ranked_set *set, const uint32_t *numbers, uint32_t count, uint32_t shift,
                         uint32_t words)
{
    memset(set->bits, 0, words * sizeof *set->bits);
    _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i++)
    {
        uint32_t number = numbers[i] >> shift;
        set->bits[number / WORD_BITS] |= (uint64_t)1 << number % WORD_BITS;
    }
    uint32_t size = 0;
    _Pragma("GCC unroll 4") for (size_t word = 0; word < words; word++)
    {
        set->before[word] = size;
        size += (uint32_t)__builtin_popcountll(set->bits[word]);
    }
    return size;
}

INLINE uint32_t rank_in(const ranked_set *set, uint32_t number)
{
    uint64_t up_to = set->bits[number / WORD_BITS] << (~number % WORD_BITS);
    return set->before[number / WORD_BITS] + (uint32_t)__builtin_popcountll(up_to) - 1;
}

/* A slot's place is its rank in a bitmap of them all. Where that would be mostly empty words, the
 * high bits of each slot are first replaced by their own rank, which closes the gaps. */
static uint32_t sort_slots(const uint32_t *slots, uint32_t count, uint32_t range, uint32_t *sorted)
{
    ranked_set set;
    uint32_t closed_up[MOST_SLOTS];
    const uint32_t *numbers = slots;
    uint32_t most_words = FEW_WORDS + 4 * count < MOST_SLOTS ? FEW_WORDS + 4 * count : MOST_SLOTS;
    uint32_t words = range / WORD_BITS + 1;
    uint32_t shift = 0;
    for (; words > most_words; words = words / WORD_BITS + 1)
        shift += WORD_SHIFT;
    for (; shift > 0; shift -= WORD_SHIFT, numbers = closed_up) {
        words = make_set(&set, numbers, count, shift, words);
        for (size_t i = 0; i < count; i++)
            closed_up[i] = rank_in(&set, numbers[i] >> shift) << shift | numbers[i] % (1U << shift);
    }
    uint32_t distinct = make_set(&set, numbers, count, 0, words);
    _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i++) sorted[rank_in(&set, numbers[i])] =
        slots[i];
    return distinct;
}

static void write_handles(const uint32_t *slots, uint32_t count, const uint32_t *generation,
                          void *handles)
{
    _Pragma("GCC unroll 4") for (size_t i = 0; i < count; i++)
    {
        uint64_t handle = (uint64_t)generation[slots[i]] << 32 | slots[i];
        memcpy((char *)handles + i * sizeof handle, &handle, sizeof handle);
    }
}

const region_kernels KERNEL(region_kernels) = {
    .search = search_tree,
    .sort_slots = sort_slots,
    .write_handles = write_handles,
};
