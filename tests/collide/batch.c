#include "brute.h"

#include <string.h>

enum { OBJECTS = 203, PAIRS = 1501 };

static placed objects[OBJECTS];
static scree_pair pairs[PAIRS];

static scree_pair_batch_def make_batch(form first, uint32_t forms, bool on_grid)
{
    for (uint32_t i = 0; i < OBJECTS; i++)
        objects[i] = any_shape(first + i % forms, on_grid);
    for (uint32_t i = 0; i < PAIRS; i++)
        pairs[i] = (scree_pair){i % OBJECTS, (uint32_t)uniform(0, OBJECTS)};
    scree_pair_batch_def batch;
    scree_pair_batch_def_init(&batch, sizeof batch);
    batch.object_count = OBJECTS;
    batch.transforms = &objects->at;
    batch.transform_stride = sizeof *objects;
    batch.pairs = pairs;
    batch.pair_count = PAIRS;
    return batch;
}

static scree_status run(const scree_pair_batch_def *batch, scree_isa isa, scree_collision *found,
                        scree_error *error)
{
    scree_convex_set_def def;
    scree_convex_set_def_init(&def, sizeof def);
    def.count = OBJECTS;
    def.shapes = &objects->shape;
    def.shape_stride = sizeof *objects;
    def.isa = isa;
    scree_convex_set *set = NULL;
    scree_status status = scree_convex_set_create(&def, &set, error);
    if (status == SCREE_OK)
        status = scree_convex_set_collide(set, batch, found, sizeof *found, error);
    scree_convex_set_destroy(set);
    return status;
}

static void expect_as_single(form first, uint32_t forms, bool on_grid)
{
    static scree_collision found[PAIRS];
    static scree_collision plain[PAIRS];
    scree_pair_batch_def batch = make_batch(first, forms, on_grid);
    assert_ok(run(&batch, SCREE_ISA_AUTO, found, NULL));
    assert_ok(run(&batch, SCREE_ISA_BASELINE, plain, NULL));
    cr_assert_arr_eq(found, plain, sizeof found);
    for (uint32_t i = 0; i < PAIRS; i++) {
        const placed *a = &objects[pairs[i].a];
        const placed *b = &objects[pairs[i].b];
        scree_collision single;
        assert_ok(scree_convex_collide(&a->shape, a->at, &b->shape, b->at, &single, NULL));
        expect_near(found[i].depth, single.depth, 3e-5);
        expect_collision(a, b, &found[i]);
        bool may_tie = on_grid || a == b;
        if (may_tie || first != BOX)
            continue;
        cr_assert_eq(found[i].point_count, single.point_count);
        for (int k = 0; k < 2; k++) {
            expect_near(found[i].points[k].x, single.points[k].x, 1e-4);
            expect_near(found[i].point_depths[k], single.point_depths[k], 1e-4);
        }
    }
}

Test(batch, agrees_with_single_tests_on_a_set_of_one_form)
{
    for (form form = 0; form < FORMS; form++)
        expect_as_single(form, 1, false);
}

Test(batch, agrees_with_single_tests_on_a_mixed_set)
{
    expect_as_single(0, FORMS, false);
    expect_as_single(0, FORMS, true);
}

Test(batch, objects_may_share_one_shape)
{
    static scree_collision found[PAIRS];
    scree_pair_batch_def batch = make_batch(0, FORMS, false);
    batch.shapes = &(uint32_t){7};
    batch.shape_stride = 0;
    assert_ok(run(&batch, SCREE_ISA_AUTO, found, NULL));
    for (uint32_t i = 0; i < PAIRS; i++)
        expect_collision(&(placed){objects[7].shape, objects[pairs[i].a].at},
                         &(placed){objects[7].shape, objects[pairs[i].b].at}, &found[i]);
}

static void expect_refusal(const scree_pair_batch_def *batch, const char *message)
{
    static scree_collision found[PAIRS];
    static const scree_collision untouched[PAIRS];
    scree_error error;
    cr_assert_eq(run(batch, SCREE_ISA_AUTO, found, &error), SCREE_INVALID);
    cr_expect(strstr(error.message, message), "%s", error.message);
    cr_assert_arr_eq(found, untouched, sizeof found);
}

Test(batch, bad_input_is_named_and_nothing_is_written)
{
    scree_pair_batch_def batch = make_batch(BOX, 1, false);
    pairs[1500].b = OBJECTS;
    expect_refusal(&batch, "pairs[1500] is (79, 203)");
    objects[202].at.rotation.x = 2;
    expect_refusal(&batch, "transforms[202].rotation");
    objects[77].at.position.y = NAN;
    expect_refusal(&batch, "transforms[77].position.y");
    batch.object_count++;
    expect_refusal(&batch, "204 objects and 203 shapes");
    batch.shapes = &(uint32_t){OBJECTS};
    expect_refusal(&batch, "shapes[0] is 203");
    objects[5].shape.count = 0;
    expect_refusal(&batch, "shapes[5].count is 0");
}
