/* An explosion's impulse is its strength times the width that a shape shows to it. */
#include "support.h"

#include <stdlib.h>
#include <string.h>

static scree_world *world;

static void start(void)
{
    world = make_world(weightless_world());
}

static void finish(void)
{
    scree_world_destroy(world);
}

TestSuite(explosions, .init = start, .fini = finish);

static scree_explosion_def blast_at(float x, float y, float radius, float falloff)
{
    scree_explosion_def def;
    scree_explosion_def_init(&def, sizeof def);
    def.position = (scree_vec2){x, y};
    def.radius = radius;
    def.falloff = falloff;
    def.impulse = 1;
    return def;
}

static void explode(scree_explosion_def def)
{
    assert_ok(scree_world_explode(world, &def, 1, NULL));
}

static void expect_impulse(scree_body body, double x, double y, double angular, double tolerance)
{
    scree_body_state state = state_of(world, body);
    expect_near(state.mass * state.velocity.linear.x, x, tolerance);
    expect_near(state.mass * state.velocity.linear.y, y, tolerance);
    expect_near(state.inertia * state.velocity.angular, angular, tolerance);
}

Test(explosions, the_impulse_follows_the_exposed_width)
{
    scree_body disc = add_body(world, circle(0.5F), .at = {3, 4});
    scree_body side_on = add_body(world, box(4, 0.2F), .at = {0, -5});
    scree_body end_on = add_body(world, box(4, 0.2F), .at = {-5, 0});
    scree_body diamond = add_body(world, box(1, 1), .at = {5, 0}, .angle = (float)M_PI_4);
    scree_body pill = add_body(world, capsule(2, 0.25F), .at = {0, 7});
    explode(blast_at(0, 0, 10, 0));
    expect_impulse(disc, 0.6, 0.8, 0, 1e-5);
    expect_impulse(side_on, 0, -4, 0, 1e-5);
    expect_impulse(end_on, -0.2, 0, 0, 1e-5);
    expect_impulse(diamond, M_SQRT2, 0, 0, 1e-5);
    expect_impulse(pill, 0, 2.5, 0, 1e-5);
}

Test(explosions, pieces_that_lie_behind_others_add_no_width)
{
    static const scree_vec2 comb[] = {{0, -1},   {1, -1},   {1, 0.5F}, {2, 0.5F}, {2, -1}, {3, -1},
                                      {3, 0.5F}, {4, 0.5F}, {4, -1},   {5, -1},   {5, 1},  {0, 1}};
    scree_body body = add_body(world, polygon(comb, COUNT(comb)), .at = {2, 0});
    scree_body round = add_body(world, regular(100, 1), .at = {-5, 0});
    explode(blast_at(0, 0, 20, 0));
    /* It acts along y = 0, below the centre of mass. */
    expect_impulse(body, 2, 0, 2 * (double)state_of(world, body).center.y, 1e-5);
    expect_impulse(round, -2, 0, 0, 2e-3);
}

Test(explosions, the_strength_falls_evenly_to_nothing)
{
    scree_body grains[12];
    for (uint32_t i = 0; i < COUNT(grains); i++)
        grains[i] = add_body(world, box(0.01F, 0.01F), .at = {(float)i + 1.005F, 0});
    explode(blast_at(0, 0, 2, 8));
    for (uint32_t i = 0; i < COUNT(grains); i++)
        expect_impulse(grains[i], 0.01 * fmax(0, fmin(1, 1 - (i - 1.0) / 8)), 0, 0, 1e-7);
}

Test(explosions, only_the_part_of_a_plank_within_reach_is_pushed)
{
    /* 3 below it, a radius of 5 reaches 4 each way: from x = 4 to its end at 10. */
    scree_body plank = add_body(world, box(20, 1), .at = {0, 3.5F});
    explode(blast_at(8, 0, 5, 0));
    expect_impulse(plank, 0, 6, 6 * 7, 1e-4);
}

Test(explosions, a_fading_blast_on_a_wall_is_the_integral_of_its_strength)
{
    scree_body wall = add_body(world, box(40, 1), .at = {0, 3.5F});
    explode(blast_at(0, 0, 0, 5));
    /* Of 1 - hypot(3, x) / 5, from -4 to 4. */
    double integral = 8 - (4 * 5 + 9 * asinh(4.0 / 3)) / 5;
    expect_impulse(wall, 0, integral, 0, integral / 200);
}

Test(explosions, a_blast_on_the_surface_is_the_same_from_either_side)
{
    static const float depths[] = {-1e-5F, 0, 1e-5F};
    for (uint32_t i = 0; i < COUNT(depths); i++) {
        float x = 100 * (float)i;
        scree_body plank = add_body(world, box(4, 1), .at = {x, 0.5F});
        explode(blast_at(x + 1.5F, depths[i], 10, 0));
        expect_impulse(plank, 0, 4, 0, 1e-3);
    }
}

Test(explosions, a_blast_on_a_corner_pushes_along_the_diagonal)
{
    scree_body crate = add_body(world, box(1, 1), .at = {0.5F, -0.5F});
    explode(blast_at(0, 0, 10, 0));
    expect_impulse(crate, 1, -1, 0, 1e-5);
}

Test(explosions, a_grenade_does_not_throw_itself)
{
    scree_body shapes[] = {add_body(world, circle(1)), add_body(world, box(1, 2)),
                           add_body(world, capsule(1, 0.5F))};
    explode(blast_at(0, 0, 10, 0));
    for (uint32_t i = 0; i < COUNT(shapes); i++)
        expect_impulse(shapes[i], 0, 0, 0, 1e-6);
}

Test(explosions, a_negative_impulse_pulls_and_several_add_up)
{
    scree_body disc = add_body(world, circle(1));
    scree_explosion_def defs[] = {blast_at(-3, 0, 5, 0), blast_at(0, 3, 5, 0)};
    defs[1].impulse = -2;
    assert_ok(scree_world_explode(world, defs, COUNT(defs), NULL));
    expect_impulse(disc, 2, 4, 0, 1e-5);
}

Test(explosions, it_pushes_only_the_dynamic_shapes_that_pass_its_filter)
{
    const scree_vec2 at = {3, 0};
    scree_body hit = add_body(world, circle(1), .at = at);
    scree_body spared[] = {add_body(world, circle(1), .at = at),
                           add_body(world, circle(1), .at = at),
                           add_body(world, circle(1), .at = at, .category = 2),
                           add_body(world, circle(1), .at = at, .type = SCREE_BODY_KINEMATIC),
                           add_body(world, circle(1), .at = at, .flags = SCREE_BODY_DISABLED)};
    set_shape_flags(world, spared[1], SCREE_SHAPE_SENSOR);
    scree_explosion_def def = blast_at(0, 0, 5, 0);
    def.filter.mask = 1;
    def.filter.ignored = spared[0];
    explode(def);
    expect_impulse(hit, 2, 0, 0, 1e-5);
    for (uint32_t i = 0; i < COUNT(spared); i++)
        cr_expect_eq(speed_of(world, spared[i]), 0, "body %u was pushed", i);
}

Test(explosions, it_wakes_only_what_it_reaches)
{
    scree_world_destroy(world);
    world = make_world(sleepy_world());
    add_ground(world);
    scree_body near = add_body(world, box(1, 1), .at = {2, 0.5F});
    /* Within the square around the blast, and not its circle. */
    scree_body far = add_body(world, box(1, 1), .at = {-4, 0.5F});
    step(world, 60);
    explode(blast_at(0, 4, 4, 0));
    cr_expect(state_of(world, near).awake);
    cr_expect_not(state_of(world, far).awake);
}

Test(explosions, a_bad_one_sets_off_none)
{
    scree_body disc = add_body(world, circle(1), .at = {3, 0});
    static const char *const paths[] = {"defs[1].position.y", "defs[1].radius",
                                        "defs[1].falloff",    "defs[1].impulse",
                                        "defs[1].impulse",    "defs[1].filter.flags"};
    scree_explosion_def bad[COUNT(paths)];
    for (uint32_t i = 0; i < COUNT(bad); i++)
        bad[i] = blast_at(0, 0, 5, 1);
    bad[0].position.y = NAN;
    bad[1].radius = -1;
    bad[2].falloff = INFINITY;
    bad[3].impulse = NAN;
    bad[4].impulse = 1e20F;
    bad[5].filter.flags = 1U << 30;
    for (uint32_t i = 0; i < COUNT(bad); i++) {
        scree_error error;
        scree_explosion_def defs[] = {blast_at(0, 0, 5, 1), bad[i]};
        cr_expect_eq(scree_world_explode(world, defs, 2, &error), SCREE_INVALID);
        cr_expect_eq(strncmp(error.message, paths[i], strlen(paths[i])), 0, "%s", error.message);
    }
    cr_expect_eq(speed_of(world, disc), 0);
}

Test(explosions, a_restored_world_on_other_threads_gives_the_same_bits)
{
    scree_world_destroy(world);
    scree_world_def def = sleepy_world();
    world = make_world(def);
    add_heap(world, 700);
    step(world, 20);
    uint64_t size = 0;
    assert_ok(scree_world_save(world, NULL, 0, &size, NULL));
    void *saved = malloc(size);
    assert_ok(scree_world_save(world, saved, size, &size, NULL));
    def.threads = 3;
    scree_world *copy = make_world(def);
    assert_ok(scree_world_restore(copy, saved, size, NULL));
    uint64_t before = scree_world_hash(world);
    const scree_explosion_def defs[] = {blast_at(0, 1, 3, 50), blast_at(2, 3, 1, 9)};
    assert_ok(scree_world_explode(world, defs, COUNT(defs), NULL));
    assert_ok(scree_world_explode(copy, defs, COUNT(defs), NULL));
    cr_expect_neq(scree_world_hash(world), before);
    cr_expect_eq(scree_world_hash(world), scree_world_hash(copy));
    scree_world_destroy(copy);
    free(saved);
}
