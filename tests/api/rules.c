/* The settings for which way is up and how materials combine, and the calls for ignored pairs. */
#include "support.h"

#include <string.h>

static scree_world_def def_of(const scree_world *world)
{
    scree_world_def def;
    scree_world_get_def(world, &def, sizeof def);
    return def;
}

static scree_world_def screen_world(void)
{
    scree_world_def def = default_world();
    def.y_down = 1;
    return def;
}

/* Destroys the world. */
static void expect_gravity(scree_world *world, double y)
{
    scree_body ball = add_body(world, circle(1));
    step(world, 60);
    expect_near(state_of(world, ball).velocity.linear.y, y, 1e-3);
    expect_near(def_of(world).gravity.y, y, 0);
    scree_world_destroy(world);
}

Test(rules, y_down_alone_turns_the_default_gravity)
{
    expect_gravity(make_world(default_world()), -10);
    expect_gravity(make_world(screen_world()), 10);
}

Test(rules, an_assigned_gravity_means_itself)
{
    static const float GIVEN[] = {-10, 10, -3, 0};
    for (uint32_t i = 0; i < COUNT(GIVEN); i++) {
        scree_world_def def = screen_world();
        def.gravity = (scree_vec2){0, GIVEN[i]};
        expect_gravity(make_world(def), (double)GIVEN[i]);
    }
}

Test(rules, the_definition_that_made_a_world_may_be_set_again)
{
    scree_world_def def = screen_world();
    scree_world *world = make_world(def);
    def.substeps = 8;
    assert_ok(scree_world_set_def(world, &def, NULL));
    expect_gravity(world, 10);
}

Test(rules, reversing_a_worlds_own_gravity_is_not_taken_for_the_default)
{
    scree_world *world = make_world(screen_world());
    scree_world_def def = def_of(world);
    def.gravity = (scree_vec2){-def.gravity.x, -def.gravity.y};
    assert_ok(scree_world_set_def(world, &def, NULL));
    expect_gravity(world, -10);
    expect_gravity(make_world(def), -10);
}

Test(rules, a_shorter_definition_leaves_them_as_they_are)
{
    scree_world_def def = screen_world();
    def.friction_rule = SCREE_COMBINE_MIN;
    scree_world *world = make_world(def);
    memset(&def, 0xFF, sizeof def);
    scree_world_get_def(world, &def, offsetof(scree_world_def, body_size));
    assert_ok(scree_world_set_def(world, &def, NULL));
    cr_expect(def_of(world).y_down && def_of(world).friction_rule == SCREE_COMBINE_MIN);
    expect_gravity(world, 10);
}

static scree_error error;

static void expect_refusal(scree_status status, scree_status expected, const char *start)
{
    cr_expect_eq(status, expected, "%s", start);
    cr_expect(!strncmp(error.message, start, strlen(start)), "%s", error.message);
}

Test(rules, bad_settings_are_refused_by_name)
{
    scree_world *world = make_world(default_world());
    scree_world_def def = screen_world();
    expect_refusal(scree_world_set_def(world, &def, &error), SCREE_INVALID, "y_down cannot change");
    def.y_down = 2;
    expect_refusal(scree_world_set_def(world, &def, &error), SCREE_INVALID, "y_down is 2");
    def = default_world();
    def.restitution_rule = -1;
    expect_refusal(scree_world_set_def(world, &def, &error), SCREE_INVALID, "restitution_rule is");
    def.friction_rule = SCREE_COMBINE_PRODUCT + 1;
    expect_refusal(scree_world_set_def(world, &def, &error), SCREE_INVALID, "friction_rule is 5");
    cr_expect_str_eq(scree_combine_rule_name(def_of(world).friction_rule), "geometric_mean");
    cr_expect_str_eq(scree_combine_rule_name(def_of(world).restitution_rule), "max");
    cr_expect(!scree_combine_rule_name(-1) && !scree_combine_rule_name(def.friction_rule));
    scree_world_destroy(world);
}

Test(rules, a_bad_pair_or_mode_leaves_every_pair_as_it_was)
{
    scree_world *world = make_world(default_world());
    scree_body a = add_body(world, circle(1));
    scree_body b[] = {add_body(world, circle(1)), a};
    scree_pair_mode modes[] = {SCREE_PAIR_IGNORE, 3};
    expect_refusal(scree_pairs_set_modes(world, &a, 0, b, sizeof *b, 2, modes, 0, &error),
                   SCREE_INVALID, "b[1] is a[1]");
    expect_refusal(scree_pairs_set_modes(world, &a, 0, b, 0, 2, modes, sizeof *modes, &error),
                   SCREE_INVALID, "modes[1] is 3");
    expect_refusal(scree_pairs_set_modes(world, &a, 0, b, 0, 2, NULL, 0, &error), SCREE_INVALID,
                   "modes is null");
    b[1].id = 0;
    expect_refusal(scree_pairs_set_modes(world, &a, 0, b, sizeof *b, 2, modes, 0, &error),
                   SCREE_STALE_HANDLE, "b[1] is a null handle");
    expect_refusal(scree_world_get_ignored_pairs(world, NULL, 24, 1, NULL, &error), SCREE_INVALID,
                   "pairs is null");
    uint32_t count = 1;
    assert_ok(scree_world_get_ignored_pairs(world, NULL, 0, 0, &count, NULL));
    cr_expect_eq(count, 0);
    scree_world_destroy(world);
}
