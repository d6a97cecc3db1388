#include "support.h"

Test(world, a_step_of_no_time_changes_no_bits)
{
    scree_world *plain = make_world(default_world());
    scree_world *paused = make_world(default_world());
    add_heap(plain, 100);
    add_heap(paused, 100);
    uint64_t start = scree_world_hash(plain);
    for (int i = 0; i < 90; i++) {
        assert_ok(scree_world_step(paused, 0, NULL));
        step(paused, 1);
        step(plain, 1);
    }
    cr_expect_neq(scree_world_hash(plain), start);
    cr_expect_eq(scree_world_hash(paused), scree_world_hash(plain));
    scree_world_destroy(plain);
    scree_world_destroy(paused);
}

Test(world, the_hash_sees_the_last_bit_of_a_velocity)
{
    scree_world *world = make_world(default_world());
    scree_body body = add_body(world, circle(1), .spin = 1);
    uint64_t before = scree_world_hash(world);
    assert_ok(
        scree_body_set_velocity(world, body, (scree_velocity){{0, 0}, nextafterf(1, 2)}, NULL));
    cr_expect_neq(scree_world_hash(world), before);
    scree_world_destroy(world);
}

Test(world, settings_change_between_steps_but_units_do_not)
{
    scree_world *world = make_world(default_world());
    scree_body ball = add_body(world, circle(1));
    scree_world_def def;
    scree_world_get_def(world, &def, sizeof def);
    def.gravity = (scree_vec2){3, 0};
    assert_ok(scree_world_set_def(world, &def, NULL));
    def.gravity.x = 50;
    def.units_per_meter = 100;
    cr_expect_eq(scree_world_set_def(world, &def, NULL), SCREE_INVALID);
    step(world, 60);
    expect_within(speed_of(world, ball), 3, 1e-4);
    scree_world_destroy(world);
}

Test(world, changing_the_broad_phase_or_the_kernels_midway_changes_no_bits)
{
    scree_world_def def = default_world();
    scree_world *steady = make_world(def);
    scree_world *changed = make_world(def);
    add_heap(steady, 100);
    add_heap(changed, 100);
    step(steady, 90);
    step(changed, 45);
    def.broadphase = SCREE_STRATEGY_BRUTE;
    def.isa = SCREE_ISA_BASELINE;
    assert_ok(scree_world_set_def(changed, &def, NULL));
    step(changed, 45);
    cr_expect_eq(scree_world_hash(changed), scree_world_hash(steady));
    scree_world_destroy(steady);
    scree_world_destroy(changed);
}

Test(world, statistics_count_what_is_there)
{
    scree_world *world = make_world(default_world());
    add_ground(world);
    add_body(world, box(1, 1), .at = {0, 0.5F});
    add_body(world, box(1, 1), .at = {0, 1.5F});
    add_body(world, circle(1), .at = {0, 50}, .type = SCREE_BODY_KINEMATIC);
    step(world, 3);
    scree_stats stats = stats_of(world);
    cr_expect_eq(stats.steps, 3);
    cr_expect_eq(stats.bodies, 4);
    cr_expect_eq(stats.awake, 3);
    cr_expect_eq(stats.shapes, 4);
    cr_expect_eq(stats.contacts, 2);
    cr_expect_neq(stats.isa, SCREE_ISA_AUTO);

    scree_stage stages[32];
    uint32_t count = scree_world_get_stages(world, stages, sizeof *stages, COUNT(stages));
    cr_assert(count >= 3 && count <= COUNT(stages));
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        cr_expect(stages[i].name && stages[i].ms >= 0);
        total += stages[i].ms;
    }
    cr_expect_leq(total, stats.step_ms + 1e-6);
    scree_world_destroy(world);
}

Test(world, a_step_past_the_pair_limit_is_refused_until_it_is_raised)
{
    scree_world_def def = default_world();
    def.max_pairs = 100;
    scree_world *world = make_world(def);
    for (int i = 0; i < 20; i++)
        add_body(world, circle(1), .at = {0.01F * (float)i, 0});
    uint64_t before = scree_world_hash(world);
    cr_expect_eq(scree_world_step(world, DT, NULL), SCREE_LIMIT);
    cr_expect_eq(scree_world_hash(world), before);
    def.max_pairs = 1000;
    assert_ok(scree_world_set_def(world, &def, NULL));
    step(world, 1);
    cr_expect_eq(stats_of(world).pairs, 20 * 19 / 2);
    scree_world_destroy(world);
}

Test(world, the_pairs_that_the_default_limit_admits_fit_in_4_gb)
{
    scree_world_def def = weightless_world();
    scree_world *world = make_world(def);
    for (int i = 0; i < 600; i++)
        add_body(world, circle(1), .restitution = 0.5F);
    step(world, 2);
    scree_stats stats = stats_of(world);
    cr_assert_eq(stats.pairs, 600 * 599 / 2);
    cr_expect_lt((double)stats.peak_memory_bytes / stats.pairs * (double)def.max_pairs, 4e9);
    scree_world_destroy(world);
}

Test(world, shapes_that_can_make_no_contact_do_not_count_towards_the_pair_limit)
{
    scree_world_def def = weightless_world();
    def.max_pairs = 1;
    scree_world *world = make_world(def);
    for (int i = 0; i < 20; i++) {
        add_body(world, circle(1), .type = SCREE_BODY_STATIC);
        add_body(world, circle(1), .type = SCREE_BODY_KINEMATIC, .velocity = {1, 0});
        set_shape_flags(world, add_body(world, circle(1), .spin = 1), SCREE_SHAPE_SENSOR);
    }
    step(world, 3);
    cr_expect_eq(stats_of(world).pairs, 0);
    scree_world_destroy(world);
}

Test(world, a_body_falls_when_its_support_is_destroyed_or_moved)
{
    scree_world *world = make_world(default_world());
    scree_body shelves[2];
    scree_body loads[2];
    for (int i = 0; i < 2; i++) {
        shelves[i] =
            add_body(world, box(2, 1), .type = SCREE_BODY_STATIC, .at = {(float)i * 5, -1});
        loads[i] = add_body(world, box(1, 1), .at = {(float)i * 5, 0});
    }
    step(world, 30);
    assert_ok(scree_body_destroy(world, shelves[0], NULL));
    assert_ok(scree_body_set_pose(world, shelves[1], (scree_pose){{0, -3}, 0}, NULL));
    step(world, 60);
    expect_near(state_of(world, loads[0]).pose.position.y, -2, 0.005);
    expect_within(speed_of(world, loads[1]), GRAVITY, 0.001);
    scree_world_destroy(world);
}
