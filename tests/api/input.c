/* Bad input is refused by name, and changes nothing. */
#include "support.h"

#include <string.h>

static scree_world *world;
static scree_error error;

static void open_world(void)
{
    world = make_world(default_world());
}

static void close_world(void)
{
    scree_world_destroy(world);
}

TestSuite(input, .init = open_world, .fini = close_world);

static void expect_refused(scree_status status, const char *path)
{
    cr_expect_eq(status, SCREE_INVALID, "a bad %s gave status %d", path, status);
    cr_expect_eq(error.status, status);
    const char *found = strstr(error.message, path);
    cr_expect(found && found < error.message + strcspn(error.message, " "),
              "\"%s\" does not start by naming %s", error.message, path);
    error = (scree_error){0};
}

#define expect_setting_refused(field, ...)                                \
    do {                                                                  \
        scree_world_def def = default_world();                            \
        def.field = __VA_ARGS__;                                          \
        scree_world *other = NULL;                                        \
        expect_refused(scree_world_create(&def, &other, &error), #field); \
        cr_expect_null(other);                                            \
        expect_refused(scree_world_set_def(world, &def, &error), #field); \
    } while (0)

Test(input, a_bad_world_setting_is_named)
{
    expect_setting_refused(size, 0);
    expect_setting_refused(units_per_meter, 0);
    expect_setting_refused(gravity, (scree_vec2){0, NAN});
    expect_setting_refused(substeps, 0);
    expect_setting_refused(substeps, 257);
    expect_setting_refused(contact_hertz, -1);
    expect_setting_refused(contact_damping_ratio, NAN);
    expect_setting_refused(contact_slop, -0.1F);
    expect_setting_refused(max_push_speed, -1);
    expect_setting_refused(bounce_threshold, -1);
    expect_setting_refused(max_speed, NAN);
    expect_setting_refused(threads, 0);
    expect_setting_refused(threads, 257);
    expect_setting_refused(isa, 99);
    expect_setting_refused(broadphase, -1);
}

static void expect_outline_refused(scree_geometry_def bad, const char *path)
{
    const scree_geometry_def defs[] = {circle(1), bad};
    scree_geometry made[2] = {{0}};
    scree_status status = scree_geometries_create(world, defs, 2, made, sizeof *made, &error);
    cr_expect_eq(error.index, 1);
    cr_expect_eq(made[0].id, 0);
    expect_refused(status, path);
}

Test(input, a_bad_outline_is_named)
{
    static const scree_vec2 line[] = {{0, 0}, {1, 1}, {2, 2}};
    static const scree_vec2 bow_tie[] = {{0, 0}, {2, 2}, {2, 0}, {0, 3}};
    static const scree_vec2 star[] = {{0, 3}, {2, -3}, {-3, 1}, {3, 1}, {-2, -3}};
    static const scree_vec2 broken[] = {{0, 0}, {1, 0}, {NAN, 1}};
    expect_outline_refused(circle(-1), "defs[1].radius");
    expect_outline_refused(circle(0), "defs[1].radius");
    expect_outline_refused(box(INFINITY, 1), "defs[1].width");
    expect_outline_refused(box(1, 1e8F), "defs[1].height");
    expect_outline_refused(capsule(-1, 1), "defs[1].length");
    expect_outline_refused(regular(2, 1), "defs[1].sides");
    expect_outline_refused(regular(1025, 1), "defs[1].sides");
    expect_outline_refused(rounded(box(1, 1), -1), "defs[1].round");
    expect_outline_refused(shifted(box(1, 1), NAN, 0), "defs[1].offset");
    expect_outline_refused(polygon(line, 2), "defs[1].point_count");
    expect_outline_refused(polygon(NULL, 3), "defs[1].points");
    expect_outline_refused(polygon(line, 3), "defs[1].points");
    expect_outline_refused(polygon(bow_tie, 4), "defs[1].points");
    expect_outline_refused(polygon(star, 5), "defs[1].points");
    expect_outline_refused(polygon(broken, 3), "defs[1].points[2]");
}

/* Three good bodies, of which a test spoils the last. */
typedef struct batch {
    scree_body_def defs[3];
    scree_shape_def shapes[3];
} batch;

static void fill_batch(batch *b)
{
    for (int i = 0; i < 3; i++) {
        scree_shape_def_init(&b->shapes[i], sizeof *b->shapes);
        assert_ok(scree_geometry_create_circle(world, 1, &b->shapes[i].geometry, NULL));
        scree_body_def_init(&b->defs[i], sizeof *b->defs);
        b->defs[i].shapes = &b->shapes[i];
        b->defs[i].shape_count = 1;
    }
}

static void expect_batch_refused(const batch *b, const char *path)
{
    scree_body made[3] = {{0}};
    scree_status status = scree_bodies_create(world, b->defs, 3, made, sizeof *made, &error);
    cr_expect_eq(error.index, 2);
    cr_expect_eq(made[0].id, 0);
    cr_expect_eq(stats_of(world).bodies + stats_of(world).shapes, 0);
    expect_refused(status, path);
}

#define expect_spoiled(array, prefix, field, ...) \
    do {                                          \
        batch b;                                  \
        fill_batch(&b);                           \
        b.array[2].field = __VA_ARGS__;           \
        expect_batch_refused(&b, prefix #field);  \
    } while (0)
#define expect_body_refused(...) expect_spoiled(defs, "defs[2].", __VA_ARGS__)
#define expect_shape_refused(...) expect_spoiled(shapes, "defs[2].shapes[0].", __VA_ARGS__)

Test(input, one_bad_body_refuses_the_whole_batch)
{
    expect_body_refused(type, 7);
    expect_body_refused(position, (scree_vec2){NAN, 0});
    expect_body_refused(position, (scree_vec2){0, 5e18F});
    expect_body_refused(angle, INFINITY);
    expect_body_refused(velocity, (scree_vec2){0, -INFINITY});
    expect_body_refused(angular_velocity, NAN);
    expect_body_refused(linear_damping, -1);
    expect_body_refused(angular_damping, -1);
    expect_body_refused(gravity_scale, NAN);
    expect_body_refused(flags, 1U << 31);
    expect_body_refused(shapes, NULL);
}

Test(input, one_bad_shape_refuses_the_whole_batch)
{
    expect_shape_refused(density, -1);
    expect_shape_refused(friction, NAN);
    expect_shape_refused(static_friction, -1);
    expect_shape_refused(restitution, 1.5F);
    expect_shape_refused(flags, 1U << 31);
}

Test(input, one_bad_value_leaves_every_body_as_it_was)
{
    scree_body bodies[] = {add_body(world, circle(1), .gravity_scale = 0),
                           add_body(world, circle(1), .gravity_scale = 0, .at = {5, 0})};
    uint64_t before = scree_world_hash(world);
    const scree_pose poses[] = {{{1, 1}, 0}, {{1, 1}, NAN}};
    const scree_velocity velocities[] = {{{1, 1}, 0}, {{INFINITY, 1}, 0}};
    const scree_push pushes[] = {{{1, 1}, 0}, {{1, 1}, NAN}};
    const scree_push_at pushes_at[] = {{{1, 1}, {0, 0}}, {{1, 1}, {NAN, 0}}};
    const uint32_t stride = sizeof *bodies;
    expect_refused(scree_bodies_set_poses(world, bodies, stride, 2, poses, sizeof *poses, &error),
                   "poses[1]");
    expect_refused(scree_bodies_set_velocities(world, bodies, stride, 2, velocities,
                                               sizeof *velocities, &error),
                   "velocities[1]");
    expect_refused(
        scree_bodies_apply_forces(world, bodies, stride, 2, pushes, sizeof *pushes, &error),
        "forces[1]");
    expect_refused(
        scree_bodies_apply_impulses(world, bodies, stride, 2, pushes, sizeof *pushes, &error),
        "impulses[1]");
    expect_refused(scree_bodies_apply_forces_at(world, bodies, stride, 2, pushes_at,
                                                sizeof *pushes_at, &error),
                   "forces[1]");
    expect_refused(scree_bodies_apply_impulses_at(world, bodies, stride, 2, pushes_at,
                                                  sizeof *pushes_at, &error),
                   "impulses[1]");
    step(world, 1);
    cr_expect_eq(scree_world_hash(world), before);
}

Test(input, a_bad_time_step_changes_nothing)
{
    static const float bad[] = {-DT, NAN, INFINITY, 1e4F};
    add_heap(world, 20);
    uint64_t before = scree_world_hash(world);
    for (uint32_t i = 0; i < COUNT(bad); i++)
        expect_refused(scree_world_step(world, bad[i], &error), "dt");
    cr_expect_eq(scree_world_hash(world), before);
    cr_expect_eq(stats_of(world).steps, 0);
}

Test(input, a_missing_argument_is_named)
{
    scree_body body = add_body(world, circle(1));
    scree_pose pose;
    expect_refused(scree_world_create(NULL, NULL, &error), "world");
    expect_refused(scree_world_step(NULL, DT, &error), "world");
    expect_refused(scree_bodies_create(world, NULL, 1, NULL, 0, &error), "defs");
    expect_refused(scree_bodies_get_poses(world, NULL, 0, 1, &pose, sizeof pose, &error), "bodies");
    expect_refused(scree_bodies_get_poses(world, &body, 0, 1, NULL, sizeof pose, &error), "poses");
}

Test(input, the_error_record_is_optional_and_only_a_failure_writes_it)
{
    cr_expect_eq(scree_world_step(world, -1, NULL), SCREE_INVALID);
    error.index = 77;
    assert_ok(scree_world_step(world, DT, &error));
    cr_expect_eq(error.index, 77);
}
