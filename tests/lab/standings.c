/* Rankings of made-up times. */
#include "lab/standings.h"
#include "scene/random.h"

#include <criterion/criterion.h>

enum { FRAMES = 300 };

static double first[FRAMES], second[FRAMES];

static standings ranked(uint32_t frames, uint32_t turn_frames, bool by_mean)
{
    standings s = {.by_mean = by_mean, .count = 2};
    cr_assert(standings_rank(&s, &(frame_times){{first, second}, frames, turn_frames}));
    return s;
}

static void fill(double first_ms, double second_ms)
{
    for (int i = 0; i < FRAMES; i++) {
        first[i] = first_ms;
        second[i] = second_ms;
    }
}

Test(standings, the_spread_is_from_the_tenth_percentile_to_the_ninetieth)
{
    fill(0, 1000);
    for (int i = 0; i <= 100; i++)
        first[i] = i * 37 % 101;
    strategy_timing t = ranked(101, 1, false).at[0];
    cr_expect_float_eq(t.p10_ms, 10, 1e-9);
    cr_expect_float_eq(t.p90_ms, 90, 1e-9);
    cr_expect(t.median_ms == 50 && t.mean_ms == 50 && t.max_ms == 100);
}

Test(standings, the_mean_counts_rare_frames_that_the_median_hides)
{
    fill(1, 2);
    for (int i = 0; i < FRAMES; i += 10)
        first[i] = 31;
    cr_expect_eq(ranked(FRAMES, 10, false).at[0].index, 0);
    standings s = ranked(FRAMES, 10, true);
    cr_expect(s.at[0].index == 1 && standings_ratio(&s, 1) == 2 && !s.tied);
}

/* The ranks are those of the sign test's tables: the extremes of 6, and the 4th of 15. */
Test(standings, the_interval_is_that_of_the_sign_test)
{
    fill(1, 0);
    for (int i = 0; i < 15; i++)
        second[i] = 2 + i;
    standings s = ranked(5, 1, false);
    cr_expect(!s.lead.known && s.tied);
    s = ranked(6, 1, false);
    cr_expect(s.lead.low == 2 && s.lead.high == 7 && !s.tied);
    s = ranked(15, 1, false);
    cr_expect(s.lead.low == 5 && s.lead.high == 13);
    cr_expect_not(ranked(15, 3, false).lead.known, "five turns are five samples");
}

Test(standings, a_small_lead_is_clear_under_a_load_that_both_share)
{
    for (int i = 0; i < FRAMES; i++) {
        first[i] = 1 + i % 7;
        second[i] = 1.04 * first[i];
    }
    cr_expect_not(ranked(FRAMES, 1, true).tied);
    fill(1, 1.01);
    cr_expect(ranked(FRAMES, 1, true).tied);
}

Test(standings, one_interrupted_frame_neither_makes_nor_hides_a_lead)
{
    fill(1, 1);
    second[7] = 500;
    cr_expect(ranked(FRAMES, 1, true).tied);
    fill(1, 3);
    first[7] = 500;
    cr_expect_not(ranked(FRAMES, 1, true).tied);
}

Test(standings, equal_candidates_in_noise_are_seldom_told_apart)
{
    scene_random random;
    random_seed(&random, 1);
    int told_apart = 0;
    for (int trial = 0; trial < 400; trial++) {
        for (int i = 0; i < 30; i++) {
            first[i] = 100 + random_below(&random, 200);
            second[i] = 100 + random_below(&random, 200);
        }
        told_apart += !ranked(30, 1, trial % 2).tied;
    }
    cr_expect_leq(told_apart, 400 / 20);
}

Test(standings, frames_with_no_work_are_no_evidence)
{
    fill(0, 0);
    standings s = ranked(FRAMES, 10, true);
    cr_expect(s.tied && !s.lead.known && standings_ratio(&s, 1) == 1 && s.at[0].index == 0);
}
