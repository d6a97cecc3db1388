/* The quick rejection of two moving pieces, against their distance at many times. */
#include "geometry/impact.h"
#include "outline.h"

#include <criterion/criterion.h>

enum { ROUNDS = 2000, SAMPLES = 24 };

static sweep any_sweep(outline *shape)
{
    static shape_set set;
    point pivot = any_point(1.5);
    set_any_shape(&set, 0, (form)uniform(0, FORMS), pivot);
    *shape = outline_of(&set, 0, 0);
    sweep motion = {.piece = {.count = shape->count, .radius = (float)shape->radius}};
    for (uint32_t i = 0; i < MAX_VERTICES; i++) {
        uint32_t from = i < shape->count ? i : 0;
        point edge = shape->vertex[(from + 1) % shape->count] - shape->vertex[from];
        motion.piece.vertex[i] = vec2_of(shape->vertex[from]);
        motion.piece.normal[i] = vec2_of(shape->count > 1 ? -QUARTER_TURN * edge / cabs(edge) : 0);
    }
    float turn = one_in(4) ? 0 : uniform_float(-1, 1) * (one_in(3) ? 6.0F : 1.0F);
    sweep_set_motion(&motion, vec2_of(pivot), vec2_of(any_point(1.5)), turn);
    return motion;
}

static outline moved(outline shape, const sweep *motion, double time)
{
    point pivot = point_of(motion->pivot);
    point rotation = cexp(QUARTER_TURN * time * (double)motion->turn);
    for (uint32_t i = 0; i < shape.count; i++)
        shape.vertex[i] =
            pivot + time * point_of(motion->shift) + (shape.vertex[i] - pivot) * rotation;
    return shape;
}

Test(impact, pieces_that_are_said_to_stay_apart_never_come_within_the_gap)
{
    uint32_t rejected = 0;
    for (int round = 0; round < ROUNDS; round++) {
        outline shapes[2];
        const sweep a = any_sweep(&shapes[0]);
        const sweep b = any_sweep(&shapes[1]);
        float gap = uniform_float(0, 0.1);
        float until = uniform_float(0.05, 1);
        if (!stay_apart(&a, &b, gap, until))
            continue;
        rejected++;
        for (int i = 0; i <= SAMPLES; i++) {
            double time = (double)until * i / SAMPLES;
            const outline at[2] = {moved(shapes[0], &a, time), moved(shapes[1], &b, time)};
            cr_assert_gt(distance(&at[0], &at[1]), (double)gap - 1e-4);
        }
    }
    cr_assert_gt(rejected, ROUNDS / 10);
}
