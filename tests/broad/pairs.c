#include "fixture.h"

#include "broad/broad.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BOXES = 6000 };

typedef struct scene {
    aabb box[MOST_BOXES];
    uint8_t moved[MOST_BOXES];
    uint32_t group[MOST_BOXES], row_of_id[MOST_BOXES];
    collision_filter filter[MOST_BOXES];
    broad_input input;
    uint32_t first[MOST_BOXES + 1], *partner; /* the right answer */
} scene;

static scene boxes;

static void make_scene(uint64_t *seed, spread spread, uint32_t count, uint32_t percent_moved)
{
    for (uint32_t i = 0; i < count; i++) {
        boxes.box[i] = random_box(seed, spread, i, count);
        boxes.moved[i] = random_below(seed, 100) < percent_moved;
        boxes.group[i] = random_below(seed, 7);
        boxes.filter[i].category = (uint64_t)1 << 20 * random_below(seed, 4);
        boxes.filter[i].mask = (uint64_t)1 << 20 * random_below(seed, 4) | random_below(seed, 2);
        boxes.row_of_id[i] = count - 1 - i;
    }
    boxes.input = (broad_input){.box = boxes.box,
                                .moved = boxes.moved,
                                .count = count,
                                .active = count,
                                .row_of_id = boxes.row_of_id,
                                .max_pairs = UINT64_MAX};
}

static void stack_at_one_point(uint32_t count)
{
    make_scene(&(uint64_t){1}, SCATTERED, count, 100);
    for (uint32_t i = 0; i < count; i++)
        boxes.box[i] = (aabb){2, 3, 3, 4};
}

static bool are_a_pair(const broad_input *in, uint32_t a, uint32_t b)
{
    return aabb_overlaps(in->box[a], in->box[b]) &&
           (in->moved[a] || (b < in->active && in->moved[b])) &&
           (!in->group || in->group[a] != in->group[b]) &&
           (!in->filter || filters_collide(in->filter[a], in->filter[b]));
}

static void solve_plainly(void)
{
    const broad_input in = boxes.input;
    free(boxes.partner);
    boxes.partner = malloc(((size_t)in.count * in.count / 2 + 1) * sizeof(uint32_t));
    cr_assert_not_null(boxes.partner);
    uint32_t count = 0;
    for (uint32_t a = 0; a < in.active; a++) {
        boxes.first[a] = count;
        for (uint32_t b = a + 1; b < in.count; b++)
            if (are_a_pair(&in, a, b))
                boxes.partner[count++] = b;
    }
    boxes.first[in.active] = count;
}

typedef struct search {
    rig rig;
    idle_index idle;
    broad_phase broad;
    broad_pairs pairs;
    scree_status status;
    scree_error error;
} search;

static void search_open(search *search, uint32_t variant, scree_strategy strategy)
{
    *search = (struct search){.broad.strategy = strategy};
    rig_open(&search->rig, variant);
    uint32_t ids = boxes.input.count - boxes.input.active;
    cr_assert(idle_index_reserve(&search->idle, &search->rig.heap, ids));
    /* In two helpings, so that the index has more than one tree. */
    for (uint32_t id = 0; id < ids; id++) {
        idle_index_put(&search->idle, id, boxes.box[boxes.row_of_id[id]]);
        if (id + 1 == ids || id + 20 == ids)
            cr_assert(idle_index_refresh(&search->idle, &search->rig.context));
    }
    boxes.input.idle = &search->idle;
}

static void find(void *context)
{
    search *s = context;
    s->status = broad_find(&s->broad, &boxes.input, &s->rig.context, &s->pairs, &s->error);
}

static scree_status search_run(search *search)
{
    arena_rewind(&search->rig.arena, 0);
    team_shift(&search->rig.team, find, search);
    return search->status;
}

static void search_close(search *search)
{
    broad_free(&search->broad, &search->rig.heap);
    idle_index_free(&search->idle, &search->rig.heap);
    rig_close(&search->rig);
}

static bool is_right(const broad_pairs *pairs)
{
    return pairs->count == boxes.first[boxes.input.active] &&
           !memcmp(pairs->first, boxes.first, (boxes.input.active + 1) * sizeof(uint32_t)) &&
           !memcmp(pairs->partner, boxes.partner, pairs->count * sizeof(uint32_t));
}

static void check_every_way(uint32_t label)
{
    solve_plainly();
    for (uint32_t way = 0; way < 2 * RIG_VARIANTS; way++) {
        search search;
        search_open(&search, way / 2, way % 2 ? SCREE_STRATEGY_BRUTE : SCREE_STRATEGY_HYBRID);
        cr_assert_eq(search_run(&search), SCREE_OK);
        cr_assert(is_right(&search.pairs), "scene %u, way %u: %u pairs for %u", label, way,
                  search.pairs.count, boxes.first[boxes.input.active]);
        search_close(&search);
    }
}

Test(pairs, match_a_double_loop_however_the_boxes_lie)
{
    uint64_t seed = 1;
    for (spread spread = 0; spread < SPREADS; spread++) {
        make_scene(&seed, spread, spread == EXTREMES ? 1100 : 2500, 100);
        check_every_way(spread);
    }
}

Test(pairs, match_a_double_loop_with_idle_still_grouped_and_filtered_boxes)
{
    static const uint32_t percent_moved[] = {0, 1, 10, 50, 100};
    uint64_t seed = 2;
    for (uint32_t round = 0; round < 5 * SPREADS; round++) {
        uint32_t count = 130 + random_below(&seed, 1200);
        make_scene(&seed, round % SPREADS, count, percent_moved[round / SPREADS]);
        boxes.input.active -= random_below(&seed, 2) * random_below(&seed, count);
        boxes.input.group = random_below(&seed, 2) ? boxes.group : NULL;
        boxes.input.filter = random_below(&seed, 2) ? boxes.filter : NULL;
        check_every_way(round);
    }
}

Test(pairs, match_a_double_loop_for_the_smallest_counts)
{
    uint64_t seed = 3;
    for (uint32_t count = 0; count < 140; count += count < 20 || count > 125 ? 1 : 9) {
        make_scene(&seed, count % SPREADS, count, 80);
        boxes.input.active -= count % 3 ? 0 : random_below(&seed, count + 1);
        check_every_way(count);
    }
}

Test(pairs, match_a_double_loop_in_a_wide_low_heap)
{
    uint64_t seed = 4;
    make_scene(&seed, SCATTERED, MOST_BOXES, 70);
    for (uint32_t i = 0; i < MOST_BOXES; i++) {
        float x = random_between(&seed, 0, 600);
        float y = random_between(&seed, 0, 9);
        boxes.box[i] = (aabb){x, y, x + (i % 150 ? 1 : y * 50), y + (i % 100 ? 1 : 9)};
    }
    check_every_way(0);
}

Test(pairs, boxes_at_one_point_all_pair)
{
    stack_at_one_point(5);
    check_every_way(5);
    cr_assert_eq(boxes.first[5], 10);
    stack_at_one_point(1000);
    check_every_way(1000);
    cr_assert_eq(boxes.first[1000], 499500);
}

Test(pairs, a_crowd_that_ignores_itself_stores_nothing)
{
    stack_at_one_point(5000);
    for (uint32_t i = 0; i < 5000; i++)
        boxes.filter[i] = (collision_filter){.category = 1, .mask = 2};
    boxes.input.filter = boxes.filter;
    search search;
    search_open(&search, 0, SCREE_STRATEGY_HYBRID);
    cr_assert_eq(search_run(&search), SCREE_OK);
    cr_assert_eq(search.pairs.count, 0);
    cr_assert_lt(search.rig.heap.peak, (size_t)5000 * 160);
    search_close(&search);
}

Test(pairs, max_pairs_is_exact_and_bounds_memory)
{
    for (uint32_t way = 0; way < 2 * RIG_VARIANTS; way++) {
        stack_at_one_point(5000);
        search search;
        search_open(&search, way / 2, (scree_strategy)(way % 2));
        boxes.input.max_pairs = 100000;
        cr_assert_eq(search_run(&search), SCREE_LIMIT);
        cr_assert_not_null(strstr(search.error.message, "max_pairs"));
        cr_assert_eq(search.rig.arena.used, 0);
        cr_assert_lt(search.rig.heap.peak, (size_t)5000 * 200);

        stack_at_one_point(200);
        boxes.input.max_pairs = 200 * 199 / 2;
        cr_assert_eq(search_run(&search), SCREE_OK);
        boxes.input.max_pairs--;
        cr_assert_eq(search_run(&search), SCREE_LIMIT);
        search_close(&search);
    }
}

Test(pairs, survive_each_allocation_failing_and_make_none_once_warm)
{
    make_scene(&(uint64_t){5}, WITH_GIANTS, 1500, 100);
    solve_plainly();
    for (uint32_t refuse = 1, failed = 1; failed; refuse++) {
        search search;
        search_open(&search, 2, SCREE_STRATEGY_HYBRID);
        search.rig.refuse = refuse;
        scree_status status = search_run(&search);
        failed = search.rig.allocations >= refuse;
        cr_assert_eq(status, failed ? SCREE_NO_MEMORY : SCREE_OK);
        search.rig.refuse = 0;
        for (uint32_t run = 0; run < 3; run++) {
            uint32_t before = search.rig.allocations;
            cr_assert_eq(search_run(&search), SCREE_OK);
            cr_assert(is_right(&search.pairs));
            cr_assert(run < 2 || search.rig.allocations == before);
        }
        search_close(&search);
    }
}
