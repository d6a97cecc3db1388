#include "fixture.h"

#include "collision/broad/idle_index.h"

#include <criterion/criterion.h>
#include <string.h>

enum { IDS = 3000 };

/* An index beside a plain record of what it should hold. */
typedef struct model {
    idle_index index;
    aabb box[IDS];
    bool present[IDS];
} model;

static void count_visit(void *context, uint32_t id)
{
    ((uint8_t *)context)[id]++;
}

static void check_query(const model *model, aabb box)
{
    uint8_t visits[IDS] = {0};
    uint8_t expected[IDS];
    idle_index_query(&model->index, box, count_visit, visits);
    for (uint32_t id = 0; id < IDS; id++)
        expected[id] = model->present[id] && aabb_overlaps(model->box[id], box);
    cr_assert(!memcmp(visits, expected, IDS));
}

static void change(model *model, uint32_t id, bool present, aabb box)
{
    model->present[id] = present;
    model->box[id] = box;
    if (present)
        idle_index_put(&model->index, id, box);
    else
        idle_index_remove(&model->index, id);
}

static const aabb everywhere = {-INFINITY, -INFINITY, INFINITY, INFINITY};

Test(idle_index, answers_as_a_plain_list_does_through_changes_and_failed_refreshes)
{
    uint64_t seed = 1;
    for (spread spread = 0; spread < SPREADS; spread++) {
        rig rig;
        rig_open(&rig, 0);
        model model = {0};
        for (uint32_t round = 1; round <= 100; round++) {
            uint32_t ids = IDS / 100 * round;
            cr_assert(idle_index_reserve(&model.index, &rig.heap, ids, ids));
            uint32_t percent_put = round / 25 % 2 ? 10 : 80;
            for (uint32_t n = random_below(&seed, round % 10 ? 40 : 2 * ids); n > 0; n--) {
                uint32_t id = random_below(&seed, ids);
                bool present = random_below(&seed, 100) < percent_put;
                change(&model, id, present, random_box(&seed, spread, id, IDS));
            }
            rig.refuse = random_below(&seed, 3) ? 0 : rig.allocations + 1;
            if (random_below(&seed, 4))
                cr_assert(idle_index_refresh(&model.index, &rig.context) ||
                          (rig.refuse && rig.allocations >= rig.refuse));
            rig.refuse = 0;
            check_query(&model, random_box(&seed, spread, random_below(&seed, ids), IDS));
            check_query(&model, everywhere);
        }
        idle_index_free(&model.index, &rig.heap);
        rig_close(&rig);
    }
}

Test(idle_index, is_unharmed_by_a_refused_reservation)
{
    for (uint32_t refuse = 1; refuse <= 2; refuse++) {
        rig rig;
        rig_open(&rig, 0);
        model model = {0};
        cr_assert(idle_index_reserve(&model.index, &rig.heap, 10, 10));
        change(&model, 7, true, (aabb){0, 0, 1, 1});
        rig.refuse = rig.allocations + refuse;
        cr_assert_not(idle_index_reserve(&model.index, &rig.heap, IDS, IDS));
        change(&model, IDS - 1, false, everywhere);
        check_query(&model, everywhere);
        cr_assert(idle_index_reserve(&model.index, &rig.heap, IDS, IDS));
        change(&model, IDS - 1, true, (aabb){0, 0, 1, 1});
        check_query(&model, everywhere);
        idle_index_free(&model.index, &rig.heap);
        rig_close(&rig);
    }
}

Test(idle_index, leaves_the_large_tree_alone_when_a_few_boxes_change)
{
    uint64_t seed = 2;
    rig rig;
    rig_open(&rig, 0);
    model model = {0};
    cr_assert(idle_index_reserve(&model.index, &rig.heap, IDS, IDS));
    for (uint32_t n = 0; n < IDS + 100; n++) {
        change(&model, n % IDS, true, random_box(&seed, SCATTERED, n, IDS));
        if (n + 1 >= IDS)
            cr_assert(idle_index_refresh(&model.index, &rig.context));
    }
    cr_assert_eq(model.index.tiers[2].tree.items.count, IDS);
    cr_assert_eq(model.index.tiers[2].dead, 100);
    idle_index_free(&model.index, &rig.heap);
    rig_close(&rig);
}
