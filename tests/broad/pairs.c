#include "fixture.h"

#include "collision/broad/broad.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BOXES = 6000 };

typedef struct scene {
    aabb box[MOST_BOXES];
    uint8_t moved[MOST_BOXES];
    uint32_t body[MOST_BOXES], row_of_id[MOST_BOXES];
    collision_filter filter[MOST_BOXES];
    int32_t group[MOST_BOXES];
    uint16_t role[MOST_BOXES];
    broad_input input;
    float cell_size;
    uint32_t first[MOST_BOXES + 1], *partner; /* the right answer */
} scene;

static scene boxes;

static void make_scene(uint64_t *seed, spread spread, uint32_t count, uint32_t percent_moved)
{
    for (uint32_t i = 0; i < count; i++) {
        boxes.box[i] = random_box(seed, spread, i, count);
        boxes.moved[i] = random_below(seed, 100) < percent_moved;
        boxes.body[i] = random_below(seed, 7);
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

static bool are_let_collide(const broad_input *in, uint32_t a, uint32_t b)
{
    if (in->group && in->group[a] == in->group[b] && in->group[a] != 0)
        return in->group[a] > 0;
    return !in->filter || filters_collide(in->filter[a], in->filter[b]);
}

static bool are_a_pair(const broad_input *in, uint32_t a, uint32_t b)
{
    return aabb_overlaps(in->box[a], in->box[b]) &&
           (in->moved[a] || (b < in->active && in->moved[b])) &&
           (!in->role || !((in->role[a] | in->role[b]) & ROLE_SENSOR)) &&
           (!in->role || !(in->role[a] & in->role[b] & ROLE_FIXED)) &&
           (!in->body || in->body[a] != in->body[b]) && are_let_collide(in, a, b);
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

/* A way is a strategy on a variant of the rig. */
static scree_strategy strategy_of(uint32_t way)
{
    return (scree_strategy)(way / RIG_VARIANTS);
}

static bool is_a_way(uint32_t way)
{
    return scree_strategy_name(strategy_of(way)) != NULL;
}

typedef struct search {
    rig rig;
    idle_index idle, sleepers;
    broad_phase broad;
    broad_pairs pairs;
    scree_status status;
    scree_error error;
} search;

static void search_open(search *search, uint32_t way)
{
    *search = (struct search){.broad = {.strategy = strategy_of(way),
                                        .quadtree_capacity = 8,
                                        .grid_cell_size = boxes.cell_size}};
    rig_open(&search->rig, way % RIG_VARIANTS);
    uint32_t ids = boxes.input.count - boxes.input.active;
    cr_assert(idle_index_reserve(&search->idle, &search->rig.heap, ids, ids));
    /* In two parts, so that the index has more than one tree. */
    for (uint32_t id = 0; id < ids; id++) {
        idle_index_put(&search->idle, id, boxes.box[boxes.row_of_id[id]]);
        if (id + 1 == ids || id + 20 == ids)
            cr_assert(idle_index_refresh(&search->idle, &search->rig.context));
    }
    boxes.input.idle = &search->idle;
    if (!boxes.input.role)
        return;
    cr_assert(idle_index_reserve(&search->sleepers, &search->rig.heap, ids, ids));
    for (uint32_t id = 0; id < ids; id++)
        if (!(boxes.role[boxes.row_of_id[id]] & ROLE_FIXED))
            idle_index_put(&search->sleepers, id, boxes.box[boxes.row_of_id[id]]);
    cr_assert(idle_index_refresh(&search->sleepers, &search->rig.context));
    boxes.input.sleepers = &search->sleepers;
}

static void find(void *context)
{
    search *s = context;
    s->status = broad_find(&s->broad, &boxes.input, &s->rig.context, &s->pairs, &s->error);
}

static scree_status search_run(search *search)
{
    arena_rewind(&search->rig.arena, 0);
    team_run(&search->rig.team, find, search);
    return search->status;
}

static void search_close(search *search)
{
    idle_index_free(&search->idle, &search->rig.heap);
    idle_index_free(&search->sleepers, &search->rig.heap);
    rig_close(&search->rig);
}

static bool is_right(const broad_pairs *pairs)
{
    return pairs->count == boxes.first[boxes.input.active] &&
           !memcmp(pairs->first, boxes.first, (boxes.input.active + 1) * sizeof(uint32_t)) &&
           !memcmp(pairs->partner, boxes.partner, pairs->count * sizeof(uint32_t));
}

static void check_one_way(uint32_t label, uint32_t way)
{
    search search;
    search_open(&search, way);
    cr_assert_eq(search_run(&search), SCREE_OK);
    cr_assert(is_right(&search.pairs), "scene %u, way %u: %u pairs for %u", label, way,
              search.pairs.count, boxes.first[boxes.input.active]);
    search_close(&search);
}

static void check_every_way(uint32_t label)
{
    solve_plainly();
    for (uint32_t way = 0; is_a_way(way); way++)
        check_one_way(label, way);
}

Test(pairs, match_a_double_loop_however_the_boxes_lie)
{
    uint64_t seed = 1;
    for (spread spread = 0; spread < SPREADS; spread++) {
        make_scene(&seed, spread, spread == EXTREMES ? 1100 : 2500, 100);
        check_every_way(spread);
    }
}

Test(pairs, match_a_double_loop_with_idle_still_compound_and_filtered_boxes)
{
    static const uint32_t percent_moved[] = {0, 1, 10, 50, 100};
    uint64_t seed = 2;
    for (uint32_t round = 0; round < 5 * SPREADS; round++) {
        uint32_t count = 130 + random_below(&seed, 1200);
        make_scene(&seed, round % SPREADS, count, percent_moved[round / SPREADS]);
        boxes.input.active -= random_below(&seed, 2) * random_below(&seed, count);
        boxes.input.body = random_below(&seed, 2) ? boxes.body : NULL;
        boxes.input.filter = random_below(&seed, 2) ? boxes.filter : NULL;
        check_every_way(round);
    }
}

/* In some rounds nearly all share a group, or a filter that collides with nothing. */
Test(pairs, match_a_double_loop_with_groups)
{
    uint64_t seed = 13;
    for (uint32_t round = 0; round < 18; round++) {
        uint32_t count = 130 + random_below(&seed, 700);
        make_scene(&seed, round % SPREADS, count, 70);
        boxes.input.active -= random_below(&seed, count / 4);
        for (uint32_t i = 0; i < count; i++) {
            bool is_odd_one = random_below(&seed, round < 9 ? 2 : 40) == 0;
            boxes.group[i] = (int32_t)(is_odd_one ? random_below(&seed, 5) : 1 + round % 3) - 2;
            if (round % 9 >= 3)
                boxes.filter[i] = (collision_filter){random_below(&seed, 2), round % 9 >= 6};
        }
        boxes.input.filter = boxes.filter;
        boxes.input.group = boxes.group;
        check_every_way(round);
    }
}

/* The last `kinematic` active rows are fixed, and so are most idle ones. */
static void give_roles(uint64_t *seed, uint32_t kinematic, uint32_t percent_sensors)
{
    broad_input *in = &boxes.input;
    for (uint32_t row = 0; row < in->count; row++) {
        bool is_fixed = row < in->active ? row >= in->active - kinematic : row % 4 > 0;
        boxes.role[row] = (uint16_t)((is_fixed ? ROLE_FIXED : 0) |
                                     (random_below(seed, 100) < percent_sensors ? ROLE_SENSOR : 0));
    }
    in->role = boxes.role;
    in->kinematic = kinematic;
    in->has_sensors = percent_sensors > 0;
}

Test(pairs, match_a_double_loop_with_sensors_and_fixed_boxes)
{
    uint64_t seed = 11;
    for (uint32_t round = 0; round < 2 * SPREADS; round++) {
        uint32_t count = 130 + random_below(&seed, 1000);
        make_scene(&seed, round % SPREADS, count, 70);
        boxes.input.active -= random_below(&seed, count / 2);
        boxes.input.body = random_below(&seed, 2) ? boxes.body : NULL;
        boxes.input.filter = random_below(&seed, 2) ? boxes.filter : NULL;
        give_roles(&seed, random_below(&seed, boxes.input.active), round % 2 * 20);
        check_every_way(round);
    }
}

/* For a scene in which a million or so overlaps make no pair. */
static void expect_little_waste(uint32_t label)
{
    solve_plainly();
    for (uint32_t variant = 0; variant < RIG_VARIANTS; variant++) {
        search search;
        search_open(&search, SCREE_STRATEGY_HYBRID * RIG_VARIANTS + variant);
        cr_assert_eq(search_run(&search), SCREE_OK);
        cr_assert(is_right(&search.pairs), "scene %u", label);
        cr_expect_leq(search.pairs.refused, 8 * (uint64_t)boxes.input.count, "scene %u", label);
        search_close(&search);
    }
}

enum {
    KINEMATIC,
    OVER_STATIC,
    SENSORS,
    ONE_BODY,
    TWO_SWARMS,
    ONE_GROUP,
    MANY_GROUPS,
    COHORT_KINDS
};

static void make_cohort(uint32_t kind, uint32_t count)
{
    enum { STRANGER = 0 };
    uint64_t seed = 12;
    make_scene(&seed, SCATTERED, count, 100);
    for (uint32_t i = 0; i < count; i++) {
        float x = random_between(&seed, 0, 1) +
                  ((kind == TWO_SWARMS || kind == MANY_GROUPS) && i % 2 ? 10.0F : 0);
        boxes.box[i] = (aabb){x, 1, x + 1, 2};
        boxes.body[i] = i == STRANGER;
        boxes.filter[i] = (collision_filter){1 + i % 2, i == STRANGER ? 3 : 2 - i % 2};
        boxes.group[i] = -(int32_t)(kind == MANY_GROUPS ? i : i != STRANGER);
        boxes.role[i] = i == STRANGER ? 0 : kind == SENSORS ? ROLE_SENSOR : ROLE_FIXED;
    }
}

Test(pairs, overlaps_within_a_cohort_are_not_visited)
{
    enum { COUNT = 2000 };
    for (uint32_t kind = 0; kind < COHORT_KINDS; kind++) {
        make_cohort(kind, COUNT);
        broad_input *in = &boxes.input;
        in->active = kind == OVER_STATIC ? COUNT / 2 : COUNT;
        in->role = kind <= SENSORS ? boxes.role : NULL;
        in->kinematic = kind < SENSORS ? in->active - 1 : 0;
        in->has_sensors = kind == SENSORS;
        in->body = kind == ONE_BODY ? boxes.body : NULL;
        in->filter = kind >= TWO_SWARMS ? boxes.filter : NULL;
        in->group = kind >= ONE_GROUP ? boxes.group : NULL;
        expect_little_waste(kind);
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

Test(pairs, match_a_double_loop_at_any_cell_size)
{
    static const float sizes[] = {1e-20F, 0.3F, 1, 20, 1e20F};
    uint64_t seed = 6;
    for (spread spread = 0; spread < SPREADS; spread++) {
        make_scene(&seed, spread, 1200, 80);
        solve_plainly();
        for (uint32_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
            boxes.cell_size = sizes[i];
            check_one_way(spread, SCREE_STRATEGY_GRID * RIG_VARIANTS + i % RIG_VARIANTS);
        }
    }
}

/* Each size is too rare to set the scale for the one below, and too common to be scanned. */
Test(pairs, match_a_double_loop_when_sizes_span_several_levels)
{
    uint64_t seed = 7;
    for (uint32_t round = 0; round < 4; round++) {
        make_scene(&seed, SCATTERED, MOST_BOXES, round < 3 ? 70 : 100);
        for (uint32_t i = 0; i < MOST_BOXES; i++) {
            aabb *box = &boxes.box[i];
            float size = i % 25 ? 0.05F : random_between(&seed, 5, i % 500 ? 20 : 2000);
            box->max_x = box->min_x + (round == 1 ? 0.05F : size);
            box->max_y = box->min_y + (round == 2 ? 0.05F : size);
        }
        check_every_way(round);
    }
}

/* The far boxes share the last band of the finest level, so they fit it despite their size. */
Test(pairs, match_a_double_loop_with_huge_boxes_beyond_the_finest_level)
{
    make_scene(&(uint64_t){9}, SCATTERED, 3000, 100);
    for (uint32_t i = 0; i < 3000; i += 30)
        boxes.box[i].max_y = 1e6F;
    boxes.box[1] = boxes.box[2] = (aabb){1e11F, 1e11F, 1e12F, 1e12F};
    check_every_way(0);
}

Test(pairs, match_a_double_loop_in_long_lines)
{
    uint64_t seed = 8;
    for (spread spread = COLUMN; spread <= CROSS; spread++) {
        make_scene(&seed, spread, MOST_BOXES, 100);
        check_every_way(spread);
    }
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

Test(pairs, boxes_that_filter_each_other_out_store_nothing)
{
    stack_at_one_point(5000);
    for (uint32_t i = 0; i < 5000; i++)
        boxes.filter[i] = (collision_filter){.category = 1, .mask = 2};
    boxes.input.filter = boxes.filter;
    for (uint32_t way = 0; is_a_way(way); way += RIG_VARIANTS) {
        search search;
        search_open(&search, way);
        cr_assert_eq(search_run(&search), SCREE_OK);
        cr_assert_eq(search.pairs.count, 0);
        cr_assert_lt(search.rig.heap.peak, (size_t)5000 * 300, "way %u", way);
        search_close(&search);
    }
}

Test(pairs, boxes_that_filter_each_other_out_still_pair_with_the_rest)
{
    uint64_t seed = 10;
    for (uint32_t one_in = 3; one_in < 1000; one_in *= 10) {
        make_scene(&seed, SCATTERED, 2500, 70);
        for (uint32_t i = 0; i < 2500; i++) {
            if (i % 10)
                boxes.box[i] = random_box(&seed, SCATTERED, i, 9);
            boxes.filter[i] = i % one_in ? (collision_filter){1, 2} : (collision_filter){2, 3};
        }
        boxes.input.filter = boxes.filter;
        check_every_way(one_in);
    }
}

Test(pairs, max_pairs_is_exact_and_bounds_memory)
{
    for (uint32_t way = 0; is_a_way(way); way++) {
        stack_at_one_point(5000);
        search search;
        search_open(&search, way);
        boxes.input.max_pairs = 100000;
        cr_assert_eq(search_run(&search), SCREE_LIMIT);
        cr_assert_not_null(strstr(search.error.message, "max_pairs"));
        cr_assert_eq(search.rig.arena.used, 0);
        cr_assert_lt(search.rig.heap.peak, (size_t)5000 * 300);

        stack_at_one_point(200);
        boxes.input.max_pairs = 200 * 199 / 2;
        cr_assert_eq(search_run(&search), SCREE_OK);
        boxes.input.max_pairs--;
        cr_assert_eq(search_run(&search), SCREE_LIMIT);
        search_close(&search);
    }
}

static void refuse_each_allocation(uint32_t way)
{
    for (uint32_t refuse = 1, failed = 1; failed; refuse++) {
        search search;
        search_open(&search, way);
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

Test(pairs, survive_each_allocation_failing_and_make_none_once_warm)
{
    make_scene(&(uint64_t){5}, WITH_GIANTS, 1500, 100);
    solve_plainly();
    for (uint32_t way = 2; is_a_way(way); way += RIG_VARIANTS)
        refuse_each_allocation(way);
}
