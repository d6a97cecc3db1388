#include "texts.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#define SET(...)                                                 \
    (&(scene_choices){.seed = 1,                                 \
                      .settings = (const char *[]){__VA_ARGS__}, \
                      .setting_count = sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *)})

static void expect_same(scene a, scene b)
{
    char *first = text_of(&a), *second = text_of(&b);
    cr_expect_str_eq(first, second);
    free(first);
    free(second);
    scene_free(&a);
    scene_free(&b);
}

static void expect_edit(const char *text, const scene_choices *choices, const char *edited)
{
    expect_same(scene_of(text, choices), scene_of(edited, NULL));
}

Test(overrides, are_the_same_as_an_edit)
{
    expect_edit("{'substeps':2,'bodies':[]}", SET("substeps=8", "sleep=false", "gravity=[1, 2]"),
                "{'substeps':8,'sleep':false,'gravity':[1,2],'bodies':[]}");
    expect_edit("{'bodies':[]}", SET("gravity=0,-5"), "{'gravity':[0,-5],'bodies':[]}");
    expect_edit("{'dt':'mistake','bodies':[]}", SET("dt=1"), "{'dt':1,'bodies':[]}");
    expect_edit("{'bodies':[{}]}", SET("bodies=[{\"angle\":1}]"), "{'bodies':[{'angle':1}]}");
}

Test(overrides, move_the_defaults_but_not_what_the_file_gives)
{
    scene s =
        scene_of("{'contact_hertz':30,'bodies':[]}", SET("body_size=25", "units_per_meter=100"));
    cr_expect_eq(s.settings.dt, 1.0F / 120);
    cr_expect_eq(s.settings.gravity.y, -1000);
    cr_expect_eq(s.settings.joint_hertz, 120);
    cr_expect_eq(s.settings.contact_hertz, 30);
    scene_free(&s);
}

Test(overrides, the_last_of_a_key_wins)
{
    expect_edit("{'bodies':[]}", SET("steps=oops", "steps=2", "steps=3"),
                "{'steps':3,'bodies':[]}");
}

Test(overrides, change_a_built_in_scene_as_they_change_its_export)
{
    scene_choices choices = *SET("body_size=0.25", "units_per_meter=2", "substeps=3");
    for (size_t i = 0; scene_builtin_at(i); i++) {
        const char *name = scene_builtin_at(i)->name;
        scene plain, changed;
        cr_assert_eq(scene_load(&plain, name, &(scene_choices){.bodies = 2, .seed = 1}, NULL),
                     SCREE_OK);
        char *text = text_of(&plain);
        choices.bodies = 2;
        cr_assert_eq(scene_load(&changed, name, &choices, NULL), SCREE_OK);
        expect_same(changed, scene_of(text, &choices));
        free(text);
        scene_free(&plain);
    }
}
