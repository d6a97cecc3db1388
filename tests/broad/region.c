#include "labelled.h"

#include <stdlib.h>
#include <string.h>

enum { BOXES = 3000 };

typedef struct tally {
    region_search search;
    uint8_t listed[BOXES];
} tally;

static bool confirm_odd(region_search *search, uint32_t id)
{
    (void)search;
    return id % 2;
}

static void count_listed(region_search *search)
{
    while (search->count)
        ((tally *)search)->listed[search->slots[--search->count]]++;
}

static uint32_t faults(const tally *t, const aabb *box)
{
    const region_search *s = &t->search;
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < BOXES; i++) {
        uint32_t class = plain_class(box[i]);
        bool is_near = aabb_overlaps(box[i], s->outer) && (class & s->some) && i / 3 != s->ignored;
        bool is_sure = aabb_overlaps(box[i], s->inner) && (class & s->sure);
        wrong += t->listed[i] != (is_near && (is_sure || i % 2));
    }
    return wrong;
}

Test(region, lists_once_each_box_that_is_sure_or_confirmed)
{
    static aabb box[BOXES];
    for (uint32_t variant = 0; variant < RIG_VARIANTS; variant++) {
        rig rig;
        rig_open(&rig, variant);
        uint64_t seed = 7;
        for (uint32_t i = 0; i < BOXES; i++) {
            float x = random_between(&seed, -30, 30);
            float y = random_between(&seed, -30, 30);
            box[i] = (aabb){x, y, x + random_between(&seed, 0, 2), y + 1};
        }
        labelled_tree tree = plain_labelled_tree(&rig, box, BOXES, 3 + 5 * variant);
        for (uint32_t k = 0; k < 60; k++) {
            aabb outer = aabb_grown(box[k], (float)k);
            tally t = {.search = {.outer = outer,
                                  .inner = aabb_grown(outer, -1),
                                  .some = k % 2 ? UINT32_MAX : random_below(&seed, UINT32_MAX),
                                  .sure = k % 3 ? UINT32_MAX : 0x55555555,
                                  .ignored = k / 3,
                                  .confirm = confirm_odd,
                                  .drain = count_listed}};
            rig.context.kernels->region->search(&tree, tree.tree.items.tag, &t.search);
            count_listed(&t.search);
            cr_assert_eq(faults(&t, box), 0);
        }
        arena_rewind(&rig.arena, 0);
        rig_close(&rig);
    }
}

static int compare_slots(const void *a, const void *b)
{
    uint32_t x = *(const uint32_t *)a;
    uint32_t y = *(const uint32_t *)b;
    return (x > y) - (x < y);
}

static uint32_t plain_sort(uint32_t *slots, uint32_t count)
{
    qsort(slots, count, sizeof *slots, compare_slots);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!kept || slots[i] != slots[kept - 1])
            slots[kept++] = slots[i];
    return kept;
}

Test(region, sorts_slots_of_any_range_and_drops_repeats)
{
    static const uint32_t COUNTS[] = {1, 2, 9, 100, 700, MOST_SLOTS};
    for (uint32_t variant = 0; variant < RIG_VARIANTS; variant++) {
        rig rig;
        rig_open(&rig, variant);
        uint64_t seed = variant;
        for (uint32_t trial = 0; trial < 6 * 27; trial++) {
            uint32_t count = COUNTS[trial % 6];
            uint32_t range = (1U << trial / 6) + variant % 2;
            uint32_t slots[MOST_SLOTS] = {range - 1};
            uint32_t sorted[MOST_SLOTS];
            for (uint32_t i = 1; i < count; i++)
                slots[i] = i % 4 ? random_below(&seed, range) : slots[i / 2] / 2 * 2;
            uint32_t left = rig.context.kernels->region->sort_slots(slots, count, range, sorted);
            cr_assert_eq(left, plain_sort(slots, count));
            cr_assert(!memcmp(sorted, slots, left * sizeof *slots));
        }
        rig_close(&rig);
    }
}
