/* Bounds queries, and what filters let the other queries skip, against a look at every body of a
 * world that keeps changing. */
#include "brute.h"
#include "dice.h"

enum { MOST_BODIES = 1024, BOXES = 40 };

typedef struct trial {
    dice dice;
    scree_world *world;
    uint32_t categories; /* how many there are */
    scree_vec2 middle;
    uint32_t count;
    scree_body body[MOST_BODIES];
    scree_body_state state[MOST_BODIES];
    scree_shape_state shape[MOST_BODIES];
    scree_aabb bounds[MOST_BODIES];
} trial;

static scree_vec2 somewhere(trial *t)
{
    scree_vec2 at = vector_within(&t->dice, 40);
    return (scree_vec2){t->middle.x + at.x, t->middle.y + at.y};
}

static uint64_t some_category(trial *t)
{
    return (uint64_t)1 << below(&t->dice, t->categories) * 21 % 64;
}

static scree_filter some_filter(trial *t)
{
    uint64_t category = some_category(t);
    return (scree_filter){category, one_in(&t->dice, 3) ? ~some_category(t) : UINT64_MAX};
}

/* Each body has one convex shape, so the body's bounds are the piece's. */
static void add_one(trial *t)
{
    const scree_geometry_def outlines[] = {circle(0.4F), box(1, 0.5F), capsule(1, 0.2F),
                                           regular(7, 0.5F), shifted(box(0.3F, 0.3F), 3, 1)};
    body_spec spec = SPEC(.at = somewhere(t));
    spec.angle = one_in(&t->dice, 2) ? 0 : between(&t->dice, -3, 3);
    spec.type = (scree_body_type)(below(&t->dice, 5) % 3);
    if (spec.type != SCREE_BODY_STATIC && one_in(&t->dice, 2))
        spec.velocity = vector_within(&t->dice, 4);
    scree_filter filter = some_filter(t);
    spec.category = filter.category;
    spec.mask = filter.mask;
    add_compound(t->world, &outlines[below(&t->dice, COUNT(outlines))], 1, spec);
}

static void look_at_all(trial *t)
{
    uint32_t size = sizeof *t->body;
    assert_ok(scree_world_get_bodies(t->world, t->body, size, MOST_BODIES, &t->count, NULL));
    assert_ok(scree_bodies_get_bounds(t->world, t->body, size, t->count, t->bounds,
                                      sizeof *t->bounds, NULL));
    assert_ok(scree_bodies_get_states(t->world, t->body, size, t->count, t->state, sizeof *t->state,
                                      NULL));
    scree_shape shapes[MOST_BODIES];
    for (uint32_t i = 0; i < t->count; i++)
        shapes[i] = first_shape(t->world, t->body[i]);
    assert_ok(scree_shapes_get_states(t->world, shapes, size, t->count, t->shape, sizeof *t->shape,
                                      NULL));
}

static void change_one(trial *t)
{
    scree_body body = t->body[below(&t->dice, t->count)];
    uint32_t choice = below(&t->dice, 7);
    if (!scree_body_exists(t->world, body))
        return;
    scree_shape shape = first_shape(t->world, body);
    scree_filter filter = some_filter(t);
    scree_body_type type = (scree_body_type)below(&t->dice, 3);
    uint32_t flags = one_in(&t->dice, 2) ? SCREE_BODY_DISABLED : 0;
    if (choice < 2) {
        assert_ok(scree_body_destroy(t->world, body, NULL));
        add_one(t);
    }
    if (choice == 2)
        assert_ok(scree_body_set_pose(t->world, body, (scree_pose){somewhere(t), 1}, NULL));
    if (choice == 3)
        assert_ok(scree_shapes_set_filters(t->world, &shape, 0, 1, &filter, 0, NULL));
    if (choice == 4)
        assert_ok(scree_bodies_set_types(t->world, &body, 0, 1, &type, 0, NULL));
    if (choice == 5)
        assert_ok(scree_bodies_set_flags(t->world, &body, 0, 1, &flags, 0, NULL));
    if (choice == 6)
        set_shape_flags(t->world, body, one_in(&t->dice, 2) ? SCREE_SHAPE_SENSOR : 0);
}

/* A side often lies exactly on a body's bounds, or one float short of them. */
static scree_aabb some_box(trial *t)
{
    scree_aabb near = t->bounds[below(&t->dice, t->count)];
    float size = between(&t->dice, 0, 30);
    float short_of = one_in(&t->dice, 2) ? INFINITY : 0;
    if (one_in(&t->dice, 2)) {
        float x = nextafterf(near.max.x, near.max.x + short_of);
        return (scree_aabb){{x, near.min.y - size}, {x + size, near.max.y + size}};
    }
    float y = nextafterf(near.min.y, near.min.y - short_of);
    return (scree_aabb){{one_in(&t->dice, 4) ? -INFINITY : near.min.x - size, y - size},
                        {near.max.x, y}};
}

static scree_query_filter some_query_filter(trial *t)
{
    scree_query_filter filter = {.category = UINT64_MAX, .mask = UINT64_MAX};
    if (one_in(&t->dice, 3))
        filter.category = some_category(t);
    if (one_in(&t->dice, 2))
        filter.mask = (one_in(&t->dice, 2) ? 0 : UINT64_MAX) ^ 1;
    if (one_in(&t->dice, 3))
        filter.mask ^= some_category(t);
    if (one_in(&t->dice, 2))
        filter.flags = below(&t->dice, 32) & ~(uint32_t)SCREE_QUERY_SKIP_INITIAL;
    filter.ignored = t->body[below(&t->dice, t->count)];
    return filter;
}

static bool passes(const trial *t, uint32_t i, scree_query_filter filter)
{
    static const uint32_t SKIP[] = {[SCREE_BODY_DYNAMIC] = SCREE_QUERY_SKIP_DYNAMIC,
                                    [SCREE_BODY_STATIC] = SCREE_QUERY_SKIP_STATIC,
                                    [SCREE_BODY_KINEMATIC] = SCREE_QUERY_SKIP_KINEMATIC};
    scree_shape_state shape = t->shape[i];
    return (shape.filter.category & filter.mask) && (shape.filter.mask & filter.category) &&
           t->body[i].id != filter.ignored.id && !(filter.flags & SKIP[t->state[i].type]) &&
           !(t->state[i].flags & SCREE_BODY_DISABLED) &&
           (!(shape.flags & SCREE_SHAPE_SENSOR) || (filter.flags & SCREE_QUERY_SENSORS));
}

static bool touch(scree_aabb a, scree_aabb b)
{
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

/* Returns how many bodies were found. */
static uint32_t check_bounds(trial *t)
{
    static uint64_t found[BOXES][MOST_BODIES];
    scree_aabb boxes[BOXES];
    scree_query_filter filters[BOXES];
    uint32_t counts[BOXES];
    for (uint32_t k = 0; k < BOXES; k++) {
        boxes[k] = some_box(t);
        filters[k] = some_query_filter(t);
    }
    scree_bounds_def def = {sizeof def, SCREE_BOUNDS_BODIES, filters,       found[0],
                            counts,     sizeof *filters,     sizeof *found, sizeof *counts,
                            MOST_BODIES};
    assert_ok(scree_world_overlap_bounds(t->world, &def, boxes, sizeof *boxes, BOXES, NULL));
    uint32_t total = 0;
    for (uint32_t k = 0; k < BOXES; k++) {
        uint64_t expected[MOST_BODIES];
        uint32_t count = 0;
        for (uint32_t i = 0; i < t->count; i++)
            if (touch(t->bounds[i], boxes[k]) && passes(t, i, filters[k]))
                expected[count++] = t->body[i].id;
        cr_assert(counts[k] == count && same_bits(found[k], expected, count * sizeof *expected),
                  "found %u of %u", counts[k], count);
        total += count;
    }
    return total;
}

/* A box over the whole world overlaps all that passes its filter. */
static void check_overlap(trial *t)
{
    scree_query_filter filter = some_query_filter(t);
    uint32_t expected = 0;
    for (uint32_t i = 0; i < t->count; i++)
        expected += passes(t, i, filter);
    uint32_t count = 0;
    scree_aabb all = {{t->middle.x - 500, t->middle.y - 500},
                      {t->middle.x + 500, t->middle.y + 500}};
    assert_ok(scree_world_overlap_box(t->world, all, &filter, NULL, 0, &count, NULL));
    cr_assert_eq(count, expected);
}

/* What is drawn in a view is the part of the whole drawing that reaches into it. */
static void check_drawing(trial *t)
{
    static scree_aabb all[MOST_BODIES];
    static scree_aabb seen[MOST_BODIES];
    scree_aabb view = some_box(t);
    uint32_t total = 0;
    uint32_t count = 0;
    assert_ok(scree_world_draw_boxes(t->world, NULL, all, sizeof *all, MOST_BODIES, &total, NULL));
    assert_ok(
        scree_world_draw_boxes(t->world, &view, seen, sizeof *seen, MOST_BODIES, &count, NULL));
    uint32_t expected = 0;
    for (uint32_t i = 0; i < total; i++)
        if (touch(all[i], view))
            all[expected++] = all[i];
    cr_assert(count == expected && same_bits(seen, all, count * sizeof *all));
}

static void run_trial(uint32_t seed)
{
    static trial t;
    static uint8_t saved[1 << 20];
    t = (trial){.dice = {seed}, .categories = seed % 2 ? 50 : 3};
    t.middle.x = seed % 3 == 2 ? 2e5F : 0;
    scree_world_def def = sleepy_world();
    def.gravity.y = 0;
    def.threads = 1 + seed % 2;
    t.world = make_world(def);
    for (int i = 0; i < 500; i++)
        add_one(&t);
    uint64_t size = 0;
    uint32_t found = 0;
    for (uint32_t round = 0; round < 60; round++) {
        look_at_all(&t);
        found += check_bounds(&t);
        check_overlap(&t);
        check_drawing(&t);
        for (uint32_t left = below(&t.dice, round % 10 == 9 ? 200 : 12); left > 0; left--)
            change_one(&t);
        step(t.world, round % 20 == 5 ? 40 : (int)below(&t.dice, 3));
        if (round % 16 == 8)
            assert_ok(scree_world_save(t.world, saved, sizeof saved, &size, NULL));
        if (round % 16 == 15)
            assert_ok(scree_world_restore(t.world, saved, size, NULL));
    }
    cr_assert_gt(found, 10000);
    scree_world_destroy(t.world);
}

Test(bounds, agree_to_the_bit_with_the_bodies_bounds_as_the_world_changes)
{
    for (uint32_t seed = 0; seed < seeds(4); seed++)
        run_trial(seed);
}
