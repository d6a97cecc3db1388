#include "draw/scale.h"

#include <criterion/criterion.h>
#include <math.h>

Test(scale, a_quantile_is_within_an_eighth_in_any_units)
{
    for (int power = -30; power <= 30; power += 5) {
        float unit = powf(10, (float)power);
        histogram h = {0};
        for (int i = -100; i <= 1000; i++)
            histogram_add(&h, (float)i * unit);
        histogram_add(&h, INFINITY);
        histogram_add(&h, NAN);
        float found = histogram_quantile(&h, 0.9F) / unit;
        cr_expect(found <= 901 && found >= 800, "%g at 1e%d", (double)found, power);
    }
}

Test(scale, the_first_frame_sets_a_round_top)
{
    scale s = {0};
    scale_follow(&s, 0);
    cr_expect_eq(scale_share(&s, 0), 0);
    scale_follow(&s, 0.037F);
    cr_expect_float_eq(s.top, 0.04, 1e-7);
    cr_expect_float_eq(scale_share(&s, 0.01F), 0.25, 1e-5);
    cr_expect_eq(scale_share(&s, 1), 1);
    cr_expect_eq(scale_share(&s, -1), 0);
}

Test(scale, noise_and_a_brief_impact_leave_the_top_alone)
{
    scale s = scale_for(90);
    for (int frame = 0; frame < 200; frame++) {
        scale_follow(&s, frame == 100 ? 10000.0F : frame % 2 ? 45.0F : 180.0F);
        cr_assert_float_eq(s.top, 100, 1e-3, "in frame %d", frame);
    }
}

Test(scale, a_lasting_change_is_followed_without_a_jump)
{
    scale s = scale_for(1);
    for (int frame = 0; frame < 300; frame++) {
        float before = s.top;
        scale_follow(&s, 50);
        cr_assert(s.top >= before && s.top < 1.2F * before, "in frame %d", frame);
    }
    cr_expect(s.top > 30 && s.top <= 50);
}
