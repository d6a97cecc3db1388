/* The rules of bounds queries. */
#include "brute.h"

static const scree_aabb EVERYWHERE = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};

static uint32_t list(const scree_world *world, scree_aabb box, scree_bounds_output output,
                     uint64_t *found, uint32_t capacity)
{
    uint32_t count = UINT32_MAX;
    assert_ok(
        scree_world_overlap_box_bounds(world, box, NULL, output, found, capacity, &count, NULL));
    return count;
}

Test(bounds, list_each_shape_or_body_once_by_handle_or_tag)
{
    scree_world *world = make_world(weightless_world());
    uint64_t found[4];
    cr_assert_eq(list(world, EVERYWHERE, SCREE_BOUNDS_BODY_TAGS, found, 4), 0);
    const scree_geometry_def two[] = {regular(20, 1), shifted(circle(1), 5, 0)};
    scree_body body = add_compound(world, two, 2, SPEC(.at = {0, 0}));
    scree_shape shape = first_shape(world, body);
    cr_assert_eq(list(world, EVERYWHERE, SCREE_BOUNDS_SHAPES, found, 4), 2);
    cr_assert_eq(found[0], shape.id);
    cr_assert_eq(list(world, EVERYWHERE, SCREE_BOUNDS_BODIES, found, 4), 1);
    cr_assert_eq(found[0], body.id);

    assert_ok(scree_bodies_set_tags(world, &body, 0, 1, &(uint64_t){UINT64_MAX - 1}, 0, NULL));
    assert_ok(scree_shapes_set_tags(world, &shape, 0, 1, &(uint64_t){7}, 0, NULL));
    cr_assert_eq(list(world, EVERYWHERE, SCREE_BOUNDS_BODY_TAGS, found, 4), 1);
    cr_assert_eq(found[0], UINT64_MAX - 1);
    cr_assert_eq(list(world, EVERYWHERE, SCREE_BOUNDS_SHAPE_TAGS, found, 4), 2);
    cr_assert(found[0] == 7 && found[1] == 0);

    const scree_aabb between_them = {{2, -1}, {3, 1}};
    const scree_aabb corner_of_the_circles_box = {{5.9F, 0.9F}, {7, 2}};
    cr_assert_eq(list(world, between_them, SCREE_BOUNDS_BODIES, NULL, 0), 0);
    cr_assert_eq(list(world, corner_of_the_circles_box, SCREE_BOUNDS_BODIES, NULL, 0), 1);
    scree_world_destroy(world);
}

enum { SIDE = 380, TILES = SIDE * SIDE };

/* Unit tiles. Tile i is at (i % SIDE, i / SIDE) and has tag i, and every seventh has
 * category 2. */
static void add_tiles(scree_world *world, uint32_t first, uint32_t count)
{
    scree_geometry square;
    assert_ok(scree_geometry_create_box(world, 1, 1, &square, NULL));
    scree_shape_def *shapes = calloc(count, sizeof *shapes);
    scree_body_def *defs = calloc(count, sizeof *defs);
    for (uint32_t k = 0, i = first; k < count; k++, i++) {
        scree_shape_def_init(&shapes[k], sizeof *shapes);
        shapes[k].geometry = square;
        shapes[k].category = i % 7 ? 1 : 2;
        scree_body_def_init(&defs[k], sizeof *defs);
        uint32_t row = i / SIDE;
        defs[k].type = SCREE_BODY_STATIC;
        defs[k].position = (scree_vec2){(float)(i % SIDE), (float)row};
        defs[k].tag = i;
        defs[k].shapes = &shapes[k];
        defs[k].shape_count = 1;
    }
    assert_ok(scree_bodies_create(world, defs, count, NULL, 0, NULL));
    free(defs);
    free(shapes);
}

/* Asks for the tiles of some columns, by a box that just touches the outer ones. */
static void check_columns(const scree_world *world, uint32_t tiles, uint32_t first, uint32_t last,
                          uint64_t mask, uint32_t capacity)
{
    static uint64_t found[TILES + 1];
    scree_aabb box = {{(float)first + 0.5F, -INFINITY}, {(float)last - 0.5F, INFINITY}};
    uint32_t count = 0;
    found[capacity] = 1234567;
    assert_ok(scree_world_overlap_box_bounds(
        world, box, &(scree_query_filter){.category = 1, .mask = mask}, SCREE_BOUNDS_BODY_TAGS,
        found, capacity, &count, NULL));
    uint32_t expected = 0;
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < tiles; i++)
        if (i % SIDE >= first && i % SIDE <= last && (mask & (i % 7 ? 1 : 2))) {
            wrong += expected < capacity && found[expected] != i;
            expected++;
        }
    cr_assert(count == expected && !wrong && found[capacity] == 1234567, "%u of %u, %u wrong",
              count, expected, wrong);
}

Test(bounds, long_lists_are_whole_or_cut_in_order)
{
    scree_world *world = make_world(weightless_world());
    add_tiles(world, 0, TILES);
    check_columns(world, TILES, 0, SIDE, 3, TILES);
    check_columns(world, TILES, 9, 200, 2, 5000);
    for (uint32_t last = 11; last < 17; last++)
        check_columns(world, TILES, 10, last, 3, 1500);
    scree_world_destroy(world);
}

/* The idle trees are then merged over many steps. */
Test(bounds, masks_hold_while_a_level_streams_in)
{
    scree_world *world = make_world(weightless_world());
    add_body(world, circle(1), .at = {-9, 0}, .flags = SCREE_BODY_NEVER_SLEEP);
    add_tiles(world, 0, 8000);
    for (uint32_t tiles = 8000; tiles < 20000; tiles += 50) {
        step(world, 1);
        check_columns(world, tiles, tiles % 300, tiles % 300 + 40, 1 + tiles % 3, TILES);
        add_tiles(world, tiles, 50);
    }
    scree_world_destroy(world);
}

static void expect_refusal(scree_status status, const scree_error *error, const char *start)
{
    cr_expect_eq(status, SCREE_INVALID, "%s", start);
    cr_expect(!strncmp(error->message, start, strlen(start)), "%s", error->message);
}

Test(bounds, bad_input_is_named_and_nothing_is_written)
{
    scree_world *world = make_world(weightless_world());
    add_body(world, circle(1), .at = {0, 0});
    uint64_t found[4] = {0};
    uint32_t counts[2] = {0};
    scree_aabb boxes[2] = {EVERYWHERE, {{0, 0}, {1, NAN}}};
    scree_error e;
    scree_bounds_def good;
    scree_bounds_def_init(&good, sizeof good);
    good.found = found;
    good.counts = counts;
    expect_refusal(scree_world_overlap_bounds(NULL, &good, boxes, 0, 2, &e), &e, "world");
    expect_refusal(scree_world_overlap_bounds(world, NULL, boxes, 0, 2, &e), &e, "def");
    expect_refusal(scree_world_overlap_bounds(world, &good, NULL, 0, 2, &e), &e, "boxes");
    expect_refusal(scree_world_overlap_bounds(world, &good, boxes, sizeof *boxes, 2, &e), &e,
                   "boxes[1].max.y");
    scree_bounds_def bad[4] = {good, good, good, good};
    bad[0].output = 4;
    bad[1].capacity = 2;
    bad[2].count_stride = 2;
    bad[3].filters = &(scree_query_filter){.flags = 32};
    static const char *const NAMES[] = {"output", "found", "counts", "filters[0].flags"};
    for (uint32_t i = 0; i < COUNT(bad); i++)
        expect_refusal(scree_world_overlap_bounds(world, &bad[i], boxes, 0, 2, &e), &e, NAMES[i]);
    expect_refusal(scree_world_overlap_box_bounds(world, EVERYWHERE, NULL, 0, NULL, 1, counts, &e),
                   &e, "found");
    cr_expect(!found[0] && !counts[0]);
    assert_ok(scree_world_overlap_bounds(world, &good, NULL, 0, 0, NULL));
    scree_world_destroy(world);
}
