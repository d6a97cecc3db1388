/* A world's energies and deepest overlap, against closed forms and a plain sum. */
#include "fixture.h"

#include <stdlib.h>

static scree_measures measures_of(scree_world *world)
{
    scree_measures measures;
    scree_world_measure(world, &measures, sizeof measures);
    return measures;
}

static float deepest_contact(const scree_world *world)
{
    uint32_t count;
    scree_contact *contacts = contacts_of(world, &count);
    float deepest = 0;
    for (uint32_t i = 0; i < count; i++)
        deepest = fmaxf(deepest, -fminf(contacts[i].gaps[0], contacts[i].gaps[1]));
    free(contacts);
    return deepest;
}

Test(measures, energies_are_those_of_mechanics_in_the_worlds_units)
{
    scree_world_def def = default_world();
    def.units_per_meter = 100;
    scree_world *world = make_world(def);
    add_body(world, shifted(box(2, 3), 0, 1), .at = {0, 6}, .velocity = {3, 4}, .spin = 2,
             .gravity_scale = 0.5F);
    add_body(world, box(1, 1), .type = SCREE_BODY_KINEMATIC, .at = {50, 9}, .velocity = {1, 0});
    add_body(world, box(1, 1), .at = {90, 9}, .velocity = {1, 0}, .flags = SCREE_BODY_DISABLED);
    double mass = 6, inertia = mass * (4 + 9) / 12;
    expect_within(measures_of(world).kinetic_energy, (mass * 25 + inertia * 4) / 2, 1e-6);
    expect_within(measures_of(world).potential_energy, mass * 0.5 * 1000 * 7, 1e-6);
    scree_world_destroy(world);
    expect_near(measures_of(NULL).kinetic_energy, 0, 0);
}

Test(measures, a_heap_sums_the_same_on_any_threads_and_is_not_disturbed)
{
    enum { BODIES = 3000 };
    static scree_body bodies[BODIES + 1];
    scree_world_def def = default_world();
    scree_world *alone = make_world(def);
    def.threads = 3;
    scree_world *shared = make_world(def);
    add_heap(alone, BODIES);
    add_heap(shared, BODIES);
    for (int i = 0; i < 40; i++) {
        step(shared, 1);
        scree_stats before = stats_of(shared);
        (void)measures_of(shared);
        cr_assert_eq(stats_of(shared).serial_ms, before.serial_ms);
    }
    step(alone, 40);
    cr_expect_eq(scree_world_hash(alone), scree_world_hash(shared));
    scree_measures one = measures_of(alone), three = measures_of(shared);
    cr_expect_arr_eq(&one, &three, sizeof one);

    uint32_t count;
    assert_ok(scree_world_get_bodies(alone, bodies, sizeof *bodies, COUNT(bodies), &count, NULL));
    cr_assert_leq(count, COUNT(bodies));
    double kinetic = 0, potential = 0;
    for (uint32_t i = 0; i < count; i++) {
        scree_body_state state = state_of(alone, bodies[i]);
        kinetic += kinetic_energy(alone, bodies[i]);
        potential += (double)state.mass * GRAVITY * (double)state.center.y;
    }
    expect_within(one.kinetic_energy, kinetic, 1e-6);
    expect_within(one.potential_energy, potential, 1e-6);
    cr_expect_gt(one.max_overlap, 0);
    cr_expect_eq(one.max_overlap, deepest_contact(alone));
    scree_world_destroy(alone);
    scree_world_destroy(shared);
}

Test(measures, the_deepest_overlap_follows_sleep_and_edits)
{
    scree_world *world = make_world(sleepy_world());
    add_floor(world, FLOOR_SLAB);
    scree_body stack[5];
    add_stack(world, 0, COUNT(stack), stack);
    step_until_asleep(world);
    add_body(world, circle(1), .at = {10, 50});
    step(world, 2);
    cr_expect_gt(measures_of(world).max_overlap, 0);
    cr_expect_eq(measures_of(world).max_overlap, deepest_contact(world));

    teleport(world, stack[4], 0, state_of(world, stack[3]).center.y + 0.9F);
    expect_near(measures_of(world).max_overlap, 0.1, 1e-3);
    assert_ok(scree_bodies_destroy(world, stack, sizeof *stack, COUNT(stack), NULL));
    cr_expect_eq(measures_of(world).max_overlap, 0);
    scree_world_destroy(world);
}
