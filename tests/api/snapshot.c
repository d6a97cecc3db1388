#include "support.h"

#include <stdlib.h>
#include <string.h>

typedef struct snapshot {
    uint8_t *bytes;
    uint64_t size;
} snapshot;

static snapshot save(const scree_world *world)
{
    snapshot s = {0};
    assert_ok(scree_world_save(world, NULL, 0, &s.size, NULL));
    s.bytes = malloc(s.size);
    assert_ok(scree_world_save(world, s.bytes, s.size, &s.size, NULL));
    return s;
}

static void restore(scree_world *world, snapshot s)
{
    scree_error error;
    cr_assert_eq(scree_world_restore(world, s.bytes, s.size, &error), SCREE_OK, "%s",
                 error.message);
}

/* A heap that never settles, islands that do, and every kind of surface. */
static scree_world *make_busy_world(void)
{
    static const scree_vec2 hill[] = {{-99, 0}, {-90, 2}, {-85, 1}, {-80, 1}, {-70, 0}};
    static const scree_vec2 hook[] = {{0, 0}, {1, 0}, {1, 0.3F}, {0.3F, 0.3F}, {0.3F, 1}, {0, 1}};
    scree_world *world = make_world(sleepy_world());
    add_heap(world, 700);
    add_body(world, box(6, 0.4F), .type = SCREE_BODY_KINEMATIC, .at = {0, 3.2F}, .spin = 1);
    add_body(world, chain(hill, COUNT(hill), 0), .type = SCREE_BODY_STATIC);
    for (int i = 0; i < 24; i++) {
        float x = (float)i;
        add_body(world, polygon(hook, COUNT(hook)), .at = {-88 + 0.2F * x, 3 + 1.2F * x});
        add_body(world, box(1, 1), .type = SCREE_BODY_STATIC, .at = {70 + x, 0.5F});
        add_body(world, box(0.7F, 0.7F), .at = {70 + x, 1.4F + x * x / 3}, .static_friction = 0.9F);
        add_body(world, circle(0.05F), .at = {x, 40 + 9 * x}, .velocity = {-x, -90},
                 .restitution = 0.7F, .flags = SCREE_BODY_BULLET);
    }
    return world;
}

Test(snapshot, a_copy_goes_on_with_the_same_bits_on_another_machine)
{
    scree_world *world = make_busy_world();
    step(world, 100);
    snapshot s = save(world);
    scree_world_def def = weightless_world();
    def.threads = 3;
    def.isa = SCREE_ISA_BASELINE;
    scree_world *copy = make_world(def);
    restore(copy, s);
    step(world, 500);
    step(copy, 500);
    cr_expect_eq(scree_world_hash(copy), scree_world_hash(world));
    cr_expect_gt(stats_of(copy).asleep, 0);
    free(s.bytes);
    scree_world_destroy(copy);
    scree_world_destroy(world);
}

Test(snapshot, restoring_at_every_step_changes_no_byte_of_the_next_snapshot)
{
    scree_world *world = make_busy_world();
    scree_world *copy = make_world(default_world());
    snapshot s = save(world);
    for (int i = 0; i < 300; i++) {
        restore(copy, s);
        free(s.bytes);
        step(world, 1);
        step(copy, 1);
        s = save(world);
        snapshot other = save(copy);
        cr_assert(other.size == s.size && !memcmp(other.bytes, s.bytes, s.size), "step %d", i);
        free(other.bytes);
    }
    free(s.bytes);
    scree_world_destroy(copy);
    scree_world_destroy(world);
}

Test(snapshot, handles_and_tags_come_back_whatever_happened_in_between)
{
    scree_world *world = make_world(sleepy_world());
    scree_body ground = add_ground(world);
    scree_body crate = add_body(world, box(1, 1), .at = {0, 0.5F});
    assert_ok(scree_bodies_set_tags(world, &crate, 0, 1, &(uint64_t){77}, 0, NULL));
    step(world, 60);
    snapshot s = save(world);
    scree_body later = add_body(world, circle(1), .at = {9, 9});
    assert_ok(scree_body_destroy(world, crate, NULL));
    assert_ok(scree_body_destroy(world, ground, NULL));
    add_heap(world, 50);
    step(world, 10);

    restore(world, s);
    cr_expect_not(scree_body_exists(world, later));
    cr_expect_eq(state_of(world, crate).tag, 77);
    cr_expect_not(state_of(world, crate).awake);
    cr_expect_eq(add_body(world, circle(1), .at = {9, 9}).id, later.id);
    step(world, 200);
    expect_near(state_of(world, later).center.y, 1, 0.002);
    free(s.bytes);
    scree_world_destroy(world);
}

Test(snapshot, damage_anywhere_is_refused_and_the_world_is_untouched)
{
    scree_world *world = make_world(default_world());
    add_heap(world, 6);
    step(world, 60);
    snapshot s = save(world);
    step(world, 1);
    uint64_t hash = scree_world_hash(world);
    for (uint64_t i = 0; i < s.size; i++) {
        s.bytes[i] ^= 1 << i % 8;
        cr_assert_neq(scree_world_restore(world, s.bytes, s.size, NULL), SCREE_OK);
        s.bytes[i] ^= 1 << i % 8;
        cr_assert_eq(scree_world_restore(world, s.bytes, i, NULL), SCREE_INVALID);
    }
    cr_expect_eq(scree_world_hash(world), hash);
    uint64_t needed = 0;
    cr_expect_eq(scree_world_save(world, s.bytes, s.size / 2, &needed, NULL), SCREE_LIMIT);
    cr_expect_gt(needed, s.size / 2);
    free(s.bytes);
    scree_world_destroy(world);
}

Test(snapshot, an_empty_world_is_a_snapshot_too)
{
    scree_world *empty = make_world(default_world());
    snapshot s = save(empty);
    scree_world *world = make_busy_world();
    step(world, 3);
    restore(world, s);
    step(world, 3);
    cr_expect_eq(stats_of(world).bodies, 0);
    cr_expect_eq(scree_world_hash(world), scree_world_hash(empty));
    free(s.bytes);
    scree_world_destroy(empty);
    scree_world_destroy(world);
}

/* A step skips damping and bouncing until the world first hears of them. */
Test(snapshot, damping_and_bounce_that_come_late_act_in_the_world_and_in_its_copy)
{
    scree_world *worlds[2] = {make_world(weightless_world()), make_world(weightless_world())};
    scree_body floor = add_ground(worlds[0], .friction = 0);
    scree_body ball = add_body(worlds[0], circle(0.5F), .at = {0, 3}, .velocity = {0, -4});
    scree_body puck =
        add_body(worlds[0], circle(0.5F), .at = {9, 9}, .velocity = {3, 0}, .spin = 2);
    step(worlds[0], 5);

    scree_shape surface;
    assert_ok(scree_body_get_shapes(worlds[0], floor, &surface, 1, NULL, NULL));
    assert_ok(scree_shapes_set_materials(
        worlds[0], &surface, 0, 1, &(scree_material){.density = 1, .restitution = 0.5F}, 0, NULL));
    assert_ok(
        scree_bodies_set_dampings(worlds[0], &puck, 0, 1, &(scree_body_damping){1, 2, 1}, 0, NULL));
    snapshot s = save(worlds[0]);
    restore(worlds[1], s);
    free(s.bytes);
    for (int i = 0; i < 2; i++) {
        step(worlds[i], 60);
        scree_body_state states[2];
        assert_ok(scree_bodies_get_states(worlds[i], (scree_body[]){ball, puck}, sizeof ball, 2,
                                          states, sizeof *states, NULL));
        expect_within(states[0].velocity.linear.y, 0.5 * 4, 0.01);
        expect_within(states[1].velocity.linear.x, 3 * exp(-1), 0.001);
        expect_within(states[1].velocity.angular, 2 * exp(-2), 0.001);
        scree_world_destroy(worlds[i]);
    }
}
