/* The handles of an old snapshot mean what they did, and new ones are never mistaken for them. */
#include "fixture.h"

#include <stdbool.h>

/* More than any table has free slots. */
enum { NEW_OBJECTS = 40, ROUNDS = 5 };

static void check_stale_handles(fixture *f)
{
    for (size_t i = 0; i < noted(f, "stale_bodies"); i++)
        cr_expect_not(scree_body_exists(f->world, noted_body(f, "stale_bodies", i)));
    for (size_t i = 0; i < noted(f, "stale_shapes"); i++)
        cr_expect_not(scree_shape_exists(f->world, (scree_shape){noted_id(f, "stale_shapes", i)}));
    for (size_t i = 0; i < noted(f, "stale_joints"); i++)
        cr_expect_not(scree_joint_exists(f->world, (scree_joint){noted_id(f, "stale_joints", i)}));
    for (size_t i = 0; i < noted(f, "stale_geometries"); i++) {
        scree_geometry geometry = {noted_id(f, "stale_geometries", i)};
        uint32_t count;
        cr_expect_eq(scree_geometry_get_pieces(f->world, geometry, NULL, 0, &count, NULL),
                     SCREE_STALE_HANDLE);
    }
}

Test(handles, those_of_destroyed_objects_stay_stale)
{
    with_every_fixture(check_stale_handles);
}

/* Whether the id was live at the save, by a field of a table, or stale, by a list of the notes. */
static bool was_given_out(const fixture *f, uint64_t id, const char *table, const char *field,
                          const char *stale)
{
    const json_t *records = json_object_get(f->readings, table);
    bool found = false;
    for (size_t i = 0; i < json_array_size(records); i++)
        found |= id == bits_of_json(json_object_get(json_array_get(records, i), field));
    for (size_t i = 0; i < noted(f, stale); i++)
        found |= id == noted_id(f, stale, i);
    return found;
}

static scree_body add_new_objects(const fixture *f, scree_geometry *geometry)
{
    scree_geometry_def outline = regular(5, 0.5F);
    assert_ok(scree_geometry_create(f->world, &outline, geometry, NULL));
    cr_assert_not(was_given_out(f, geometry->id, "pieces", "geometry", "stale_geometries"));

    scree_body_def body_def;
    scree_body_def_init(&body_def, sizeof body_def);
    scree_body body;
    assert_ok(scree_body_create(f->world, &body_def, &body, NULL));
    cr_assert_not(was_given_out(f, body.id, "bodies", "id", "stale_bodies"));

    scree_shape_def shape_def;
    scree_shape_def_init(&shape_def, sizeof shape_def);
    shape_def.geometry = *geometry;
    scree_shape shape;
    assert_ok(scree_shape_create(f->world, body, &shape_def, &shape, NULL));
    cr_assert_not(was_given_out(f, shape.id, "shapes", "id", "stale_shapes"));

    scree_joint_def joint_def;
    scree_joint_def_init(&joint_def, sizeof joint_def);
    joint_def.body_b = body;
    scree_joint joint;
    assert_ok(scree_joint_create(f->world, &joint_def, &joint, NULL));
    cr_assert_not(was_given_out(f, joint.id, "joints", "id", "stale_joints"));
    return body;
}

/* Each round takes every slot through another generation. */
static void check_new_handles(fixture *f)
{
    for (int round = 0; round < ROUNDS; round++) {
        scree_body bodies[NEW_OBJECTS];
        scree_geometry geometries[NEW_OBJECTS];
        for (int i = 0; i < NEW_OBJECTS; i++)
            bodies[i] = add_new_objects(f, &geometries[i]);
        check_stale_handles(f);
        assert_ok(scree_bodies_destroy(f->world, bodies, sizeof *bodies, NEW_OBJECTS, NULL));
        assert_ok(
            scree_geometries_release(f->world, geometries, sizeof *geometries, NEW_OBJECTS, NULL));
    }
    advance(f, 1);
}

Test(handles, new_objects_get_none_that_was_given_out_before)
{
    with_every_fixture(check_new_handles);
}

/* A geometry that is freed too soon has its slots taken by the new ones, and changes its outline.
 */
static void check_geometry_lifetimes(fixture *f)
{
    json_t *before = readings_of(f->world, NULL);
    for (size_t i = 0; i < noted(f, "geometries"); i++) {
        scree_geometry geometry = {noted_id(f, "geometries", i)};
        assert_ok(scree_geometry_release(f->world, geometry, NULL));
    }
    scree_geometry_def outline = regular(5, 9);
    scree_geometry unused;
    for (int i = 0; i < NEW_OBJECTS; i++)
        assert_ok(scree_geometry_create(f->world, &outline, &unused, NULL));
    json_t *after = readings_of(f->world, NULL);
    cr_expect(json_equal(before, after), "%s", f->path);
    json_decref(before);
    json_decref(after);
}

Test(handles, shapes_keep_geometry_that_is_released)
{
    with_every_fixture(check_geometry_lifetimes);
}
