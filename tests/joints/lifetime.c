/* Making, refusing, changing, breaking and destroying joints. */
#include "rig.h"

#include <string.h>

/* The bad one comes second, and the good one must not be made. */
static void expect_refusal(scree_world *world, scree_joint_def good, scree_joint_def bad,
                           scree_status status, const char *words)
{
    scree_error error = {0};
    cr_expect_eq(scree_joints_create(world, (scree_joint_def[]){good, bad}, 2, NULL, 0, &error),
                 status, "%s", words);
    cr_expect(strstr(error.message, words), "wanted '%s' in '%s'", words, error.message);
    cr_expect_eq(error.index, 1, "%s", words);
    uint32_t left = 1;
    assert_ok(scree_world_get_joints(world, NULL, sizeof(scree_joint), 0, &left, NULL));
    cr_expect_eq(left, 0);
}

#define EXPECT_REFUSAL(change, status, words)            \
    do {                                                 \
        scree_joint_def bad = good;                      \
        change;                                          \
        expect_refusal(world, good, bad, status, words); \
    } while (0)

Test(lifetime, a_bad_definition_is_named_and_nothing_is_made)
{
    scree_world *world = make_world(default_world());
    scree_body a = add_block(world), b = add_block(world), gone = add_block(world);
    assert_ok(scree_body_destroy(world, gone, NULL));
    const scree_joint_def good = joint_at(SCREE_JOINT_WHEEL, a, b, 0, 0);
    EXPECT_REFUSAL(bad.body_b = a, SCREE_INVALID, "defs[1]");
    EXPECT_REFUSAL(bad.body_a = gone, SCREE_STALE_HANDLE, "body_a");
    EXPECT_REFUSAL(bad.body_b = gone, SCREE_STALE_HANDLE, "body_b");
    EXPECT_REFUSAL(bad.type = 6, SCREE_INVALID, "type");
    EXPECT_REFUSAL(bad.flags = 64, SCREE_INVALID, "flags");
    EXPECT_REFUSAL(bad.axis.x = 0, SCREE_INVALID, "axis");
    EXPECT_REFUSAL(bad.anchor_b.y = NAN, SCREE_INVALID, "anchor_b");
    EXPECT_REFUSAL(bad.linear.hertz = -1, SCREE_INVALID, "linear.hertz");
    EXPECT_REFUSAL((bad.linear.lower = 1, bad.linear.upper = 0), SCREE_INVALID, "linear");
    EXPECT_REFUSAL((bad.angular.lower = 1, bad.angular.upper = 0), SCREE_INVALID, "angular");
    EXPECT_REFUSAL((bad.angular.lower = -4, bad.angular.upper = 4), SCREE_INVALID, "angular");
    EXPECT_REFUSAL(bad.angular.upper = 1, SCREE_INVALID, "angular");
    EXPECT_REFUSAL(bad.break_force = -1, SCREE_INVALID, "break_force");
    scree_world_destroy(world);
}

Test(lifetime, a_destroyed_joint_lets_go_and_its_handle_stays_stale)
{
    scree_world *world = make_world(default_world());
    scree_body block = add_block(world), other = add_block(world, .at = {5, 0});
    scree_joint old = join(world, joint_at(SCREE_JOINT_WELD, WORLD, block, 0, 0));
    step(world, 30);
    cr_expect_eq(scree_joints_destroy(world, &old, 0, 2, NULL), SCREE_INVALID);
    assert_ok(scree_joint_destroy(world, old, NULL));
    scree_joint next = join(world, joint_at(SCREE_JOINT_WELD, WORLD, other, 0, 0));
    cr_expect_eq(scree_joint_destroy(world, old, NULL), SCREE_STALE_HANDLE);
    cr_expect(!scree_joint_exists(world, old) && scree_joint_exists(world, next));
    step(world, 60);
    expect_within(speed_of(world, block), GRAVITY, 0.001);
    scree_world_destroy(world);
}

Test(lifetime, destroying_a_body_destroys_its_joints_and_no_others)
{
    scree_world *world = make_world(default_world());
    scree_body links[4] = {WORLD};
    scree_joint joints[4], listed[4];
    for (int i = 1; i < 4; i++) {
        links[i] = add_block(world, .at = {0, (float)(-2 * i)});
        joints[i] = join(world, link_between(world, links[i - 1], links[i]));
    }
    step(world, 30);
    assert_ok(scree_body_destroy(world, links[2], NULL));
    cr_expect(!scree_joint_exists(world, joints[2]) && !scree_joint_exists(world, joints[3]));
    uint32_t count = 0;
    assert_ok(scree_body_get_joints(world, links[1], listed, COUNT(listed), &count, NULL));
    cr_expect(count == 1 && listed[0].id == joints[1].id);
    cr_expect_eq(state_of(world, links[3]).joint_count, 0);
    step(world, 60);
    expect_within(joint_state(world, joints[1]).force.y, GRAVITY, 0.001);
    expect_within(speed_of(world, links[3]), GRAVITY, 0.001);
    scree_world_destroy(world);
}

Test(lifetime, a_joint_rests_while_a_body_is_disabled)
{
    scree_world *world = make_world(default_world());
    scree_body hook = add_block(world, .type = SCREE_BODY_STATIC);
    scree_body weight = add_block(world, .at = {0, -2});
    scree_joint rod = join(world, link_between(world, hook, weight));
    assert_ok(scree_bodies_set_enabled(world, &hook, 0, 1, &(uint8_t){0}, 0, NULL));
    step(world, 12);
    expect_within(speed_of(world, weight), GRAVITY / 5, 0.001);
    assert_ok(scree_bodies_set_enabled(world, &hook, 0, 1, &(uint8_t){1}, 0, NULL));
    step(world, 60);
    expect_near(joint_state(world, rod).position, 2, 0.001);
    scree_world_destroy(world);
}

Test(lifetime, jointed_bodies_collide_only_when_asked_to_or_parted)
{
    for (int parted = 0; parted < 2; parted++) {
        scree_world *world = make_world(default_world());
        scree_body ground = add_ground(world), block = add_block(world, .at = {0, 0.5F});
        step(world, 10);
        scree_joint_def def = joint_at(SCREE_JOINT_PRISMATIC, ground, block, 0, 0.5F);
        def.axis = (scree_vec2){0, 1};
        def.linear.lower = -0.4F;
        scree_joint slider = join(world, def);
        step(world, 60);
        expect_near(state_of(world, block).center.y, 0.1, 0.005);

        def = joint_def(world, slider);
        def.flags |= SCREE_JOINT_COLLIDE;
        if (parted)
            assert_ok(scree_joint_destroy(world, slider, NULL));
        else
            change_joint(world, slider, def);
        step(world, 120);
        expect_near(state_of(world, block).center.y, 0.5, 0.01);
        scree_world_destroy(world);
    }
}

Test(lifetime, world_coordinates_are_stored_as_the_bodies_own)
{
    scree_world *world = make_world(default_world());
    scree_body a =
        add_body(world, shifted(box(1, 1), 3, 0), .at = {1, 2}, .angle = (float)(TURN / 4));
    scree_joint joint = join(world, joint_at(SCREE_JOINT_PRISMATIC, a, add_block(world), 1, 5));
    scree_joint_def def = joint_def(world, joint);
    expect_near(def.anchor_a.x, 3, 1e-5);
    expect_near(def.anchor_a.y, 0, 1e-5);
    expect_near(def.axis.y, -1, 1e-5);
    expect_near(def.reference_angle, -TURN / 4, 1e-5);
    cr_expect_eq(def.flags, 0);
    expect_near(joint_state(world, joint).anchor_a.y, 5, 1e-5);
    def.type = SCREE_JOINT_WELD;
    cr_expect_eq(scree_joints_set_defs(world, &joint, 0, 1, &def, NULL), SCREE_INVALID);
    scree_world_destroy(world);
}

/* A block of weight 10, welded 1 from its centre, needs a force and a torque of 10. */
Test(lifetime, a_joint_breaks_only_past_its_threshold_and_says_so_once)
{
    for (int i = 0; i < 4; i++) {
        bool weak = i & 1;
        scree_world *world = make_world(default_world());
        scree_body block = add_block(world, .at = {1, 0});
        scree_joint weld = join(world, joint_at(SCREE_JOINT_WELD, WORLD, block, 0, 0));
        step(world, 60);
        scree_joint_def def = joint_def(world, weld);
        *(i & 2 ? &def.break_force : &def.break_torque) = weak ? 9.5F : 10.5F;
        def.tag = 77;
        change_joint(world, weld, def);
        step(world, 1);
        scree_joint_event event = {0};
        cr_assert_eq(scree_world_get_joint_events(world, &event, sizeof event, 1), weak);
        cr_expect_eq(scree_joint_exists(world, weld), !weak);
        if (weak) {
            cr_expect(event.joint.id == weld.id && event.body_b.id == block.id && !event.body_a.id);
            cr_expect_eq(event.tag, 77);
            expect_within(event.force.y, GRAVITY, 0.02);
            expect_within(event.torque, GRAVITY, 0.02);
        }
        step(world, 60);
        cr_expect_eq(scree_world_get_joint_events(world, NULL, 0, 0), 0);
        expect_near(speed_of(world, block), weak ? GRAVITY : 0, 0.01);
        scree_world_destroy(world);
    }
}
