#include "support.h"

/* A host's own record, which scree reads and writes in place. */
typedef struct sprite {
    char initial;
    scree_body body;
    scree_pose pose;
    int layer;
    scree_transform transform;
    scree_velocity velocity;
} sprite;

enum { SPRITES = 11, STRIDE = sizeof(sprite) };

static void create_sprites(scree_world *world, sprite sprites[SPRITES])
{
    scree_body_def defs[SPRITES];
    for (int i = 0; i < SPRITES; i++) {
        sprites[i] = (sprite){.initial = 's', .layer = i};
        scree_body_def_init(&defs[i], sizeof *defs);
        defs[i].tag = 100 + (uint64_t)i;
    }
    assert_ok(scree_bodies_create(world, defs, SPRITES, &sprites->body, STRIDE, NULL));
}

Test(arrays, state_goes_in_and_out_of_the_callers_structs)
{
    scree_world *world = make_world(weightless_world());
    sprite sprites[SPRITES];
    create_sprites(world, sprites);
    for (int i = 0; i < SPRITES; i++) {
        sprites[i].pose = (scree_pose){{(float)i, 1}, 0.7F * (float)i};
        sprites[i].velocity.linear.y = (float)i;
    }
    const scree_body *bodies = &sprites->body;
    assert_ok(scree_bodies_set_poses(world, bodies, STRIDE, SPRITES, &sprites->pose, STRIDE, NULL));
    assert_ok(scree_bodies_set_velocities(world, bodies, STRIDE, SPRITES, &sprites->velocity,
                                          STRIDE, NULL));
    step(world, 60);
    assert_ok(scree_bodies_get_poses(world, bodies, STRIDE, SPRITES, &sprites->pose, STRIDE, NULL));
    assert_ok(scree_bodies_get_transforms(world, bodies, STRIDE, SPRITES, &sprites->transform,
                                          STRIDE, NULL));
    for (int i = 0; i < SPRITES; i++) {
        expect_near(sprites[i].pose.position.y, 1 + i, 1e-3);
        expect_near(sprites[i].pose.angle, remainder(0.7 * i, 2 * M_PI), 1e-5);
        expect_near(sprites[i].transform.position.x, i, 0);
        expect_near(sprites[i].transform.rotation.x, cos(0.7 * i), 1e-5);
        expect_near(sprites[i].transform.rotation.y, sin(0.7 * i), 1e-5);
        cr_expect(sprites[i].initial == 's' && sprites[i].layer == i);
        cr_expect_eq(state_of(world, sprites[i].body).tag, 100 + (uint64_t)i);
    }
    scree_world_destroy(world);
}

Test(arrays, a_stride_of_zero_repeats_a_value_or_a_body)
{
    scree_world *world = make_world(weightless_world());
    sprite sprites[SPRITES];
    create_sprites(world, sprites);
    const scree_body *bodies = &sprites->body;
    const scree_push kick = {{2, 0}, 0};
    assert_ok(scree_bodies_apply_impulses(world, bodies, STRIDE, SPRITES, &kick, 0, NULL));
    assert_ok(scree_bodies_apply_impulses(world, bodies, 0, 3, &kick, 0, NULL));
    assert_ok(scree_bodies_get_velocities(world, bodies, STRIDE, SPRITES, &sprites->velocity,
                                          STRIDE, NULL));
    for (int i = 0; i < SPRITES; i++)
        expect_near(sprites[i].velocity.linear.x, i == 0 ? 8 : 2, 0);
    scree_world_destroy(world);
}

Test(arrays, may_be_empty)
{
    scree_world *world = make_world(default_world());
    assert_ok(scree_geometries_create(world, NULL, 0, NULL, 0, NULL));
    assert_ok(scree_bodies_create(world, NULL, 0, NULL, 0, NULL));
    assert_ok(scree_bodies_get_poses(world, NULL, 0, 0, NULL, 0, NULL));
    assert_ok(scree_bodies_destroy(world, NULL, 0, 0, NULL));
    step(world, 2);
    cr_expect_eq(stats_of(world).bodies, 0);
    scree_world_destroy(world);
}

Test(arrays, pieces_are_counted_in_full_and_written_up_to_the_capacity)
{
    scree_world *world = make_world(default_world());
    scree_geometry_def def = regular(40, 2);
    scree_geometry wheel;
    assert_ok(scree_geometry_create(world, &def, &wheel, NULL));
    scree_convex pieces[2] = {{0}};
    uint32_t count = 0;
    assert_ok(scree_geometry_get_pieces(world, wheel, pieces, 1, &count, NULL));
    cr_expect_geq(count, 5);
    cr_expect(pieces[0].count >= 3 && pieces[0].count <= 8);
    cr_expect_eq(pieces[1].count, 0);
    scree_world_destroy(world);
}
