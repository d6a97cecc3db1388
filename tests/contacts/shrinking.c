/* A world that was once large: its snapshot, its memory and its handles. */
#include "budget.h"
#include "fixture.h"

#include <stdlib.h>

enum { SIDE = 200, CROWD = SIDE * SIDE, KEPT = 10 };

static const grid CROWD_LAYOUT = {SIDE, SIDE, .pitch = {1, 2}};

static uint64_t snapshot_size(const scree_world *world)
{
    uint64_t size = 0;
    assert_ok(scree_world_save(world, NULL, 0, &size, NULL));
    return size;
}

/* What the survivors would take in a world that never held more. */
static uint64_t size_of_a_new_world(void)
{
    scree_world *world = make_world(weightless_world());
    free(add_grid(world, box(1, 1), (grid){KEPT, 1, .pitch = {1, 0}}));
    step(world, 2);
    uint64_t size = snapshot_size(world);
    scree_world_destroy(world);
    return size;
}

/* Keeps KEPT bodies, `stride` apart from `first`. */
static void destroy_most(scree_world *world, const scree_body *bodies, uint32_t first,
                         uint32_t stride)
{
    scree_body *doomed = zeroed(CROWD, sizeof *doomed);
    uint32_t count = 0;
    for (uint32_t i = 0; i < CROWD; i++)
        if (i < first || (i - first) % stride || (i - first) / stride >= KEPT)
            doomed[count++] = bodies[i];
    assert_ok(scree_bodies_destroy(world, doomed, sizeof *doomed, count, NULL));
    cr_assert_eq(stats_of(world).bodies, KEPT);
    free(doomed);
}

Test(shrinking, leaves_a_small_snapshot_and_little_memory_whichever_bodies_stay)
{
    const uint32_t survivors[][2] = {{0, 1}, {CROWD - KEPT, 1}, {17, CROWD / KEPT}};
    for (uint32_t k = 0; k < COUNT(survivors); k++) {
        budget account = {0};
        scree_world_def def = weightless_world();
        def.allocator = budget_allocator(&account);
        scree_world *world = make_world(def);
        scree_body *bodies = add_grid(world, box(1, 1), CROWD_LAYOUT);
        step(world, 2);
        size_t held = account.bytes;
        destroy_most(world, bodies, survivors[k][0], survivors[k][1]);
        cr_expect_lt(snapshot_size(world), 2 * size_of_a_new_world(), "%llu bytes",
                     (unsigned long long)snapshot_size(world));
        step(world, 1);
        assert_ok(scree_world_trim(world, NULL));
        cr_expect_lt(account.bytes, held / 10, "%zu of %zu bytes", account.bytes, held);
        cr_expect_eq(stats_of(world).memory_bytes, account.bytes);
        save_and_restore(world);
        step(world, 1);
        cr_expect(scree_body_exists(world, bodies[survivors[k][0]]));
        free(bodies);
        scree_world_destroy(world);
        cr_expect_eq(account.bytes, 0);
    }
}

/* Slots that were reused unevenly have no one generation that could stand for them all. */
Test(shrinking, leaves_a_small_snapshot_after_joints_geometries_events_and_reuse)
{
    scree_world_def def = weightless_world();
    def.sleep = 1;
    def.sleep_time = DT;
    scree_world *world = make_world(def);
    grid layout = CROWD_LAYOUT;
    layout.shape_flags = SCREE_SHAPE_CONTACT_EVENTS;
    scree_body *bodies = add_grid(world, box(1, 1), layout);
    for (uint32_t i = KEPT; i < CROWD; i += 1 + i % 7) {
        scree_vec2 at = state_of(world, bodies[i]).center;
        assert_ok(scree_body_destroy(world, bodies[i], NULL));
        bodies[i] = add_body(world, regular(5 + i % 4, 0.4F), .at = at);
        add_sensor(world, bodies[i], circle(0.8F));
        scree_joint_def joint;
        scree_joint_def_init(&joint, sizeof joint);
        joint.body_b = bodies[i];
        joint.anchor_a = at;
        assert_ok(scree_joint_create(world, &joint, NULL, NULL));
    }
    step_until_asleep(world);
    destroy_most(world, bodies, 0, 1);
    /* Until a step has reported them, the ends and leaves are state. */
    step(world, 1);
    cr_expect_lt(snapshot_size(world), 2 * size_of_a_new_world(), "%llu bytes",
                 (unsigned long long)snapshot_size(world));
    free(bodies);
    scree_world_destroy(world);
}

Test(shrinking, never_gives_out_an_old_handle_again)
{
    for (int restored = 0; restored < 2; restored++) {
        scree_world *world = make_world(weightless_world());
        scree_body *old = add_grid(world, box(1, 1), CROWD_LAYOUT);
        scree_shape old_shape = first_shape(world, old[CROWD - 1]);
        destroy_most(world, old, 0, 1);
        assert_ok(scree_world_trim(world, NULL));
        if (restored) {
            snapshot saved = save(world);
            scree_world_destroy(world);
            world = make_world(default_world());
            restore(world, saved);
            free(saved.bytes);
        }
        free(add_grid(world, box(1, 1), CROWD_LAYOUT));
        uint32_t alive = 0;
        for (uint32_t i = 0; i < CROWD; i++)
            alive += scree_body_exists(world, old[i]);
        cr_expect_eq(alive, KEPT);
        cr_expect_not(scree_shape_exists(world, old_shape));
        free(old);
        scree_world_destroy(world);
    }
}

Test(shrinking, fills_the_lowest_free_slot_first)
{
    const uint32_t gone[] = {4, 1, 6, 3}, refilled[] = {1, 3, 4, 6};
    scree_world *world = make_world(weightless_world());
    scree_body bodies[8], listed[8];
    add_stack(world, 0, COUNT(bodies), bodies);
    for (uint32_t i = 0; i < COUNT(gone); i++)
        assert_ok(scree_body_destroy(world, bodies[gone[i]], NULL));
    for (uint32_t i = 0; i < COUNT(refilled); i++)
        bodies[refilled[i]] = add_body(world, circle(1), .at = {9, 3 * (float)i});
    assert_ok(scree_world_get_bodies(world, listed, sizeof *listed, COUNT(listed), NULL, NULL));
    cr_expect_arr_eq(listed, bodies, sizeof bodies);
    scree_world_destroy(world);
}

/* Giving memory back may need a smaller block first, so a trim is also tried with none to be had.
 */
Test(shrinking, by_a_trim_keeps_events_touches_and_results)
{
    for (int refusing = 0; refusing < 2; refusing++) {
        budget account = {0};
        scree_world_def def = sleepy_world();
        scree_world *plain = make_world(def);
        def.allocator = budget_allocator(&account);
        scree_world *trimmed = make_world(def), *worlds[] = {plain, trimmed};
        scree_body crate = {0};
        for (int k = 0; k < 2; k++) {
            add_heap(worlds[k], 200);
            scree_body *crowd =
                add_grid(worlds[k], box(1, 1), (grid){50, 50, {200, 0}, {1, 1}, 0, 0});
            step(worlds[k], 20);
            assert_ok(scree_bodies_destroy(worlds[k], crowd, sizeof *crowd, 2500, NULL));
            free(crowd);
            crate = add_body(worlds[k], box(1, 1), .at = {80, 0.5F});
            set_shape_flags(worlds[k], crate, SCREE_SHAPE_CONTACT_EVENTS);
            step(worlds[k], 1);
        }
        account.refusing = refusing;
        scree_status status = scree_world_trim(trimmed, NULL);
        account.refusing = false;
        cr_expect(status == SCREE_OK || (refusing && status == SCREE_NO_MEMORY));
        cr_expect_eq(scree_world_get_contact_events(trimmed, NULL, 0, 0), 1);
        cr_expect_eq(scree_world_get_moved_bodies(trimmed, NULL, 0, 0), 201);
        cr_expect(is_grounded(trimmed, crate));
        step(plain, 30);
        step(trimmed, 30);
        cr_expect_eq(scree_world_hash(trimmed), scree_world_hash(plain));
        scree_world_destroy(plain);
        scree_world_destroy(trimmed);
        cr_expect_eq(account.bytes, 0);
    }
}
