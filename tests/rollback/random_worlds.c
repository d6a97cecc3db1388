/* Everything that the API can read is the same in a world that is rolled back as in one that is
 * not. SCREE_ROUNDS multiplies the seeds. */
#include "trial.h"

/* Each treatment has seeds of its own. */
static tally run_trials(plan what, uint32_t count)
{
    tally seen = {0};
    for (uint32_t i = 0; i < seeds(count); i++)
        run_trial(what, 1000000 * what.treatment + i, &seen);
    cr_expect(seen.contact_events && seen.hits && seen.sensor_events && seen.body_events);
    cr_expect(seen.broken_joints && seen.refused_edits);
    cr_expect_gt(seen.steps_with_sleepers, seen.steps / 3);
    return seen;
}

static plan small_plan(uint32_t treatment)
{
    return (plan){treatment, .plots = 3, .bodies_per_plot = 14, .steps = 100};
}

static tally run_small(uint32_t treatment)
{
    return run_trials(small_plan(treatment), 4);
}

static tally run_large(uint32_t treatment)
{
    tally seen = run_trials((plan){treatment, .plots = 16, .bodies_per_plot = 60, .steps = 40}, 1);
    cr_expect_gt(seen.steps_with_seams, 0);
    return seen;
}

Test(random_worlds, are_the_same_when_restored_into_themselves)
{
    cr_expect_gt(run_small(RESTORE).steps_with_lost_bodies, 0);
}

Test(random_worlds, are_the_same_when_restored_into_a_new_world)
{
    run_small(RESTORE | FRESH_WORLD | OTHER_MACHINE);
}

Test(random_worlds, are_the_same_when_restored_after_a_detour)
{
    run_small(RESTORE | DETOUR);
}

Test(random_worlds, are_the_same_whether_or_not_they_are_read)
{
    run_small(UNREAD);
    run_small(UNREAD | RESTORE);
}

Test(random_worlds, are_the_same_whether_or_not_they_are_trimmed)
{
    run_small(TRIM);
}

Test(random_worlds, reach_max_pairs_in_the_same_steps)
{
    tally seen = run_small(RESTORE | OTHER_MACHINE | FEW_PAIRS);
    cr_expect(seen.refused_steps > 0 && seen.refused_steps < seen.steps);
}

Test(random_worlds, of_several_tiles_are_the_same_when_restored_on_other_threads)
{
    run_large(RESTORE | OTHER_MACHINE);
}

Test(random_worlds, of_several_tiles_are_the_same_after_detours_trims_and_refused_steps)
{
    cr_expect_gt(run_large(RESTORE | DETOUR | TRIM | FEW_PAIRS).refused_steps, 0);
}

Test(random_worlds, with_groups_ignored_pairs_other_rules_and_y_down_are_the_same)
{
    run_small(RULES | RESTORE | FRESH_WORLD | OTHER_MACHINE);
    run_small(RULES | RESTORE | DETOUR | TRIM);
    run_large(RULES | RESTORE | OTHER_MACHINE);
}

Test(random_worlds, are_the_same_when_one_edit_reaches_two_sleepers_of_an_island)
{
    run_trial(small_plan(TRIM), 16000030, &(tally){0});
}

Test(random_worlds, agree_on_the_sign_of_a_friction_force_of_zero)
{
    run_trial(small_plan(RESTORE | FRESH_WORLD | OTHER_MACHINE), 11000004, &(tally){0});
}
