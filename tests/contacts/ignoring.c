/* Two given bodies that ignore each other, for good or until they have parted. */
#include "dice.h"
#include "fixture.h"

static void set_mode(scree_world *world, scree_body a, scree_body b, scree_pair_mode mode)
{
    assert_ok(scree_pair_set_mode(world, a, b, mode, NULL));
}

static scree_pair_mode mode_of(const scree_world *world, scree_body a, scree_body b)
{
    scree_pair_mode mode = -1;
    assert_ok(scree_pairs_get_modes(world, &a, 0, &b, 0, 1, &mode, 0, NULL));
    return mode;
}

Test(ignoring, a_body_passes_the_one_that_it_ignores_and_no_other)
{
    for (uint32_t i = 0; i < 12; i++) {
        scree_world_def def = weightless_world();
        def.sleep = i / 6;
        scree_world *world = make_world(def);
        scree_body near = add_body(world, box(0.2F, 4), .type = (scree_body_type)(i % 3));
        scree_body ball = add_body(world, circle(0.1F), .at = {-1, 0});
        add_body(world, box(0.2F, 4), .type = SCREE_BODY_STATIC, .at = {1, 0});
        step(world, 60);
        set_mode(world, near, ball, SCREE_PAIR_IGNORE);
        set_velocity(world, ball, i % 2 ? 200 : 4, 0);
        step(world, 30);
        expect_near(state_of(world, ball).center.x, 0.8, 0.01);
        expect_near(state_of(world, near).center.x, 0, 0);
        cr_expect(!def.sleep || !state_of(world, near).awake);
        scree_world_destroy(world);
    }
}

Test(ignoring, a_fast_kinematic_body_does_not_wake_a_sleeper_that_it_ignores)
{
    scree_world *world = make_world(sleepy_world());
    add_ground(world);
    scree_body crate = add_body(world, box(1, 1), .at = {0, 0.5F});
    scree_body ram =
        add_body(world, box(0.2F, 0.2F), .type = SCREE_BODY_KINEMATIC, .at = {-2, 0.5F});
    set_mode(world, crate, ram, SCREE_PAIR_IGNORE);
    step_until_asleep(world);
    set_velocity(world, ram, 100, 0);
    step(world, 5);
    cr_expect_not(state_of(world, crate).awake);
    scree_world_destroy(world);
}

Test(ignoring, a_change_wakes_the_two_only_if_they_are_near)
{
    scree_world *world = make_world(sleepy_world());
    add_ground(world);
    scree_body stack[2];
    add_stack(world, 0, 2, stack);
    scree_body aside = add_body(world, box(1, 1), .at = {1.1F, 0.5F});
    step_until_asleep(world);
    set_mode(world, stack[0], aside, SCREE_PAIR_IGNORE);
    cr_expect_eq(stats_of(world).asleep, 3);
    set_mode(world, stack[0], stack[1], SCREE_PAIR_IGNORE);
    step_until_asleep(world);
    expect_near(state_of(world, stack[1]).center.y, 0.5, 0.005);

    /* They overlap, and are two islands. */
    set_velocity(world, stack[1], -1, 0);
    step(world, 2);
    cr_expect_not(state_of(world, stack[0]).awake);
    step_until_asleep(world);
    set_mode(world, stack[1], stack[0], SCREE_PAIR_COLLIDE);
    step(world, 120);
    scree_vec2 a = state_of(world, stack[0]).center;
    scree_vec2 b = state_of(world, stack[1]).center;
    cr_expect_gt(hypotf(a.x - b.x, a.y - b.y), 0.99F);
    scree_world_destroy(world);
}

Test(ignoring, a_bullet_leaves_its_shooter_and_hits_it_on_the_rebound)
{
    static const float SPEEDS[] = {6, 100};
    for (uint32_t i = 0; i < COUNT(SPEEDS); i++) {
        scree_world *world = make_world(weightless_world());
        add_body(world, box(1, 4), .type = SCREE_BODY_STATIC, .at = {3, 0}, .restitution = 1);
        scree_body shooter = add_body(world, box(1, 1));
        scree_body bullet = add_body(world, circle(0.05F), .velocity = {SPEEDS[i], 0});
        set_mode(world, bullet, shooter, SCREE_PAIR_IGNORE_UNTIL_PARTED);
        step(world, 60);
        double mass = (double)state_of(world, bullet).mass;
        expect_within(state_of(world, shooter).velocity.linear.x,
                      -(double)SPEEDS[i] * mass / (1 + mass), 1e-3);
        cr_expect_eq(mode_of(world, bullet, shooter), SCREE_PAIR_COLLIDE);
        scree_world_destroy(world);
    }
}

/* The disc leaves by a corner, where boxes would still overlap. A ring of 200 is many pieces. */
Test(ignoring, ends_with_the_step_in_which_the_shapes_come_two_centimetres_apart)
{
    for (uint32_t i = 0; i < 6; i++) {
        scree_world *world = make_world(weightless_world());
        scree_body host =
            add_body(world, i % 2 ? regular(200, 1) : circle(1), .type = (scree_body_type)(i % 3));
        add_sensor(world, host, circle(5));
        scree_body spawn = add_body(world, circle(0.1F), .velocity = {0.36F, 0.48F},
                                    .type = i < 3 ? SCREE_BODY_DYNAMIC : SCREE_BODY_KINEMATIC);
        set_mode(world, host, spawn, SCREE_PAIR_IGNORE_UNTIL_PARTED);
        step(world, 111);
        cr_expect_eq(mode_of(world, host, spawn), SCREE_PAIR_IGNORE_UNTIL_PARTED);
        step(world, 2);
        cr_expect_eq(mode_of(world, host, spawn), SCREE_PAIR_COLLIDE);
        expect_near(speed_of(world, spawn), 0.6, 1e-6);
        scree_world_destroy(world);
    }
}

Test(ignoring, until_parted_waits_for_a_disabled_body)
{
    scree_world *world = make_world(weightless_world());
    scree_body shooter = add_body(world, box(1, 1));
    scree_body pooled = add_body(world, circle(0.1F), .at = {9, 9}, .flags = SCREE_BODY_DISABLED);
    set_mode(world, shooter, pooled, SCREE_PAIR_IGNORE_UNTIL_PARTED);
    step(world, 3);
    teleport(world, pooled, 0.1F, 0);
    set_enabled(world, pooled, true);
    step(world, 3);
    cr_expect_eq(mode_of(world, shooter, pooled), SCREE_PAIR_IGNORE_UNTIL_PARTED);
    expect_near(state_of(world, pooled).center.x, 0.1F, 0);
    scree_world_destroy(world);
}

enum { BODIES = 24 };

typedef struct ledger {
    scree_body body[BODIES];
    scree_pair_mode mode[BODIES][BODIES];
} ledger;

static void expect_agreement(const scree_world *world, const ledger *l)
{
    uint32_t expected = 0;
    for (uint32_t a = 0; a < BODIES; a++)
        for (uint32_t b = 0; b < a; b++) {
            cr_assert_eq(mode_of(world, l->body[a], l->body[b]), l->mode[a][b]);
            expected += l->mode[a][b] != SCREE_PAIR_COLLIDE;
        }
    scree_ignored_pair listed[BODIES * BODIES];
    uint32_t count = 0;
    assert_ok(
        scree_world_get_ignored_pairs(world, listed, sizeof *listed, COUNT(listed), &count, NULL));
    cr_assert_eq(count, expected);
    for (const scree_ignored_pair *pair = listed; pair < listed + count; pair++)
        cr_assert(pair->mode && pair->mode == mode_of(world, pair->a, pair->b));
}

/* A new body takes the slot of the one just destroyed, and must not take its pairs. */
Test(ignoring, modes_agree_with_a_plain_table_as_bodies_come_and_go)
{
    scree_world *world = make_world(weightless_world());
    ledger l = {0};
    dice d = {1};
    for (uint32_t i = 0; i < BODIES; i++)
        l.body[i] = add_body(world, circle(1));
    for (uint32_t round = 1; round <= 3000; round++) {
        uint32_t a = below(&d, BODIES);
        uint32_t b = below(&d, BODIES);
        if (a != b) {
            l.mode[a][b] = l.mode[b][a] = (scree_pair_mode)below(&d, 3);
            set_mode(world, l.body[a], l.body[b], l.mode[a][b]);
        } else {
            assert_ok(scree_body_destroy(world, l.body[a], NULL));
            l.body[a] = add_body(world, circle(1));
            for (b = 0; b < BODIES; b++)
                l.mode[a][b] = l.mode[b][a] = SCREE_PAIR_COLLIDE;
        }
        if (round % 300 == 0)
            save_and_restore(world);
        if (round % 100 == 0)
            expect_agreement(world, &l);
    }
    scree_world_destroy(world);
}
