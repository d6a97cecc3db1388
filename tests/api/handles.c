#include "support.h"

static void expect_stale(scree_world *world, scree_body body)
{
    scree_pose pose = {{1, 2}, 3};
    cr_expect_not(scree_body_exists(world, body));
    cr_expect_eq(scree_body_get_pose(world, body, &pose, NULL), SCREE_STALE_HANDLE);
    cr_expect_eq(scree_body_set_pose(world, body, pose, NULL), SCREE_STALE_HANDLE);
    cr_expect_eq(scree_body_apply_impulse(world, body, (scree_push){{1, 1}, 1}, NULL),
                 SCREE_STALE_HANDLE);
    cr_expect_eq(scree_body_destroy(world, body, NULL), SCREE_STALE_HANDLE);
}

Test(handles, null_and_made_up_ones_are_refused)
{
    scree_world *world = make_world(default_world());
    add_body(world, circle(1));
    expect_stale(world, (scree_body){0});
    expect_stale(world, (scree_body){UINT64_MAX});
    expect_stale(world, (scree_body){0x123456789});
    scree_world_destroy(world);
}

Test(handles, a_destroyed_body_stays_gone_however_often_its_slot_is_reused)
{
    scree_world *world = make_world(default_world());
    scree_body bystander = add_body(world, circle(1), .at = {7, 8});
    scree_body old = add_body(world, circle(1));
    assert_ok(scree_body_destroy(world, old, NULL));
    expect_stale(world, old);

    scree_body_def def;
    scree_body_def_init(&def, sizeof def);
    int faults = 0;
    for (int i = 0; i < 100000; i++) {
        scree_body heir = {0};
        faults += scree_body_create(world, &def, &heir, NULL) != SCREE_OK;
        faults += scree_body_destroy(world, old, NULL) != SCREE_STALE_HANDLE;
        faults += scree_body_destroy(world, heir, NULL) != SCREE_OK;
    }
    cr_expect_eq(faults, 0);
    cr_expect_eq(stats_of(world).bodies, 1);
    expect_near(state_of(world, bystander).pose.position.x, 7, 0);
    scree_world_destroy(world);
}

Test(handles, a_batch_with_a_stale_or_repeated_body_destroys_none)
{
    scree_world *world = make_world(default_world());
    scree_body a = add_body(world, circle(1));
    scree_body b = add_body(world, circle(1));
    scree_error error;
    cr_expect_eq(scree_bodies_destroy(world, (scree_body[]){a, b, {0}}, sizeof a, 3, &error),
                 SCREE_STALE_HANDLE);
    cr_expect_eq(error.index, 2);
    cr_expect_neq(scree_bodies_destroy(world, (scree_body[]){a, b, a}, sizeof a, 3, &error),
                  SCREE_OK);
    cr_expect(scree_body_exists(world, a) && scree_body_exists(world, b));
    assert_ok(scree_bodies_destroy(world, (scree_body[]){a, b}, sizeof a, 2, NULL));
    cr_expect_eq(stats_of(world).bodies, 0);
    scree_world_destroy(world);
}

Test(handles, follow_their_bodies_while_others_come_and_go)
{
    enum { PLACES = 700 };
    static scree_body bodies[PLACES];
    scree_world *world = make_world(default_world());
    add_body(world, box(4 * PLACES, 2), .type = SCREE_BODY_STATIC, .at = {0, -1});
    for (uint32_t round = 0; round < 4; round++) {
        /* The stride scatters the order of creation, so that storage has to be sorted again. */
        for (uint32_t k = 0; k < PLACES; k += round + 1) {
            uint32_t place = k * 37 % PLACES;
            if (round > 0)
                assert_ok(scree_body_destroy(world, bodies[place], NULL));
            bodies[place] = add_body(world, box(1, 1), .at = {2 * (float)place, 0.5F},
                                     .type = (scree_body_type)((k + round) % 3));
        }
        step(world, 40);
    }
    for (uint32_t place = 0; place < PLACES; place++) {
        scree_vec2 position = state_of(world, bodies[place]).pose.position;
        expect_near(position.x, 2 * place, 0.01);
        expect_near(position.y, 0.5, 0.01);
    }
    scree_world_destroy(world);
}

Test(handles, a_released_geometry_lives_on_in_its_shapes_only)
{
    scree_world *world = make_world(default_world());
    scree_shape_def shape;
    scree_shape_def_init(&shape, sizeof shape);
    assert_ok(scree_geometry_create_box(world, 1, 3, &shape.geometry, NULL));
    scree_body_def def;
    scree_body_def_init(&def, sizeof def);
    def.position.y = 1.6F;
    def.shapes = &shape;
    def.shape_count = 1;
    scree_body pillar;
    assert_ok(scree_body_create(world, &def, &pillar, NULL));
    assert_ok(scree_geometry_release(world, shape.geometry, NULL));

    cr_expect_eq(scree_geometries_release(world, &shape.geometry, 0, 1, NULL), SCREE_STALE_HANDLE);
    cr_expect_eq(scree_body_create(world, &def, NULL, NULL), SCREE_STALE_HANDLE);
    add_ground(world);
    step(world, 60);
    expect_near(state_of(world, pillar).pose.position.y, 1.5, 0.002);
    scree_world_destroy(world);
}
