/* A call that is refused says why, and changes no copy. */
#include "rig.h"

#include <string.h>

enum { BAD_COPY = 7, BAD_ITEM = 2, ITEMS = 3 };

static rig r;
static scree_error error;
static scree_body bodies[ITEMS];

static void set_up(void)
{
    r = make_rig(default_world());
    bodies[0] = bodies[2] = r.crate;
    bodies[1] = r.wheel;
}

/* A snapshot holds even the forces that wait for the next step. */
static void expect_untouched(void)
{
    snapshot start = save(r.world);
    for (uint32_t c = 0; c < COPIES; c++) {
        snapshot now = save_copy(r.batch, c);
        cr_expect(now.size == start.size && !memcmp(now.bytes, start.bytes, now.size),
                  "copy %u has changed", c);
        free(now.bytes);
    }
    free(start.bytes);
}

static void tear_down(void)
{
    destroy_rig(&r);
}

TestSuite(batch_input, .init = set_up, .fini = tear_down);

#define expect_refused(call, why) cr_expect((call) == (why) && error.status == (why), #call)

static void expect_blamed(scree_status status, const char *path)
{
    cr_expect_eq(status, SCREE_INVALID, "%s was accepted", path);
    cr_expect_eq(error.index, BAD_COPY, "%s", error.message);
    cr_expect(!strncmp(error.message, path, strlen(path)), "\"%s\" should start with %s",
              error.message, path);
    expect_untouched();
}

/* Every value is `good`, but that one has a bad member. Masking its copy out makes the call good.
 */
#define TEST_BAD_VALUE(call, handles, type, array, member, bad, ...)                               \
    Test(batch_input, call##_refuses_one_bad_value_unless_it_is_masked_out)                        \
    {                                                                                              \
        type values[COPIES][ITEMS];                                                                \
        uint8_t mask[COPIES];                                                                      \
        for (uint32_t c = 0; c < COPIES; c++) {                                                    \
            values[c][0] = values[c][1] = values[c][2] = (type){__VA_ARGS__};                      \
            mask[c] = c != BAD_COPY;                                                               \
        }                                                                                          \
        values[BAD_COPY][BAD_ITEM].member = (bad);                                                 \
        const scree_strides strides = STRIDES(type, ITEMS);                                        \
        expect_blamed(scree_batch_##call(r.batch, NULL, handles, ITEMS, *values, strides, &error), \
                      array "[7][2]");                                                             \
        assert_ok(scree_batch_##call(r.batch, mask, handles, ITEMS, *values, strides, NULL));      \
    }

#define THRICE(type, handle) ((const type[]){handle, handle, handle})

TEST_BAD_VALUE(set_poses, bodies, scree_pose, "poses", position.x, 1e9F, {1, 2}, 3)
TEST_BAD_VALUE(set_velocities, bodies, scree_velocity, "velocities", angular, NAN, {1, 2}, 3)
TEST_BAD_VALUE(set_masses, bodies, scree_body_mass, "masses", mass, -1, 2, 1, {0, 0})
TEST_BAD_VALUE(apply_forces, bodies, scree_push, "forces", linear.y, INFINITY, {1, 2}, 3)
TEST_BAD_VALUE(apply_forces_at, bodies, scree_push_at, "forces", point.x, NAN, {1, 2}, {3, 4})
TEST_BAD_VALUE(apply_impulses, bodies, scree_push, "impulses", angular, NAN, {1, 2}, 3)
TEST_BAD_VALUE(apply_impulses_at, bodies, scree_push_at, "impulses", linear.x, NAN, {1, 2}, {3, 4})
TEST_BAD_VALUE(set_materials, THRICE(scree_shape, first_shape(r.world, r.crate)), scree_material,
               "materials", restitution, 2, .density = 2)
TEST_BAD_VALUE(set_motors, THRICE(scree_joint, r.hinge), scree_motor, "motors", force, -1, 1, 2, 0)

Test(batch_input, a_bad_ray_is_named)
{
    scree_ray rays[COPIES][ITEMS] = {[BAD_COPY][BAD_ITEM] = {{NAN, 0}, {1, 0}}};
    scree_query_hit hits[COPIES][ITEMS];
    expect_blamed(scree_batch_cast_rays(r.batch, NULL, *rays, ITEMS, STRIDES(scree_ray, ITEMS),
                                        *hits, STRIDES(scree_query_hit, ITEMS), &error),
                  "rays[7][2]");
}

Test(batch_input, handles_that_the_start_lacks_are_stale)
{
    scree_body late = add_body(r.world, circle(1), .at = {9, 9});
    const scree_shape late_shape = first_shape(r.world, late);
    const scree_body strangers[] = {late, {0}, {UINT64_MAX}, {r.crate.id + (UINT64_C(1) << 33)}};
    scree_pose poses[COPIES][2] = {0};
    for (uint32_t i = 0; i < COUNT(strangers); i++) {
        const scree_body pair[] = {r.crate, strangers[i]};
        expect_refused(scree_batch_set_poses(r.batch, NULL, pair, 2, *poses, SHARED, &error),
                       SCREE_STALE_HANDLE);
        cr_expect(!strncmp(error.message, "bodies[1]", 9), "%s", error.message);
        expect_refused(
            scree_batch_get_poses(r.batch, pair, 2, *poses, STRIDES(scree_pose, 2), &error),
            SCREE_STALE_HANDLE);
    }
    scree_material materials[COPIES];
    scree_motor motors[COPIES] = {0};
    const scree_joint joint = {r.hinge.id + 1};
    expect_refused(
        scree_batch_get_materials(r.batch, &late_shape, 1, materials, EACH(materials), &error),
        SCREE_STALE_HANDLE);
    expect_refused(scree_batch_get_motors(r.batch, &joint, 1, motors, EACH(motors), &error),
                   SCREE_STALE_HANDLE);
    expect_refused(scree_batch_set_motors(r.batch, NULL, &joint, 1, motors, SHARED, &error),
                   SCREE_STALE_HANDLE);
    uint64_t hashes[COPIES];
    assert_ok(scree_body_destroy(r.world, late, NULL));
    assert_ok(scree_batch_get_hashes(r.batch, hashes, NULL));
    cr_expect_eq(hashes[0], scree_world_hash(r.world));
}

Test(batch_input, missing_arguments_are_refused)
{
    scree_batch *batch = NULL;
    scree_pose poses[COPIES] = {0};
    uint64_t size;
    expect_refused(scree_batch_create(NULL, 1, &batch, &error), SCREE_INVALID);
    expect_refused(scree_batch_create(r.world, 1, NULL, &error), SCREE_INVALID);
    expect_refused(scree_batch_step(NULL, DT, &error), SCREE_INVALID);
    expect_refused(scree_batch_reset(NULL, NULL, &error), SCREE_INVALID);
    expect_refused(scree_batch_get_hashes(r.batch, NULL, &error), SCREE_INVALID);
    expect_refused(scree_batch_save(NULL, 0, NULL, 0, &size, &error), SCREE_INVALID);
    expect_refused(scree_batch_restore(r.batch, NULL, NULL, 100, &error), SCREE_INVALID);
    expect_refused(scree_batch_get_poses(NULL, bodies, 1, poses, EACH(poses), &error),
                   SCREE_INVALID);
    expect_refused(scree_batch_get_poses(r.batch, NULL, 1, poses, EACH(poses), &error),
                   SCREE_INVALID);
    expect_refused(scree_batch_get_poses(r.batch, bodies, 1, NULL, EACH(poses), &error),
                   SCREE_INVALID);
    expect_refused(scree_batch_set_poses(r.batch, NULL, bodies, 1, NULL, SHARED, &error),
                   SCREE_INVALID);
    expect_refused(scree_batch_get_contacts(r.batch, NULL, sizeof(scree_contact), 5,
                                            (uint32_t[COPIES + 1]){0}, &error),
                   SCREE_INVALID);
    assert_ok(scree_batch_set_poses(r.batch, NULL, NULL, 0, NULL, SHARED, NULL));
    scree_batch_destroy(NULL);
    expect_untouched();
}

Test(batch_input, numbers_out_of_range_are_refused)
{
    scree_batch *batch = NULL;
    uint64_t size = 0;
    char small[8];
    expect_refused(scree_batch_create(r.world, 0, &batch, &error), SCREE_INVALID);
    expect_refused(scree_batch_create(r.world, 1U << 24, &batch, &error), SCREE_LIMIT);
    expect_refused(scree_batch_create(r.world, UINT32_MAX, &batch, &error), SCREE_LIMIT);
    cr_expect_null(batch);
    expect_refused(scree_batch_step(r.batch, -DT, &error), SCREE_INVALID);
    expect_refused(scree_batch_step(r.batch, NAN, &error), SCREE_INVALID);
    expect_refused(scree_batch_save(r.batch, COPIES, NULL, 0, &size, &error), SCREE_INVALID);
    expect_refused(scree_batch_save(r.batch, 0, small, sizeof small, &size, &error), SCREE_LIMIT);
    cr_expect_gt(size, sizeof small);
    expect_untouched();
}

Test(batch_input, a_short_list_of_contacts_still_counts_them_all)
{
    step_batch(r.batch, 2);
    scree_contact contacts[4] = {0};
    uint32_t starts[COPIES + 1];
    assert_ok(scree_batch_get_contacts(r.batch, contacts, sizeof *contacts, 3, starts, NULL));
    for (uint32_t c = 0; c <= COPIES; c++)
        cr_expect_eq(starts[c], c);
    cr_expect(contacts[2].a.body.id == r.crate.id && contacts[3].a.body.id == 0);
}

/* Then puts the world back as it was. */
static void expect_snapshot_refused(snapshot start, const char *change)
{
    snapshot changed = save(r.world);
    cr_expect_eq(scree_batch_restore(r.batch, NULL, changed.bytes, changed.size, &error),
                 SCREE_INVALID, "a snapshot with %s was not refused", change);
    restore(r.world, start);
    free(changed.bytes);
}

Test(batch_input, a_snapshot_of_another_world_is_refused)
{
    snapshot start = save(r.world);
    add_body(r.world, circle(1), .at = {9, 9});
    expect_snapshot_refused(start, "another body");
    assert_ok(scree_body_destroy(r.world, r.crate, NULL));
    expect_snapshot_refused(start, "a body fewer");
    add_sensor(r.world, r.crate, circle(1));
    expect_snapshot_refused(start, "another shape");

    scree_joint_def joint;
    scree_joint_def_init(&joint, sizeof joint);
    joint.body_b = r.crate;
    assert_ok(scree_joint_create(r.world, &joint, NULL, NULL));
    expect_snapshot_refused(start, "another joint");

    scree_world_def def;
    scree_world_get_def(r.world, &def, sizeof def);
    def.substeps++;
    assert_ok(scree_world_set_def(r.world, &def, NULL));
    expect_snapshot_refused(start, "other settings");

    expect_refused(scree_batch_restore(r.batch, NULL, start.bytes, start.size - 1, &error),
                   SCREE_INVALID);
    free(start.bytes);
    uint64_t hashes[COPIES];
    assert_ok(scree_batch_get_hashes(r.batch, hashes, NULL));
    for (uint32_t c = 0; c < COPIES; c++)
        cr_expect_eq(hashes[c], scree_world_hash(r.world));
}

Test(batch_input, an_empty_world_makes_a_batch)
{
    scree_world *empty = make_world(default_world());
    scree_batch *batch;
    uint64_t hashes[3];
    assert_ok(scree_batch_create(empty, COUNT(hashes), &batch, NULL));
    step_batch(batch, 2);
    assert_ok(scree_batch_reset(batch, NULL, NULL));
    assert_ok(scree_batch_get_hashes(batch, hashes, NULL));
    cr_expect_eq(hashes[2], scree_world_hash(empty));
    scree_batch_destroy(batch);
    scree_world_destroy(empty);
}
