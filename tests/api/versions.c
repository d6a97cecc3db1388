/* A program built against an older or a newer header has structs of other sizes. */
#include "support.h"

#include <string.h>

/* As floats these bytes are NaN, so a field that is wrongly read gets refused. */
enum { JUNK = 0xFF };

static bool is_junk(const void *record, size_t from, size_t to)
{
    const unsigned char *bytes = record;
    while (from < to && bytes[from] == JUNK)
        from++;
    return from == to;
}

Test(versions, an_older_world_def_gets_defaults_for_what_it_lacks)
{
    const uint32_t old_size = offsetof(scree_world_def, max_speed);
    scree_world_def def;
    memset(&def, JUNK, sizeof def);
    scree_world_def_init(&def, old_size);
    cr_expect(is_junk(&def, old_size, sizeof def));
    def.substeps = 7;
    scree_world *world = make_world(def);
    scree_world_get_def(world, &def, sizeof def);
    cr_expect_eq(def.substeps, 7);
    cr_expect_eq(def.threads, 1);
    cr_expect(isinf(def.max_speed));
    scree_world_destroy(world);
}

/* Creates three bodies from definitions that are `size` bytes long, and as far apart. */
static void expect_defs_of_size(uint32_t size)
{
    scree_body_def storage[8];
    memset(storage, JUNK, sizeof storage);
    for (uint32_t i = 0; i < 3; i++) {
        scree_body_def *def = (void *)((char *)storage + i * size);
        scree_body_def_init(def, size);
        def->position.x = (float)i;
    }
    scree_world *world = make_world(default_world());
    scree_body bodies[3];
    assert_ok(scree_bodies_create(world, storage, 3, bodies, sizeof *bodies, NULL));
    step(world, 60);
    for (uint32_t i = 0; i < 3; i++) {
        expect_near(state_of(world, bodies[i]).pose.position.x, i, 0);
        expect_within(speed_of(world, bodies[i]), GRAVITY, 1e-4);
    }
    scree_world_destroy(world);
}

Test(versions, older_body_defs_are_spaced_by_their_size)
{
    expect_defs_of_size(offsetof(scree_body_def, gravity_scale));
}

Test(versions, newer_body_defs_are_spaced_by_their_size)
{
    expect_defs_of_size(sizeof(scree_body_def) + 16);
}

Test(versions, output_records_stop_at_the_callers_size)
{
    scree_world *world = make_world(default_world());
    scree_body body = add_body(world, box(2, 3));

    scree_body_state state;
    memset(&state, JUNK, sizeof state);
    assert_ok(scree_body_get_state(world, body, &state, offsetof(scree_body_state, inertia), NULL));
    expect_near(state.mass, 6, 1e-5);
    cr_expect(is_junk(&state, offsetof(scree_body_state, inertia), sizeof state));

    scree_stats stats;
    memset(&stats, JUNK, sizeof stats);
    scree_world_get_stats(world, &stats, offsetof(scree_stats, awake));
    cr_expect_eq(stats.bodies, 1);
    cr_expect(is_junk(&stats, offsetof(scree_stats, awake), sizeof stats));
    scree_world_destroy(world);
}
