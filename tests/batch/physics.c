/* Copies that differ in one value follow the closed form for that value. */
#include "rig.h"

static rig r;

static void set_up(void)
{
    r = make_rig(default_world());
}

static void tear_down(void)
{
    destroy_rig(&r);
}

TestSuite(batch_physics, .init = set_up, .fini = tear_down);

static scree_body_state state_in(uint32_t copy, scree_body body)
{
    scree_body_state states[COPIES];
    assert_ok(scree_batch_get_body_states(r.batch, &body, 1, states, EACH(states), NULL));
    return states[copy];
}

/* Copy c's crate weighs c + 1. */
static void weigh_crates(void)
{
    scree_body_mass masses[COPIES];
    for (uint32_t c = 0; c < COPIES; c++)
        masses[c] = (scree_body_mass){(float)c + 1, ((float)c + 1) / 6, {0, 0}};
    assert_ok(scree_batch_set_masses(r.batch, NULL, &r.crate, 1, masses, EACH(masses), NULL));
}

Test(batch_physics, an_impulse_gives_each_copy_the_speed_of_its_own_mass)
{
    weigh_crates();
    const scree_push kick = {{0, 6}, 0};
    assert_ok(scree_batch_apply_impulses(r.batch, NULL, &r.crate, 1, &kick, SHARED, NULL));
    for (uint32_t c = 0; c < COPIES; c++)
        expect_within(state_in(c, r.crate).velocity.linear.y, 6.0 / (c + 1), 1e-6);
}

Test(batch_physics, the_ground_carries_each_copys_own_weight_after_a_reset)
{
    weigh_crates();
    step_batch(r.batch, 5);
    assert_ok(scree_batch_reset(r.batch, NULL, NULL));
    step_batch(r.batch, 60);
    scree_contact_total totals[COPIES][3];
    const scree_body bodies[] = {r.crate, r.ground, r.wheel};
    assert_ok(scree_batch_get_contact_totals(r.batch, bodies, 3, *totals,
                                             STRIDES(scree_contact_total, 3), NULL));
    for (uint32_t c = 0; c < COPIES; c++) {
        expect_within(totals[c][0].force.y, GRAVITY * (c + 1), 1e-3);
        expect_within(totals[c][1].force.y, -GRAVITY * (c + 1), 1e-3);
        cr_expect(totals[c][0].touching == 1 && totals[c][2].touching == 0);
    }
}

Test(batch_physics, a_crate_slides_as_far_as_its_copys_friction_allows)
{
    scree_material materials[COPIES];
    for (uint32_t c = 0; c < COPIES; c++)
        materials[c] = (scree_material){.density = 1, .friction = 0.2F + 0.05F * (float)c};
    const scree_shape shapes[] = {first_shape(r.world, r.ground), first_shape(r.world, r.crate)};
    assert_ok(scree_batch_set_materials(r.batch, NULL, shapes, 2, materials,
                                        (scree_strides){sizeof *materials, 0}, NULL));
    step_batch(r.batch, 20);
    const scree_velocity thrown = {{4, 0}, 0};
    assert_ok(scree_batch_set_velocities(r.batch, NULL, &r.crate, 1, &thrown, SHARED, NULL));
    step_batch(r.batch, 150);
    for (uint32_t c = 0; c < COPIES; c++)
        expect_within(state_in(c, r.crate).pose.position.x,
                      16 / (2 * (double)materials[c].friction * GRAVITY), 0.02);
}

Test(batch_physics, a_motor_spins_a_wheel_up_at_its_torque_over_the_inertia)
{
    scree_motor motors[COPIES];
    for (uint32_t c = 0; c < COPIES; c++)
        motors[c] = (scree_motor){.speed = 4, .force = (float)c};
    assert_ok(scree_batch_set_motors(r.batch, NULL, &r.hinge, 1, motors, EACH(motors), NULL));
    step_batch(r.batch, 60);
    for (uint32_t c = 0; c < COPIES; c++)
        expect_near(state_in(c, r.wheel).velocity.angular, fmin(c / (M_PI / 2), 4), 1e-3);
}

Test(batch_physics, a_joint_breaks_only_where_it_is_overloaded_and_a_reset_mends_it)
{
    scree_push loads[COPIES];
    for (uint32_t c = 0; c < COPIES; c++)
        loads[c] = (scree_push){{c % 2 ? 3000 : 300, 0}, 0};
    for (int i = 0; i < 5; i++) {
        assert_ok(scree_batch_apply_forces(r.batch, NULL, &r.wheel, 1, loads, EACH(loads), NULL));
        step_batch(r.batch, 1);
    }
    assert_ok(scree_batch_reset(r.batch, (const uint8_t[COPIES]){[3] = 1}, NULL));
    scree_joint_state states[COPIES];
    assert_ok(scree_batch_get_joint_states(r.batch, &r.hinge, 1, states, EACH(states), NULL));
    for (uint32_t c = 0; c < COPIES; c++)
        cr_expect_eq(states[c].flags, c % 2 && c != 3 ? SCREE_JOINT_BROKEN : 0, "copy %u", c);
}

Test(batch_physics, a_ray_meets_only_its_own_copys_bodies)
{
    scree_pose poses[COPIES];
    for (uint32_t c = 0; c < COPIES; c++)
        poses[c] = (scree_pose){{0, (float)c + 1}, 0};
    assert_ok(scree_batch_set_poses(r.batch, NULL, &r.crate, 1, poses, EACH(poses), NULL));
    const scree_ray down = {{0, 20}, {0, -40}};
    scree_query_hit hits[COPIES];
    assert_ok(scree_batch_cast_rays(r.batch, NULL, &down, 1, SHARED, hits, EACH(hits), NULL));
    for (uint32_t c = 0; c < COPIES; c++) {
        cr_expect_eq(hits[c].body.id, r.crate.id);
        expect_near(hits[c].point.y, c + 1.5, 1e-5);
    }
}

Test(batch_physics, a_saved_copy_goes_on_alone_as_it_does_in_the_batch)
{
    weigh_crates();
    const scree_push kick = {{9, 14}, 2};
    assert_ok(scree_batch_apply_impulses(r.batch, NULL, &r.crate, 1, &kick, SHARED, NULL));
    step_batch(r.batch, 20);
    snapshot saved = save_copy(r.batch, 4);
    restore(r.world, saved);
    step(r.world, 60);
    step_batch(r.batch, 60);
    uint64_t hashes[COPIES];
    assert_ok(scree_batch_get_hashes(r.batch, hashes, NULL));
    cr_expect_eq(hashes[4], scree_world_hash(r.world));
    cr_expect_neq(hashes[4], hashes[5]);
    free(saved.bytes);
}
