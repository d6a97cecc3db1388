/* The keys that say who collides and how, and which way is up. */
#include "texts.h"

#include <criterion/criterion.h>
#include <stdlib.h>

#define PAIR(element) "{'bodies':[{},{}],'ignore':[" element "]}"
#define GROUP(value) "{'bodies':[{'shapes':[{'circle':1,'group':" value "}]}]}"

/* A box on a floor. Each argument is more keys: of the scene, the floor's shape and the box's. */
#define RESTING(keys, floor, box)                                                                \
    "{" keys "'bodies':[{'type':'static','position':[0,-1],'shapes':[{" floor "'box':[99,2]}]}," \
    "{'position':[0,0.5],'velocity':[9,0],'shapes':[{" box "'box':[1,1]}]}]}"

static scree_vec2 velocity_after_a_second(const char *text, const scene_choices *choices)
{
    scene s = scene_of(text, choices);
    scene_instance made;
    cr_assert_eq(scene_instantiate(&s, NULL, &made, NULL), SCREE_OK);
    for (int i = 0; i < 60; i++)
        cr_assert_eq(scree_world_step(made.world, s.settings.dt, NULL), SCREE_OK);
    scree_body_state state;
    cr_assert(!scree_body_get_state(made.world, made.bodies[s.body_count - 1], &state, sizeof state,
                                    NULL));
    scene_instance_destroy(&made);
    scene_free(&s);
    return state.velocity.linear;
}

static void expect_fall(const char *text, float velocity)
{
    cr_expect_float_eq(velocity_after_a_second(text, NULL).y, velocity, 0.01F, "%s", text);
}

Test(rules, mistakes_name_their_place)
{
    expect_refusal("{'y_down':1,'bodies':[]}", "y_down is 1; it must be true or false");
    expect_refusal(
        "{'friction_rule':'average','bodies':[]}",
        "friction_rule is \"average\"; it must be \"geometric_mean\", \"mean\", \"min\", "
        "\"max\" or \"product\"");
    expect_refusal("{'restitution_rule':3,'bodies':[]}", "restitution_rule is 3");
    expect_refusal(GROUP("1.5"), "bodies[0].shapes[0].group is 1.5; it must be a whole number");
    expect_refusal(GROUP("2147483648"), "from -2147483648 to 2147483647");
    expect_refusal(PAIR("[0,1]"), "ignore[0] is a list of 2; it must be an object, such as");
    expect_refusal(PAIR("{}"), "ignore[0].bodies is missing");
    expect_refusal(PAIR("{'bodies':[0,2]}"), "ignore[0].bodies[1] is 2");
    expect_refusal(PAIR("{'bodies':[null,1]}"), "ignore[0].bodies[0] is null");
    expect_refusal(PAIR("{'bodies':[1,1]}"), "ignore[0].bodies names body 1 twice");
    expect_refusal(PAIR("{'bodies':[0,1],'parted':true}"), "the nearest is \"until_parted\"");
}

Test(rules, y_down_turns_the_default_gravity_and_no_other)
{
    expect_fall("{'y_down':true,'units_per_meter':3,'bodies':[{'shapes':[{'circle':1}]}]}", 30);
    expect_fall("{'y_down':true,'gravity':[0,-10],'bodies':[{'shapes':[{'circle':1}]}]}", -10);
    expect_fall("{'y_down':true,'gravity':[-0.0,-10],'bodies':[{'shapes':[{'circle':1}]}]}", -10);
}

Test(rules, a_shared_group_overrules_the_masks)
{
    expect_fall(RESTING("", "'group':-1,", "'group':-1,"), -10);
    expect_fall(RESTING("", "'group':-1,", "'group':-2,"), 0);
    expect_fall(RESTING("", "'group':1,'mask':0,", "'group':1,"), 0);
    expect_fall(RESTING("", "'group':1,'mask':0,", "'group':2,"), -10);
}

Test(rules, friction_combines_by_a_rule_that_is_set_by_its_bare_name)
{
    static const struct {
        const char *setting;
        float friction;
    } rules[] = {{"friction_rule=geometric_mean", 0.4F},
                 {"friction_rule=mean", 0.5F},
                 {"friction_rule=min", 0.2F},
                 {"friction_rule=\"max\"", 0.8F},
                 {"friction_rule=product", 0.16F}};
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        const scene_choices choices = {.settings = &rules[i].setting, .setting_count = 1};
        scree_vec2 velocity =
            velocity_after_a_second(RESTING("", "'friction':0.2,", "'friction':0.8,"), &choices);
        cr_expect_float_eq(velocity.x, 9 - 10 * rules[i].friction, 0.05F, "%s", rules[i].setting);
    }
}

/* A ball is thrown up out of a slab, and is back at it after 0.8 s. */
#define THROWN(keys)                                                                    \
    "{'bodies':[{'type':'static','shapes':[{'box':[9,0.2]}]},"                          \
    "{'position':[0,0.1],'velocity':[0,4],'shapes':[{'circle':0.2}]}],'ignore':[{" keys \
    "'bodies':[0,1]}]}"

Test(rules, a_pair_is_ignored_for_good_or_until_it_has_parted)
{
    expect_fall(THROWN(""), -6);
    expect_fall(THROWN("'until_parted':true,"), 0);
}

/* The area is inside a block. */
#define BURIED(block, disc)                                              \
    "{'bodies':[{'type':'static','shapes':[{" block "'box':[20,20]}]}]," \
    "'fill':[{'area':[[-2,0],[2,2]],'count':1,'of':[{'shapes':[{" disc "'circle':0.5}]}]}]}"

static bool is_set_above_the_block(const char *text)
{
    scene s = scene_of(text, NULL);
    bool is_above = s.bodies[1].def.position.y > 10;
    scene_free(&s);
    return is_above;
}

Test(rules, a_fill_avoids_what_its_groups_collide_with)
{
    cr_expect_not(is_set_above_the_block(BURIED("'group':-1,", "'group':-1,")));
    cr_expect(is_set_above_the_block(BURIED("'group':-1,", "'group':-2,")));
    cr_expect(is_set_above_the_block(BURIED("'group':1,'mask':0,", "'group':1,")));
    cr_expect_not(is_set_above_the_block(BURIED("'group':1,'mask':0,", "'group':2,")));
}
