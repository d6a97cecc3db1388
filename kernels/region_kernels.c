#include "region_kernels.h"

#include "lane_boxes.h"

#include <string.h>

enum {
    FEW_ITEMS = 32, /* testing so many costs less than going down to them */
    WORD_SHIFT = 6,
    WORD_BITS = 1 << WORD_SHIFT,
    FEW_WORDS = 64,
};

static __attribute__((noinline)) uint32_t confirmed(region_search *search, const uint32_t *ids,
                                                    uint32_t doubtful)
{
    uint32_t hit_bits = 0;
    for (; doubtful; doubtful &= doubtful - 1)
        if (search->confirm(search, ids[__builtin_ctz(doubtful)]))
            hit_bits |= doubtful & -doubtful;
    return hit_bits;
}

INLINE void search_items(const labelled_tree *tree, const uint32_t *slot_of_item, uint32_t begin,
                         uint32_t end, region_search *search)
{
    const box_columns items = tree->tree.items;
    const lane_aabb outer = splat_box(search->outer);
    const lane_aabb inner = splat_box(search->inner);
    const lanes some = splat_bits(search->some);
    const lanes sure = splat_bits(search->sure);
    const lanes ignored = splat_bits(search->ignored);
    uint32_t count = search->count;
    for (uint32_t i = begin; i < end; i += 8) {
        lane_aabb boxes = load_boxes(&items, i);
        uint32_t hit_bits =
            mask_bits(unless(same_bits(load(tree->body + i), ignored), overlap(outer, boxes))) &
            in_classes(tree->item_class + i, some) & items_before(i, end);
        uint32_t doubtful =
            hit_bits & ~(mask_bits(overlap(inner, boxes)) & in_classes(tree->item_class + i, sure));
        if (__builtin_expect(doubtful != 0, 0))
            hit_bits ^= doubtful ^ confirmed(search, items.tag + i, doubtful);
        count += store_chosen(search->slots + count, load(slot_of_item + i), hit_bits);
        if (__builtin_expect(count > MOST_SLOTS - 8, 0)) {
            search->count = count;
            search->drain(search);
            count = search->count;
        }
    }
    search->count = count;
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

static void search_tree(const labelled_tree *tree, const uint32_t *slot_of_item,
                        region_search *search)
{
    const aabb box = search->outer;
    const lanes low = join(low_half(splat(box.min_x)), low_half(splat(box.min_y)));
    const lanes high = join(low_half(splat(box.max_x)), low_half(splat(box.max_y)));
    uint32_t waiting[QUADRANTS * QUAD_MAX_DEPTH + 8];
    waiting[0] = 0;
    for (uint32_t count = 1; count > 0;) {
        uint32_t at = waiting[--count];
        const quad_branch *branch = &tree->tree.branches[at];
        const uint32_t *classes = tree->quadrant_classes + QUADRANTS * at;
        lanes least = load(branch->min_x);
        lanes most = load(branch->max_x);
        uint32_t hit_bits = on_both_axes(both(at_most(least, high), at_most(low, most))) &
                            in_classes(classes, splat_bits(search->some));
        uint32_t all_wanted = on_both_axes(both(at_most(low, least), at_most(most, high))) &
                              ~in_classes(classes, splat_bits(~search->some)) &
                              quadrants_up_to(branch, INT32_MAX - 1);
        uint32_t runs =
            hit_bits & (branch->leaves | all_wanted | quadrants_up_to(branch, FEW_ITEMS));
        count += store_chosen(waiting + count, load(branch->child), hit_bits ^ runs);
        /* Quadrants that follow each other are one run of items. */
        for (; runs; runs &= runs + (runs & -runs))
            search_items(tree, slot_of_item, branch->edge[__builtin_ctz(runs)],
                         branch->edge[__builtin_ctz(runs + (runs & -runs))], search);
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
