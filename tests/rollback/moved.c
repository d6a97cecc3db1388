/* A renderer that follows only the moved bodies must see what a restore has moved. */
#include "fixture.h"

#include <stdlib.h>

static uint32_t times_listed(const scree_world *world, scree_body body)
{
    scree_moved_body moved[8];
    uint32_t count = scree_world_get_moved_bodies(world, moved, sizeof *moved, COUNT(moved));
    cr_assert_leq(count, COUNT(moved));
    uint32_t times = 0;
    for (uint32_t i = 0; i < count; i++) {
        scree_transform now;
        assert_ok(scree_bodies_get_transforms(world, &moved[i].body, 0, 1, &now, 0, NULL));
        cr_expect_arr_eq(&moved[i].transform, &now, sizeof now);
        times += moved[i].body.id == body.id;
    }
    return times;
}

typedef enum detour {
    SLIDE = 0,
    TELEPORT = 1,
    TURN = 2,
    DESTROY = 3,
    REPLACE = 4,
    DISABLE = 5,
    DETOURS = 6
} detour;

static void stray(scree_world *world, scree_body body, detour how)
{
    if (how == SLIDE && state_of(world, body).type != SCREE_BODY_STATIC)
        set_velocity(world, body, 3, 0);
    else if (how <= TELEPORT)
        teleport(world, body, 4, 0.5F);
    else if (how == TURN)
        assert_ok(scree_body_set_pose(
            world, body, (scree_pose){state_of(world, body).pose.position, (float)M_PI / 2}, NULL));
    else if (how == DISABLE)
        set_enabled(world, body, false);
    else
        assert_ok(scree_body_destroy(world, body, NULL));
    if (how == REPLACE)
        add_body(world, box(1, 1), .at = {0, 0.5F});
}

/* Bits of `k`: it has gone back to sleep by the restore; the restore is made twice. */
Test(moved_bodies, include_an_idle_body_that_a_restore_puts_back)
{
    for (uint32_t k = 0; k < 4 * 3 * DETOURS; k++) {
        scree_world *world = make_world(sleepy_world());
        scree_body floor = add_ground(world),
                   bystander = add_body(world, box(1, 1), .at = {-9, 0.5F});
        scree_body body =
            add_body(world, box(1, 1), .at = {0, 0.5F}, .type = (scree_body_type)(k / 4 % 3));
        step_until_asleep(world);
        snapshot saved = save(world);
        stray(world, body, (detour)(k / 12));
        step(world, k & 1 ? 120 : 3);
        restore(world, saved);
        if (k & 2)
            restore(world, saved);
        for (uint32_t steps = 0; steps < 3; steps++) {
            cr_expect_eq(times_listed(world, body), steps < 2, "scene %u, after %u steps", k,
                         steps);
            cr_expect_eq(times_listed(world, bystander) + times_listed(world, floor), 0);
            cr_expect_eq(stats_of(world).awake, 0);
            step(world, 1);
        }
        free(saved.bytes);
        scree_world_destroy(world);
    }
}

Test(moved_bodies, list_a_restored_sleeper_once_if_it_wakes_and_never_if_it_is_destroyed)
{
    scree_world *world = make_world(sleepy_world());
    add_ground(world);
    scree_body woken = add_body(world, box(1, 1), .at = {0, 0.5F});
    scree_body destroyed = add_body(world, box(1, 1), .at = {5, 0.5F});
    step_until_asleep(world);
    snapshot saved = save(world);
    teleport(world, woken, 0, 5);
    teleport(world, destroyed, 5, 5);
    restore(world, saved);
    set_velocity(world, woken, 1, 0);
    assert_ok(scree_body_destroy(world, destroyed, NULL));
    for (int steps = 0; steps < 2; steps++) {
        cr_expect_eq(times_listed(world, woken), 1);
        cr_expect_eq(scree_world_get_moved_bodies(world, NULL, 0, 0), 1);
        step(world, 1);
    }
    free(saved.bytes);
    scree_world_destroy(world);
}

Test(moved_bodies, include_a_sleeper_that_a_later_snapshot_brings)
{
    scree_world *world = make_world(sleepy_world());
    add_ground(world);
    snapshot earlier = save(world);
    scree_body body = add_body(world, box(1, 1), .at = {0, 0.5F});
    step_until_asleep(world);
    snapshot later = save(world);
    restore(world, earlier);
    restore(world, later);
    cr_expect_eq(times_listed(world, body), 1);
    free(earlier.bytes);
    free(later.bytes);
    scree_world_destroy(world);
}
