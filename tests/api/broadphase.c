/* The broad phase without a world, against a double loop over the caller's own structs. */
#include "support.h"

#include <stdlib.h>
#include <string.h>

typedef struct thing {
    uint8_t is_static;
    scree_aabb box;
    scree_filter filter;
} thing;

enum { MOST = 2500 };

static float between(unsigned *seed, float low, float high)
{
    return low + (high - low) * (float)rand_r(seed) / (float)RAND_MAX;
}

static thing random_thing(unsigned *seed)
{
    scree_vec2 at = {between(seed, -40, 40), between(seed, -40, 40)};
    float size = rand_r(seed) % 100 ? between(seed, 0, 2) : 30;
    return (thing){.is_static = rand_r(seed) % 3 == 0,
                   .box = {at, {at.x + size, at.y + between(seed, 0, 2)}},
                   .filter = {1U << rand_r(seed) % 3, (uint64_t)rand_r(seed) % 8}};
}

static scree_frame_def frame_of(const thing *things, uint32_t count, bool flags, bool filters)
{
    scree_frame_def frame;
    scree_frame_def_init(&frame, sizeof frame);
    frame.count = count;
    frame.boxes = &things->box;
    frame.is_static = flags ? &things->is_static : NULL;
    frame.filters = filters ? &things->filter : NULL;
    frame.box_stride = frame.static_stride = frame.filter_stride = sizeof *things;
    return frame;
}

static bool make_a_pair(const scree_frame_def *frame, const thing *a, const thing *b)
{
    if (a->box.min.x > b->box.max.x || b->box.min.x > a->box.max.x || a->box.min.y > b->box.max.y ||
        b->box.min.y > a->box.max.y || (frame->is_static && a->is_static && b->is_static))
        return false;
    return !frame->filters ||
           ((a->filter.category & b->filter.mask) && (b->filter.category & a->filter.mask));
}

static void expect_plain_pairs(scree_broadphase *broadphase, const thing *things,
                               scree_frame_def frame)
{
    const scree_pair *pairs = NULL;
    uint32_t count = 0;
    assert_ok(scree_broadphase_find_pairs(broadphase, &frame, &pairs, &count, NULL));
    uint32_t seen = 0;
    for (uint32_t a = 0; a < frame.count; a++)
        for (uint32_t b = a + 1; b < frame.count; b++) {
            if (!make_a_pair(&frame, &things[a], &things[b]))
                continue;
            if (seen == count || pairs[seen].a != a || pairs[seen].b != b)
                cr_assert_fail("pair (%u, %u) is not at %u", a, b, seen);
            seen++;
        }
    cr_assert_eq(seen, count);
}

static scree_broadphase *make(scree_strategy strategy, uint32_t threads, uint64_t max_pairs)
{
    scree_broadphase_def def;
    scree_broadphase_def_init(&def, sizeof def);
    def.strategy = strategy;
    def.threads = threads;
    def.max_pairs = max_pairs;
    scree_broadphase *broadphase = NULL;
    assert_ok(scree_broadphase_create(&def, &broadphase, NULL));
    return broadphase;
}

Test(broadphase, anything_may_change_between_frames)
{
    static const uint32_t counts[] = {MOST, MOST, MOST, 300, 0, 1, MOST, 900, 900, MOST};
    static thing things[MOST];
    for (scree_strategy strategy = 0; scree_strategy_name(strategy); strategy++) {
        unsigned seed = 7;
        scree_broadphase *broadphase = make(strategy, 1 + (uint32_t)strategy % 3, 1000000);
        for (uint32_t f = 0; f < COUNT(counts); f++) {
            for (uint32_t i = 0; i < MOST; i++)
                if (f == 0 || rand_r(&seed) % 20 == 0)
                    things[i] = random_thing(&seed);
            expect_plain_pairs(broadphase, things, frame_of(things, counts[f], f != 7, f % 2));
        }
        scree_broadphase_destroy(broadphase);
    }
}

static void move_the_moving(thing *things, unsigned *seed)
{
    for (uint32_t i = 0; i < MOST; i++)
        if (!things[i].is_static) {
            things[i] = random_thing(seed);
            things[i].is_static = 0;
        }
}

Test(broadphase, a_promise_of_the_same_static_boxes_changes_no_pair)
{
    static const uint32_t counts[] = {MOST, MOST, MOST, MOST, 0, MOST, 900, 900, 900, 900};
    static thing things[MOST];
    for (scree_strategy strategy = 0; scree_strategy_name(strategy); strategy++) {
        unsigned seed = 11;
        for (uint32_t i = 0; i < MOST; i++)
            things[i] = random_thing(&seed);
        scree_broadphase *broadphase = make(strategy, 1 + (uint32_t)strategy % 3, 1000000);
        for (uint32_t f = 0; f < COUNT(counts); f++) {
            move_the_moving(things, &seed);
            scree_frame_def frame = frame_of(things, counts[f], f != 8, f >= 2);
            frame.flags = SCREE_FRAME_SAME_STATIC;
            expect_plain_pairs(broadphase, things, frame);
        }
        scree_broadphase_destroy(broadphase);
    }
}

/* At rest, slow, too fast for a list of neighbours, and now and then turning back. */
static void drift(thing *things, uint32_t count, uint32_t frame)
{
    for (uint32_t i = 0; i < count; i++) {
        float speed = things[i].is_static ? 0 : 0.002F * (float)(i % 13 * (i % 17));
        float dx = (frame + i) / 9 % 2 ? speed : -speed;
        float dy = i % 3 ? speed : -speed;
        scree_aabb box = things[i].box;
        things[i].box =
            (scree_aabb){{box.min.x + dx, box.min.y + dy}, {box.max.x + dx, box.max.y + dy}};
    }
}

Test(broadphase, boxes_that_drift_among_static_ones_miss_no_pair)
{
    enum { SOME = 1500 };
    static thing things[SOME];
    for (uint32_t way = 0; way < 4; way++) {
        unsigned seed = 17 + way;
        for (uint32_t i = 0; i < SOME; i++) {
            things[i] = random_thing(&seed);
            things[i].is_static = i % 5 > 1;
            if (way == 3 && i < 500) /* a crowd that no list can hold */
                things[i].box = (scree_aabb){{0, 0}, {1, 1}};
        }
        scree_broadphase *broadphase =
            make(way % 2 ? SCREE_STRATEGY_HYBRID : SCREE_STRATEGY_QUADTREE, 1, 1000000);
        scree_frame_def frame = frame_of(things, SOME, true, way == 2);
        for (uint32_t f = 0; f < 36; f++) {
            drift(things, SOME, f);
            frame.flags = f == 25 ? 0 : SCREE_FRAME_SAME_STATIC;
            if (!frame.flags)
                things[0].is_static = 1;
            expect_plain_pairs(broadphase, things, frame);
        }
        scree_broadphase_destroy(broadphase);
    }
}

Test(broadphase, a_narrow_tower_has_the_pairs_of_a_double_loop)
{
    static thing things[MOST];
    unsigned seed = 13;
    for (uint32_t i = 0; i < MOST; i++) {
        things[i] = random_thing(&seed);
        scree_vec2 at = {between(&seed, 0, 2), between(&seed, -900, 900)};
        float size = i % 20 ? 1 : 200;
        things[i].box = (scree_aabb){at, {at.x + between(&seed, 0, size), at.y + 1}};
    }
    for (scree_strategy strategy = 0; scree_strategy_name(strategy); strategy++) {
        scree_broadphase *broadphase = make(strategy, 2, 1000000);
        expect_plain_pairs(broadphase, things, frame_of(things, MOST, false, false));
        expect_plain_pairs(broadphase, things, frame_of(things, MOST, true, true));
        scree_broadphase_destroy(broadphase);
    }
}

Test(broadphase, static_boxes_alone_make_no_pairs)
{
    const thing things[2] = {{.is_static = 1}, {.is_static = 1}};
    scree_broadphase *broadphase = make(SCREE_STRATEGY_HYBRID, 1, 10);
    expect_plain_pairs(broadphase, things, frame_of(things, 2, false, false));
    expect_plain_pairs(broadphase, things, frame_of(things, 2, true, false));
    scree_broadphase_destroy(broadphase);
}

static void expect_refusal(scree_broadphase *broadphase, scree_frame_def frame, scree_status status,
                           const char *words)
{
    const scree_pair *pairs = NULL;
    uint32_t count = 0;
    scree_error error;
    cr_assert_eq(scree_broadphase_find_pairs(broadphase, &frame, &pairs, &count, &error), status);
    cr_expect(strstr(error.message, words), "the message is '%s'", error.message);
}

Test(broadphase, a_bad_frame_is_refused_by_its_box_and_the_next_one_works)
{
    static thing things[100];
    scree_broadphase *broadphase = make(SCREE_STRATEGY_HYBRID, 1, 1000);
    scree_frame_def frame = frame_of(things, 100, false, false);
    expect_refusal(broadphase, frame, SCREE_LIMIT, "more than 1000 pairs");
    things[60].box.max.y = NAN;
    expect_refusal(broadphase, frame, SCREE_INVALID, "boxes[60].max.y is nan");
    things[50].box.min.x = 1;
    expect_refusal(broadphase, frame, SCREE_INVALID, "boxes[50].min is (1, 0), which is above max");
    expect_plain_pairs(broadphase, things, frame_of(things, 40, false, false));
    scree_broadphase_destroy(broadphase);
}

Test(broadphase, a_promise_hides_no_bad_moving_box_and_lapses_after_a_failure)
{
    thing things[3] = {{.is_static = 1}};
    scree_broadphase *broadphase = make(SCREE_STRATEGY_HYBRID, 1, 10);
    scree_frame_def frame = frame_of(things, 3, true, false);
    frame.flags = SCREE_FRAME_SAME_STATIC;
    expect_plain_pairs(broadphase, things, frame);
    things[2].box.max.x = NAN;
    expect_refusal(broadphase, frame, SCREE_INVALID, "boxes[2].max.x is nan");
    things[0].box = things[2].box = (scree_aabb){{5, 5}, {6, 6}};
    expect_plain_pairs(broadphase, things, frame);
    scree_broadphase_destroy(broadphase);
}

Test(broadphase, the_bounds_of_a_body_hold_all_its_shapes_tightly)
{
    scree_world *world = make_world(default_world());
    const scree_geometry_def outlines[] = {box(2, 1), shifted(circle(1), 3, 0)};
    scree_body body =
        add_compound(world, outlines, 2, SPEC(.at = {10, 20}, .angle = (float)M_PI_2));
    scree_aabb bounds;
    assert_ok(scree_bodies_get_bounds(world, &body, 0, 1, &bounds, sizeof bounds, NULL));
    expect_near(bounds.min.x, 9, 1e-5);
    expect_near(bounds.max.x, 11, 1e-5);
    expect_near(bounds.min.y, 19, 1e-5);
    expect_near(bounds.max.y, 24, 1e-5);
    scree_world_destroy(world);
}
