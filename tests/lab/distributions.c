#include "lab/boxes.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static lab_boxes *generate(int32_t kind, uint32_t count, uint64_t seed)
{
    lab_boxes *boxes;
    cr_assert_eq(lab_boxes_generate(lab_distribution_name(kind), count, seed, &boxes, NULL),
                 SCREE_OK);
    return boxes;
}

static double pairs_per_box(int32_t kind, uint32_t count, int frames)
{
    lab_boxes *boxes = generate(kind, count, 1);
    for (int i = 0; i < frames; i++)
        cr_assert_eq(lab_boxes_advance(boxes, NULL), SCREE_OK);
    scree_broadphase *broadphase;
    cr_assert_eq(scree_broadphase_create(NULL, &broadphase, NULL), SCREE_OK);
    const scree_pair *pairs;
    uint32_t found;
    cr_assert_eq(scree_broadphase_find_pairs(broadphase, &boxes->frame, &pairs, &found, NULL),
                 SCREE_OK);
    scree_broadphase_destroy(broadphase);
    lab_boxes_close(boxes);
    return (double)found / count;
}

Test(distributions, density_does_not_depend_on_the_count)
{
    for (int32_t kind = 0; lab_distribution_name(kind); kind++) {
        double ratio = pairs_per_box(kind, 100000, 0) / pairs_per_box(kind, 10000, 0);
        cr_expect(ratio > 0.75 && ratio < 1.33, "%s: %g", lab_distribution_name(kind), ratio);
    }
}

/* Two unit boxes overlap if one's centre is in an area of 4, and there is a box to every 3. */
Test(distributions, uniform_keeps_the_pairs_that_chance_gives)
{
    cr_expect_float_eq(pairs_per_box(0, 5000, 0), 4.0 / 3 / 2, 0.04);
    cr_expect_float_eq(pairs_per_box(0, 5000, 500), 4.0 / 3 / 2, 0.04);
}

Test(distributions, the_seed_alone_decides_the_boxes)
{
    for (int32_t kind = 0; lab_distribution_name(kind); kind++) {
        lab_boxes *a = generate(kind, 99, 5), *b = generate(kind, 99, 5),
                  *c = generate(kind, 99, 6);
        cr_expect_arr_eq(a->frame.boxes, b->frame.boxes, 99 * sizeof(scree_aabb));
        cr_expect_arr_neq(a->frame.boxes, c->frame.boxes, 99 * sizeof(scree_aabb));
        lab_boxes_close(a);
        lab_boxes_close(b);
        lab_boxes_close(c);
    }
}

Test(distributions, boxes_move_a_little_unless_they_are_static)
{
    enum { COUNT = 1000 };
    for (int32_t kind = 0; lab_distribution_name(kind); kind++) {
        lab_boxes *boxes = generate(kind, COUNT, 1);
        scree_aabb before[COUNT];
        memcpy(before, boxes->frame.boxes, sizeof before);
        cr_assert_eq(lab_boxes_advance(boxes, NULL), SCREE_OK);
        float total = 0, moving = 0;
        for (int i = 0; i < COUNT; i++) {
            scree_vec2 now = boxes->frame.boxes[i].min;
            float moved = hypotf(now.x - before[i].min.x, now.y - before[i].min.y);
            bool is_static = boxes->frame.is_static && boxes->frame.is_static[i];
            cr_assert_leq(moved, is_static ? 0 : 0.4F);
            total += moved;
            moving += is_static ? 0.0F : 1.0F;
        }
        cr_expect(total / moving > 0.04F && total / moving < 0.15F);
        lab_boxes_close(boxes);
    }
}

Test(distributions, other_spellings_are_understood)
{
    cr_expect_str_eq(lab_distribution_name(lab_distribution_named("Falling_Pile")), "falling");
    cr_expect_str_eq(lab_distribution_name(lab_distribution_named("wide size range")), "sizes");
    cr_expect_eq(lab_distribution_named("uniform.csv"), -1);
    cr_expect_eq(lab_distribution_named("uni"), -1);
}
