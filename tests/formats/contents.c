/* An old snapshot gives back what the release that wrote it could read. */
#include "fixture.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_HITS = 64 };

/* Fields marked "~" may be stored to a thousandth, and round either way. */
static const double DERIVED_TOLERANCE = 0.0015;

static bool agrees(const json_t *stored, const json_t *read, bool derived)
{
    if (json_is_real(stored) && json_is_real(read)) {
        double a = json_real_value(stored), b = json_real_value(read);
        return derived ? fabs(a - b) <= DERIVED_TOLERANCE : (float)a == (float)b;
    }
    if (!json_is_array(stored) || !json_is_array(read))
        return json_equal(stored, read);
    bool same = json_array_size(stored) == json_array_size(read);
    for (size_t i = 0; same && i < json_array_size(stored); i++)
        same = agrees(json_array_get(stored, i), json_array_get(read, i), derived);
    return same;
}

static void assert_same_record(const fixture *f, const char *table, size_t index, json_t *stored,
                               const json_t *read)
{
    const char *key;
    json_t *value;
    json_object_foreach(stored, key, value)
    {
        const json_t *now = json_object_get(read, key);
        if (!agrees(value, now, key[0] == '~'))
            cr_assert_fail("%s: %s[%zu].%s is %s, and was %s", f->path, table, index, key,
                           json_dumps(now, JSON_ENCODE_ANY), json_dumps(value, JSON_ENCODE_ANY));
    }
}

/* Tables and fields that are newer than the fixture are passed over. */
static void check_readings(fixture *f)
{
    json_t *readings = readings_of(f->world, json_object_get(f->notes, "geometries"));
    const char *name;
    json_t *stored;
    cr_assert_gt(json_object_size(f->readings), 0);
    json_object_foreach((json_t *)f->readings, name, stored)
    {
        const json_t *read = json_object_get(readings, name);
        cr_assert_eq(json_array_size(read), json_array_size(stored), "%s: %s", f->path, name);
        for (size_t i = 0; i < json_array_size(stored); i++)
            assert_same_record(f, name, i, json_array_get(stored, i), json_array_get(read, i));
    }
    json_decref(readings);
}

Test(contents, everything_reads_as_it_did)
{
    with_every_fixture(check_readings);
}

static void check_over_other_world(fixture *f)
{
    scree_world_destroy(f->world);
    f->world = make_world(sleepy_world());
    add_heap(f->world, 100);
    /* The later restores find memory that the earlier ones have used. */
    for (int i = 0; i < 3; i++) {
        step(f->world, 5);
        assert_ok(scree_world_restore(f->world, f->bytes, f->size, NULL));
        check_readings(f);
    }
}

Test(contents, nothing_is_left_of_the_world_that_was_replaced)
{
    with_every_fixture(check_over_other_world);
}

static void save_and_restore(const scree_world *from, scree_world *to)
{
    uint64_t size;
    assert_ok(scree_world_save(from, NULL, 0, &size, NULL));
    void *bytes = malloc(size);
    assert_ok(scree_world_save(from, bytes, size, &size, NULL));
    assert_ok(scree_world_restore(to, bytes, size, NULL));
    free(bytes);
}

static void check_saved_again(fixture *f)
{
    fixture copy = *f;
    copy.world = make_world(default_world());
    save_and_restore(f->world, copy.world);
    check_readings(&copy);
    for (int i = 0; i < 60; i++) {
        advance(f, 1);
        advance(&copy, 1);
        cr_assert_eq(scree_world_hash(f->world), scree_world_hash(copy.world), "%s: step %d",
                     f->path, i);
        cr_assert_eq(scree_world_get_contact_events(f->world, NULL, 0, 0),
                     scree_world_get_contact_events(copy.world, NULL, 0, 0));
        cr_assert_eq(scree_world_get_hit_events(f->world, NULL, 0, 0),
                     scree_world_get_hit_events(copy.world, NULL, 0, 0));
        cr_assert_eq(scree_world_get_sensor_events(f->world, NULL, 0, 0),
                     scree_world_get_sensor_events(copy.world, NULL, 0, 0));
    }
    scree_world_destroy(copy.world);
}

Test(contents, saved_again_it_goes_on_with_the_same_bits)
{
    with_every_fixture(check_saved_again);
}

static void check_queries(fixture *f)
{
    const scree_query_filter filter = {UINT64_MAX, UINT64_MAX, .flags = SCREE_QUERY_SENSORS};
    const json_t *shapes = json_object_get(f->readings, "shapes");
    for (size_t i = 0; i < json_array_size(shapes); i++) {
        const json_t *record = json_array_get(shapes, i);
        scree_body body = {bits_of_json(json_object_get(record, "body"))};
        scree_aabb bounds;
        assert_ok(scree_bodies_get_bounds(f->world, &body, 0, 1, &bounds, sizeof bounds, NULL));
        scree_query_hit hits[MAX_HITS];
        uint32_t count, found = 0;
        assert_ok(scree_world_overlap_box(f->world, bounds, &filter, hits, MAX_HITS, &count, NULL));
        cr_assert_leq(count, MAX_HITS);
        for (uint32_t h = 0; h < count; h++)
            found += hits[h].shape.id == bits_of_json(json_object_get(record, "id"));
        bool in_play = !(state_of(f->world, body).flags & SCREE_BODY_DISABLED);
        cr_assert_eq(found, in_play, "%s: shapes[%zu]", f->path, i);
    }
}

Test(contents, queries_find_every_shape_that_is_in_play)
{
    with_every_fixture(check_queries);
}

/* A short ray straight at the middle of an edge. */
static void expect_edge_normal(const fixture *f, const scree_drawn_piece *piece, uint32_t edge)
{
    scree_vec2 a = piece->convex.vertices[edge];
    scree_vec2 b = piece->convex.vertices[(edge + 1) % piece->convex.count];
    float length = hypotf(b.x - a.x, b.y - a.y), out = piece->convex.radius + 0.05F;
    scree_vec2 normal = {(b.y - a.y) / length, (a.x - b.x) / length};
    scree_ray ray = {{(a.x + b.x) / 2 + out * normal.x, (a.y + b.y) / 2 + out * normal.y},
                     {-0.1F * normal.x, -0.1F * normal.y}};
    scree_query_hit hits[MAX_HITS];
    uint32_t count, h = 0;
    assert_ok(scree_world_cast_ray_all(f->world, ray, NULL, hits, MAX_HITS, &count, NULL));
    cr_assert_leq(count, MAX_HITS);
    while (h < count && hits[h].shape.id != piece->shape.id)
        h++;
    cr_assert_lt(h, count);
    expect_near(hits[h].fraction, 0.5, 0.001);
    expect_near(hits[h].normal.x, normal.x, 0.001);
    expect_near(hits[h].normal.y, normal.y, 0.001);
}

static void check_normals(fixture *f)
{
    enum { MAX_PIECES = 256 };
    static scree_drawn_piece pieces[MAX_PIECES];
    uint32_t count, edges = 0;
    assert_ok(
        scree_world_draw_pieces(f->world, NULL, pieces, sizeof *pieces, MAX_PIECES, &count, NULL));
    cr_assert_leq(count, MAX_PIECES);
    for (const scree_drawn_piece *piece = pieces; piece < pieces + count; piece++) {
        if (piece->flags != SCREE_PIECE_AWAKE || piece->convex.count < 2)
            continue;
        for (uint32_t edge = 0; edge < piece->convex.count; edge++, edges++)
            expect_edge_normal(f, piece, edge);
    }
    cr_expect_gt(edges, 0);
}

Test(contents, rays_meet_convex_shapes_square_on_their_edges)
{
    with_fixture("catalog", check_normals);
}

static void double_density(scree_world *world, scree_body body)
{
    scree_shape shape;
    scree_shape_state state;
    assert_ok(scree_body_get_shapes(world, body, &shape, 1, NULL, NULL));
    assert_ok(scree_shapes_get_states(world, &shape, 0, 1, &state, sizeof state, NULL));
    state.material.density *= 2;
    assert_ok(scree_shapes_set_materials(world, &shape, 0, 1, &state.material, 0, NULL));
}

static void check_weighing(fixture *f)
{
    cr_assert_gt(noted(f, "weighed"), 0);
    for (size_t i = 0; i < noted(f, "weighed"); i++) {
        scree_body body = noted_body(f, "weighed", i);
        scree_body_state before = state_of(f->world, body);
        double_density(f->world, body);
        scree_body_state after = state_of(f->world, body);
        expect_within(after.mass, 2 * before.mass, 1e-5);
        expect_within(after.inertia, 2 * before.inertia, 1e-5);
        expect_near(after.center.x, before.center.x, 1e-5);
        expect_near(after.center.y, before.center.y, 1e-5);
    }
    scree_body loaded = noted_body(f, "mass_set", 0);
    float mass = state_of(f->world, loaded).mass;
    double_density(f->world, loaded);
    cr_expect_eq(state_of(f->world, loaded).mass, mass);
}

Test(contents, mass_follows_the_shapes_unless_it_was_set)
{
    with_fixture("catalog", check_weighing);
}

/* Restoring the world into itself first leaves the same in the copy that a restore reads into. */
static void check_rules_are_reset(fixture *f)
{
    scree_world_def def = default_world();
    def.y_down = 1;
    def.friction_rule = def.restitution_rule = SCREE_COMBINE_MIN;
    scree_world *world = make_world(def);
    scree_body a = add_body(world, circle(1));
    scree_shape shape = first_shape(world, a);
    assert_ok(scree_shapes_set_groups(world, &shape, 0, 1, &(int32_t){-1}, 0, NULL));
    assert_ok(scree_pair_set_mode(world, a, add_body(world, circle(1)), SCREE_PAIR_IGNORE, NULL));
    uint64_t size = 0;
    assert_ok(scree_world_save(f->world, NULL, 0, &size, NULL));
    char *bytes = malloc(2 * size + 65536);
    uint64_t own_size = 0;
    assert_ok(scree_world_save(world, bytes, 65536, &own_size, NULL));
    assert_ok(scree_world_restore(world, bytes, own_size, NULL));

    assert_ok(scree_world_restore(world, f->bytes, f->size, NULL));
    assert_ok(scree_world_save(f->world, bytes, size, &size, NULL));
    assert_ok(scree_world_save(world, bytes + size, size, &own_size, NULL));
    cr_expect(own_size == size && !memcmp(bytes, bytes + size, size));
    free(bytes);
    scree_world_destroy(world);
}

Test(contents, owe_nothing_to_the_rules_of_the_world_that_they_replace)
{
    with_every_fixture(check_rules_are_reset);
}
