/* Characters among dynamic bodies. */
#include "stage.h"

#define BOX_MASS (4 * HALF_WIDTH * HALF_HEIGHT)

Test(pushing, a_sleeping_crate_slides_and_a_huge_block_does_not)
{
    FOR_BOTH_SHAPES(shape)
    for (int is_huge = 0; is_huge <= 1; is_huge++) {
        stage s = stage_at(shape, -1, 0);
        add_ground(s.world);
        scree_body crate =
            add_body(s.world, box(1, 1), .at = {0.5F, 0.5F}, .density = is_huge ? 50 : 1);
        run(&s, 0, 60);
        cr_assert_not(state_of(s.world, crate).awake);
        cr_expect_eq(run(&s, 2, 180), 0);
        const scree_body_state state = state_of(s.world, crate);
        expect_near(state.center.x, is_huge ? 0.5 : 5.6, is_huge ? 0.01 : 0.3);
        expect_near(state.pose.angle, 0, 0.01);
        expect_near(s.hero.position.x, state.center.x - 0.5F - HALF_WIDTH, 0.01);
        cr_expect_leq(state.velocity.linear.x, 2.001F);
        run(&s, 0, 90);
        cr_expect_not(state_of(s.world, crate).awake);
        scree_world_destroy(s.world);
    }
}

/* Friction holds the block with 6 times its mass, and the character has 30 times its own. It gains
 * speed as many games do, a little on what the last move left it. */
Test(pushing, its_whole_strength_passes_through_a_light_crate)
{
    for (int is_too_heavy = 0; is_too_heavy <= 1; is_too_heavy++) {
        stage s = stage_at(SCREE_CHARACTER_BOX, -0.5F, 0);
        add_ground(s.world);
        add_body(s.world, box(1, 1), .at = {0.5F, 0.5F}, .density = 0.15F);
        const float mass = 5 * BOX_MASS * (is_too_heavy ? 1.1F : 0.8F);
        scree_body block = add_body(s.world, box(2, 1), .at = {2, 0.5F}, .density = mass / 2);
        for (int t = 0; t < 180; t++) {
            run(&s, fminf(s.hero.velocity.x + 0.3F, 1), 1);
            cr_assert_lt(speed_of(s.world, block), 1.3);
        }
        expect_near(state_of(s.world, block).center.x, is_too_heavy ? 2 : 4.5,
                    is_too_heavy ? 0.03 : 0.3);
        scree_world_destroy(s.world);
    }
}

Test(pushing, a_light_crate_bears_it_without_a_tremor_and_falls_asleep)
{
    FOR_BOTH_SHAPES(shape)
    {
        stage s = stage_at(shape, 0, 2);
        add_ground(s.world);
        scree_body crate = add_body(s.world, box(1, 1), .at = {0, 0.5F}, .density = 0.15F);
        run(&s, 0, 30);
        cr_expect_eq(run(&s, 0, 120), 0);
        cr_expect_eq(s.hero.ground.body.id, crate.id);
        cr_expect_not(state_of(s.world, crate).awake);
        expect_near(feet(&s), 1, 0.01);
        expect_near(s.hero.position.x, 0, 0.01);
        scree_world_destroy(s.world);
    }
}

/* The pan is lighter than debris, and its spring has no damping. */
Test(pushing, characters_on_a_sprung_pan_sink_it_by_their_weight)
{
    enum { MOST = 5 };
    const double mass = 0.1;
    const double stiffness = mass * pow(2 * 3.14159265 * 5, 2);
    for (uint32_t count = 1; count <= MOST; count += MOST - 1) {
        stage s = stage_at(SCREE_CHARACTER_BOX, 0, 0);
        scree_joint_def spring;
        scree_joint_def_init(&spring, sizeof spring);
        spring.type = SCREE_JOINT_PRISMATIC;
        spring.body_b = add_body(s.world, shifted(box(8, 0.25F), 0, -0.125F), .density = 0.05F,
                                 .gravity_scale = 0, .flags = SCREE_BODY_NEVER_SLEEP);
        spring.axis = (scree_vec2){0, 1};
        spring.linear.hertz = 5;
        assert_ok(scree_joint_create(s.world, &spring, NULL, NULL));
        scree_character crowd[MOST] = {s.hero, s.hero, s.hero, s.hero, s.hero};
        const double sag = count * (double)BOX_MASS * GRAVITY / stiffness;
        double sum = 0;
        for (int t = 0; t < 600; t++) {
            step(s.world, 1);
            assert_ok(scree_world_move_characters(s.world, &s.def, 1, crowd, sizeof *crowd, count,
                                                  DT, NULL));
            const double depth = (double)(HALF_HEIGHT - crowd[0].position.y);
            cr_assert(crowd[0].flags == SCREE_CHARACTER_GROUNDED && depth > -0.01 &&
                      depth < 2 * sag);
            sum += t < 300 ? 0 : depth;
        }
        expect_within(sum / 300, sag, 0.05);
        scree_world_destroy(s.world);
    }
}

Test(pushing, a_seesaw_tips_under_it)
{
    FOR_BOTH_SHAPES(shape)
    {
        stage s = stage_at(shape, 2, 0.6F);
        add_ground(s.world);
        scree_joint_def pivot;
        scree_joint_def_init(&pivot, sizeof pivot);
        pivot.anchor_a = (scree_vec2){0, 0.55F};
        pivot.body_b = add_body(s.world, box(6, 0.1F), .at = pivot.anchor_a);
        assert_ok(scree_joint_create(s.world, &pivot, NULL, NULL));
        const float tilt = asinf(0.5F / 3);
        cr_expect_eq(run(&s, 0, 120), 0);
        expect_near(state_of(s.world, pivot.body_b).pose.angle, -tilt, 0.01);
        cr_expect_not(state_of(s.world, pivot.body_b).awake);
        cr_expect_eq(run(&s, -2, 120) + run(&s, 0, 120), 0);
        expect_near(state_of(s.world, pivot.body_b).pose.angle, tilt, 0.01);
        scree_world_destroy(s.world);
    }
}

Test(pushing, a_heavy_boulder_shoves_it_but_not_through_a_wall)
{
    FOR_BOTH_SHAPES(shape)
    {
        stage s = stage_at(shape, 0, 0);
        add_ground(s.world, .friction = 0);
        add_wall(s.world, 2, 0, 2.01F, 9);
        add_body(s.world, box(3, 3), .at = {-3, 1.5F}, .velocity = {6, 0}, .density = 100);
        bool was_crushed = false;
        for (int t = 0; t < 60; t++) {
            run(&s, 0, 1);
            was_crushed |= has(&s, SCREE_CHARACTER_CRUSHED);
            cr_assert_leq(s.hero.position.x, 2 - HALF_WIDTH + CLOSE);
        }
        cr_expect(was_crushed);
        expect_near(s.hero.position.x, 2 - HALF_WIDTH, CLOSE);
        scree_world_destroy(s.world);
    }
}

Test(pushing, a_crate_that_falls_on_it_stays_on_its_head)
{
    stage s = stage_at(SCREE_CHARACTER_BOX, 0, 0);
    add_ground(s.world);
    scree_body crate = add_body(s.world, box(1, 1), .at = {0, 4});
    for (int t = 0; t < 120; t++) {
        run(&s, 0, 1);
        cr_assert_not(has(&s, SCREE_CHARACTER_CRUSHED));
    }
    expect_near(state_of(s.world, crate).center.y, 2 * HALF_HEIGHT + 0.5F, 0.03);
    expect_near(feet(&s), 0, CLOSE);
    scree_world_destroy(s.world);
}

Test(pushing, it_wades_through_hundreds_of_grains_and_sweeps_them_along)
{
    enum { GRAINS = 400 };
    stage s = stage_at(SCREE_CHARACTER_CAPSULE, -0.5F, 0);
    add_ground(s.world);
    add_wall(s.world, 3, 0, 3.01F, 5);
    scree_body grains[GRAINS];
    for (int i = 0; i < GRAINS; i++) {
        const int row = i / 20;
        const scree_vec2 at = {0.05F * (float)(i % 20), 0.025F + 0.05F * (float)row};
        grains[i] = add_body(s.world, box(0.05F, 0.05F), .at = at);
    }
    run(&s, 0, 1);
    cr_expect_eq(run(&s, 3, 50), 0);
    expect_near(s.hero.position.x, 2, 1e-3);
    float mean = 0;
    for (int i = 0; i < GRAINS; i++) {
        cr_expect_lt(speed_of(s.world, grains[i]), 12);
        mean += state_of(s.world, grains[i]).center.x / GRAINS;
    }
    cr_expect_gt(mean, 1.5F);
    cr_expect_eq(run(&s, 3, 30), 0);
    expect_near(s.hero.position.x, 3 - HALF_WIDTH, CLOSE);
    scree_world_destroy(s.world);
}

/* Its weight, falling from the top of a ball, has only so much energy to give it. */
Test(pushing, walking_into_a_ball_does_not_run_away_with_it)
{
    FOR_BOTH_SHAPES(shape)
    for (int size = 0; size < 6; size++) {
        const float radius = 0.2F + 0.04F * (float)size;
        stage s = stage_at(shape, 0, 0);
        add_ground(s.world);
        scree_body ball = add_body(s.world, circle(radius), .at = {1, radius});
        run(&s, 1, 300);
        cr_expect_lt(kinetic_energy(s.world, ball), GRAVITY * (double)(BOX_MASS * 2 * radius));
        cr_expect_gt(s.hero.position.x, 0);
        scree_world_destroy(s.world);
    }
}

Test(pushing, a_body_that_hits_it_from_below_shares_its_momentum)
{
    const float masses[] = {0.12F, 0.4F, 1, 9};
    for (uint32_t i = 0; i < COUNT(masses); i++) {
        stage s = stage_at(SCREE_CHARACTER_BOX, 0, 0);
        add_body(s.world, box(1, 1), .at = {0, -0.9F}, .velocity = {0, 20}, .density = masses[i]);
        float top = 0;
        for (int t = 0; t < 150; t++) {
            run(&s, 0, 1);
            top = fmaxf(top, feet(&s));
        }
        /* The body goes on for up to a step before it is held back. */
        const double speed = (double)(20 * masses[i] / (masses[i] + BOX_MASS));
        const double height = speed * speed / (2 * GRAVITY);
        expect_near(top, height, 20 * (double)DT + 0.1 * height);
        scree_world_destroy(s.world);
    }
}
