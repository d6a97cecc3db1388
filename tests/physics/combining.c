/* The rules by which two shapes' frictions and restitutions combine. */
#include "support.h"

/* What each rule makes of 0.9 and 0.4. */
static const double COMBINED[] = {
    [SCREE_COMBINE_GEOMETRIC_MEAN] = 0.6,
    [SCREE_COMBINE_MEAN] = 0.65,
    [SCREE_COMBINE_MIN] = 0.4,
    [SCREE_COMBINE_MAX] = 0.9,
    [SCREE_COMBINE_PRODUCT] = 0.36,
};

enum { RULES = COUNT(COMBINED) };

static scree_world *with_rules(scree_world_def def, scree_combine_rule friction,
                               scree_combine_rule restitution)
{
    def.friction_rule = friction;
    def.restitution_rule = restitution;
    return make_world(def);
}

Test(combining, a_sliding_box_stops_in_v_squared_over_two_mu_g)
{
    for (scree_combine_rule rule = 0; rule < RULES; rule++) {
        scree_world *world = with_rules(default_world(), rule, SCREE_COMBINE_MAX);
        add_ground(world, .friction = 0.9F);
        scree_body crate =
            add_body(world, box(1, 0.2F), .at = {0, 0.1F}, .velocity = {6, 0}, .friction = 0.4F);
        step(world, 120);
        expect_within(state_of(world, crate).center.x, 36 / (2 * COMBINED[rule] * GRAVITY), 0.015);
        scree_world_destroy(world);
    }
}

Test(combining, static_friction_holds_up_to_the_slope_of_its_combined_coefficient)
{
    for (scree_combine_rule rule = 0; rule < RULES; rule++)
        for (int is_steeper = 0; is_steeper < 2; is_steeper++) {
            scree_world *world = with_rules(default_world(), rule, SCREE_COMBINE_MAX);
            float angle = (float)atan(COMBINED[rule] * (is_steeper ? 1.03 : 0.97));
            add_ground(world, .angle = angle, .friction = 0.1F, .static_friction = 0.4F);
            scree_body crate = add_body(world, shifted(box(1, 0.2F), 0, 0.1F), .angle = angle,
                                        .friction = 0.1F, .static_friction = 0.9F);
            step(world, 90);
            cr_expect_eq(speed_of(world, crate) > 0.1, is_steeper, "rule %d", rule);
            scree_world_destroy(world);
        }
}

Test(combining, a_ball_regains_the_square_of_the_combined_restitution)
{
    for (scree_combine_rule rule = 0; rule < RULES; rule++) {
        scree_world *world = with_rules(default_world(), SCREE_COMBINE_MIN, rule);
        add_ground(world, .restitution = 0.4F);
        scree_body ball = add_body(world, circle(0.5F), .at = {0, 2.5F}, .restitution = 0.9F);
        step(world, 40);
        float apex = 0;
        for (int i = 0; i < 60; i++) {
            step(world, 1);
            apex = fmaxf(apex, state_of(world, ball).center.y - 0.5F);
        }
        expect_within(apex, 2 * COMBINED[rule] * COMBINED[rule], 0.02);
        scree_world_destroy(world);
    }
}

/* It slides throughout the impact, so friction takes mu (1 + e) of the normal speed. */
Test(combining, a_swept_hit_follows_both_rules)
{
    for (scree_combine_rule friction = 0; friction < RULES; friction++)
        for (scree_combine_rule restitution = 0; restitution < RULES; restitution++) {
            scree_world *world = with_rules(weightless_world(), friction, restitution);
            add_ground(world, .friction = 0.4F, .restitution = 0.9F);
            scree_body ball =
                add_body(world, circle(0.1F), .at = {0, 0.6F}, .velocity = {200, -60},
                         .friction = 0.9F, .restitution = 0.4F, .flags = SCREE_BODY_FIXED_ROTATION);
            step(world, 2);
            scree_vec2 v = state_of(world, ball).velocity.linear;
            expect_within(v.y, 60 * COMBINED[restitution], 1e-3);
            expect_within(v.x, 200 - 60 * COMBINED[friction] * (1 + COMBINED[restitution]), 1e-3);
            scree_world_destroy(world);
        }
}

Test(combining, a_new_friction_rule_wakes_what_the_old_one_held)
{
    scree_world *world = with_rules(sleepy_world(), SCREE_COMBINE_MAX, SCREE_COMBINE_MAX);
    add_ground(world, .angle = 0.3F, .friction = 0);
    scree_body crate = add_body(world, shifted(box(1, 0.2F), 0, 0.1F), .angle = 0.3F);
    step(world, 90);
    cr_assert_not(state_of(world, crate).awake);
    scree_world_def def;
    scree_world_get_def(world, &def, sizeof def);
    def.friction_rule = SCREE_COMBINE_MIN;
    assert_ok(scree_world_set_def(world, &def, NULL));
    step(world, 60);
    expect_within(speed_of(world, crate), GRAVITY * sin(0.3), 0.01);
    scree_world_destroy(world);
}
