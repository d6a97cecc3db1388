/* Resuming a scene that has been edited since its snapshot. */
#include "shell.h"

#include <criterion/criterion.h>
#include <stdio.h>

/* A floor, a sliding box, a falling disc, a hinged bar with a motor, and a paddle. */
static const char SCENE[] =
    "{\"steps\": 60, \"bodies\": ["
    "{\"type\": \"static\", \"position\": [0, -1], \"shapes\": [{\"box\": [200, 2]}]},"
    "{\"position\": [0, 0.5], \"velocity\": [9, 0], \"shapes\": [{\"box\": [1, 1], \"friction\": "
    "0}]},"
    "{\"position\": [-9, 900], \"shapes\": [{\"circle\": 0.5}]},"
    "{\"position\": [-20, 9], \"shapes\": [{\"box\": [2, 1]}]},"
    "{\"type\": \"kinematic\", \"position\": [-30, 9], \"angular_velocity\": 1}],"
    "\"joints\": [{\"type\": \"revolute\", \"bodies\": [null, 3], \"anchor\": [-20, 9],"
    "\"angular\": {\"motor_speed\": 1, \"motor_force\": 1000}}]}";

static void save_scene(void)
{
    enter_folder();
    FILE *file = fopen("a.json", "w");
    cr_assert(file && fputs(SCENE, file) >= 0 && fclose(file) == 0);
    expect("scree run a.json --save s", 0, "");
}

/* Resumes after an edit in jq's language, and prints one column of a body's state to a decimal. */
static void expect_after(const char *edit, int body, int column, int status, const char *text)
{
    char script[512];
    (void)snprintf(script, sizeof script,
                   "jq '%s' a.json | scree run - --resume s --state b >/dev/null &&"
                   " awk -F, '$1 == \"%d\" { printf \"<%%.1f>\", $%d }' b",
                   edit, body, column);
    expect(script, status, text);
}

enum { Y = 3, VX = 5, VY = 6, SPIN = 7 };

TestSuite(resuming, .init = save_scene, .fini = remove_folder);

Test(resuming, settings_apply)
{
    expect_after(".", 2, VY, 0, "<-20.0>");
    expect_after(".gravity = [0, -3]", 2, VY, 0, "<-13.0>");
    expect_after(".max_speed = 12", 2, VY, 0, "<-12.0>");
    expect("scree run a.json --resume s --set 'gravity=[0,0]' --state - | cut -d, -f1,6", 0,
           "\n2,-10");
}

Test(resuming, materials_filters_damping_and_drives_apply)
{
    expect_after(".bodies[0, 1].shapes[0].friction = 0.5", 1, VX, 0, "<4.0>");
    expect_after(".bodies[0].shapes[0].mask = 0", 1, VY, 0, "<-10.0>");
    expect_after(".bodies[0].shapes[0].sensor = true", 1, VY, 0, "<-10.0>");
    expect_after(".bodies[1].shapes[0].density = 5", 1, VX, 0, "<9.0>");
    expect_after(".bodies[1].linear_damping = 1", 1, VX, 0, "<3.3>");
    expect_after(".bodies[2].gravity_scale = 2", 2, VY, 0, "<-30.0>");
    expect_after(".joints[0].angular.motor_speed = -2", 3, SPIN, 0, "<-2.0>");
    expect_after(".bodies[4].angular_velocity = 3", 4, SPIN, 0, "<3.0>");
}

Test(resuming, groups_rules_and_ignored_pairs_apply)
{
    expect_after(".bodies[0, 1].shapes[0].group = -1", 1, VY, 0, "<-10.0>");
    expect_after(".friction_rule = \"mean\"", 1, VX, 0, "<6.0>");
    expect_after(".ignore = [{bodies: [1, 0]}]", 1, VY, 0, "<-10.0>");
}

/* The disc starts in the floor, is 5 m above it at the snapshot, and is back after two seconds. */
Test(resuming, an_ignored_pair_that_has_parted_or_been_removed_collides)
{
    expect(
        "jq '.bodies[2] += {position: [-9, 0], velocity: [0, 10]} | .ignore = [{bodies: [0, 2]}]'"
        " a.json >c.json && mv c.json a.json && scree run a.json --save s --set steps=60 &&"
        " jq '.steps = 90' a.json >c.json && mv c.json a.json",
        0, "");
    expect_after(".", 2, VY, 0, "<-15.0>");
    expect_after(".ignore = []", 2, Y, 0, "<0.5>");
    expect_after(".ignore[0].until_parted = true", 2, Y, 0, "<0.5>");
}

Test(resuming, what_cannot_apply_is_refused_by_name)
{
    static const char *const edits[][2] = {
        {".units_per_meter = 2", "units_per_meter"},
        {".body_size = 2", "body_size"},
        {".bodies[0].position = [0, -2]", "bodies[0].position"},
        {".bodies[2].position = [-9, 901]", "bodies[2].position"},
        {".bodies[1].velocity = [8, 0]", "bodies[1].velocity"},
        {".bodies[2].type = \"static\"", "bodies[2].type"},
        {".bodies[0].shapes[0].box = [300, 2]", "bodies[0].shapes[0]"},
        {".bodies[3].shapes[0].box = [1, 2]", "bodies[3].shapes[0]"},
        {".bodies[2].shapes += [{circle: 1}]", "bodies[2]'s number of shapes"},
        {".bodies += [{}]", "number of bodies"},
        {".joints = []", "bodies[3]'s number of joints"},
        {".joints += .joints", "bodies[3]'s number of joints"},
        {".joints[0].type = \"weld\"", "joints[0].type"},
    };
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++)
        expect_after(edits[i][0], 0, Y, 2, edits[i][1]);
}

Test(resuming, broken_joints_and_lost_bodies_stay_so)
{
    expect(
        "jq '.joints[0].break_force = 1 | .bodies[2] += {position: [9999000, 0], velocity: [9000, "
        "0]}'"
        " a.json >c.json && scree run c.json --save s && scree run c.json --resume s --state a &&"
        " scree run c.json --steps 120 --state b && cmp a b",
        0, "");
}

Test(resuming, a_snapshot_of_the_first_format_has_no_digests_and_still_resumes)
{
    expect("f=$PROJECT/tests/formats/version1; scree run $f.json --resume $f.snapshot --save t &&"
           " scree run $f.json --resume t",
           0, "hash");
}

Test(resuming, steps_and_time_count_on)
{
    expect("scree run a.json --resume s --steps 30 --every 45 --series - --trace t | cut -c1-6", 0,
           "\n90,1.5");
    expect("cut -d, -f1 t | uniq", 0, "step\n90\n");
}
