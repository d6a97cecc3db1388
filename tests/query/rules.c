/* What the header promises beyond geometry. */
#include "brute.h"

#include <pthread.h>
#include <string.h>

static scree_query_hit cast(const scree_world *world, scree_ray ray, uint32_t flags,
                            scree_body ignored)
{
    scree_query_hit hit;
    const scree_query_filter filter = {UINT64_MAX, UINT64_MAX, ignored, flags, 0};
    assert_ok(scree_world_cast_ray(world, ray, &filter, &hit, NULL));
    return hit;
}

static const scree_body NONE = {0};

Test(query, filters_pass_over_sensors_types_and_the_asker)
{
    scree_world *world = make_world(default_world());
    const scree_ray ray = {{0, 0}, {10, 0}};
    cr_expect_eq(cast(world, ray, 0, NONE).shape.id, 0);
    scree_body asker = add_body(world, circle(1), .at = {0, 0});
    scree_body ghost = add_body(world, box(2, 2), .at = {3, 0});
    add_body(world, box(2, 2), .at = {6, 0}, .type = SCREE_BODY_STATIC);
    scree_shape shape;
    assert_ok(scree_body_get_shapes(world, ghost, &shape, 1, NULL, NULL));
    assert_ok(
        scree_shapes_set_flags(world, &shape, 0, 1, &(uint32_t){SCREE_SHAPE_SENSOR}, 0, NULL));
    assert_ok(scree_shapes_set_tags(world, &shape, 0, 1, &(uint64_t){7}, 0, NULL));

    cr_expect(cast(world, ray, 0, NONE).initial);
    expect_near(cast(world, ray, 0, asker).fraction, 0.5, 1e-6);
    expect_near(cast(world, ray, SCREE_QUERY_SKIP_INITIAL, NONE).fraction, 0.5, 1e-6);
    expect_near(cast(world, ray, SCREE_QUERY_SKIP_DYNAMIC, NONE).point.x, 5, 1e-6);
    cr_expect_eq(cast(world, ray, SCREE_QUERY_SKIP_STATIC, asker).shape.id, 0);
    cr_expect_eq(cast(world, ray, SCREE_QUERY_SENSORS, asker).shape_tag, 7);

    uint32_t count = 0;
    const scree_aabb plane = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
    assert_ok(scree_world_overlap_box(world, plane, NULL, NULL, 0, &count, NULL));
    cr_expect_eq(count, 2);
    assert_ok(scree_bodies_set_enabled(world, &asker, 0, 1, &(uint8_t){0}, 0, NULL));
    assert_ok(scree_world_overlap_box(world, plane, NULL, NULL, 0, &count, NULL));
    cr_expect_eq(count, 1);
    scree_world_destroy(world);
}

Test(query, no_ray_slips_between_pieces_or_links)
{
    enum { SIDES = 240 };
    scree_vec2 ring[SIDES];
    for (int i = 0; i < SIDES; i++)
        ring[i] = (scree_vec2){5 * cosf((float)(-2 * M_PI * i / SIDES)),
                               5 * sinf((float)(-2 * M_PI * i / SIDES))};
    const scree_geometry_def outlines[] = {polygon(ring, SIDES),
                                           chain(ring, SIDES, SCREE_GEOMETRY_LOOP)};
    for (int is_chain = 0; is_chain < 2; is_chain++) {
        scree_world *world = make_world(default_world());
        add_body(world, outlines[is_chain], .type = SCREE_BODY_STATIC);
        for (int i = 0; i < SIDES; i++) {
            scree_vec2 out = {2 * ring[i].x, 2 * ring[i].y};
            expect_near(cast(world, (scree_ray){out, {-out.x, -out.y}}, 0, NONE).fraction, 0.5,
                        1e-5);
            const scree_ray leaving = {{0, 0}, out};
            cr_expect_eq(cast(world, leaving, 0, NONE).initial, !is_chain);
            cr_expect_eq(cast(world, leaving, SCREE_QUERY_SKIP_INITIAL, NONE).shape.id, 0);
        }
        scree_world_destroy(world);
    }
}

enum { RAYS = 1000, ASKERS = 3 };

typedef struct scan {
    const scree_world *world;
    scree_status status;
    struct beam {
        scree_query_hit hit;
        scree_ray ray;
    } beams[RAYS];
} scan;

static void *run_scan(void *context)
{
    scan *scan = context;
    for (int i = 0; i < RAYS; i++)
        scan->beams[i].ray = (scree_ray){{0, 200}, {(float)i / 10 - 50, -210}};
    scree_query_def def;
    scree_query_def_init(&def, sizeof def);
    def.hits = &scan->beams->hit;
    def.hit_stride = sizeof *scan->beams;
    scan->status = scree_world_cast_rays(scan->world, &def, &scan->beams->ray, sizeof *scan->beams,
                                         RAYS, NULL);
    return NULL;
}

Test(query, overlapping_batches_agree_and_leave_the_steps_alone)
{
    static scan scans[ASKERS + 1];
    scree_world_def def = default_world();
    def.isa = SCREE_ISA_BASELINE;
    scree_world *quiet = make_world(def);
    def = default_world();
    scree_world *asked = make_world(def);
    def.threads = 3;
    scree_status threaded = scree_world_set_def(asked, &def, NULL);
    cr_assert(threaded == SCREE_OK || threaded == SCREE_UNSUPPORTED);
    add_heap(quiet, 400);
    add_heap(asked, 400);
    for (int frame = 0; frame < 10; frame++) {
        step(quiet, 3);
        step(asked, 3);
        pthread_t askers[ASKERS];
        for (int k = 0; k < ASKERS; k++) {
            scans[k].world = asked;
            cr_assert_eq(pthread_create(&askers[k], NULL, run_scan, &scans[k]), 0);
        }
        for (int k = 0; k < ASKERS; k++)
            pthread_join(askers[k], NULL);
    }
    cr_expect_eq(scree_world_hash(asked), scree_world_hash(quiet));
    scans[ASKERS].world = quiet;
    run_scan(&scans[ASKERS]);
    cr_expect_neq(scans[ASKERS].beams[RAYS / 2].hit.shape.id, 0);
    for (const struct beam *beam = scans->beams; beam < scans->beams + RAYS; beam++) {
        scree_query_hit alone = cast(quiet, beam->ray, 0, NONE);
        cr_assert(same_bits(&alone, &beam->hit, sizeof alone), "a batch differs from one ray");
    }
    for (int k = 0; k < ASKERS; k++) {
        assert_ok(scans[k].status);
        cr_expect(same_bits(scans[k].beams, scans[ASKERS].beams, sizeof scans->beams));
    }
    scree_world_destroy(quiet);
    scree_world_destroy(asked);
}

Test(query, a_bad_element_is_named_and_nothing_is_written)
{
    scree_world *world = make_world(default_world());
    const scree_ray rays[] = {{{0, 0}, {1, 0}}, {{0, 0}, {NAN, 0}}};
    uint32_t counts[2] = {9, 9};
    scree_query_def def;
    scree_query_def_init(&def, sizeof def);
    def.counts = counts;
    scree_error error;
    cr_expect_eq(scree_world_cast_rays(world, &def, rays, sizeof *rays, 2, &error), SCREE_INVALID);
    cr_expect(strstr(error.message, "rays[1].translation.x") && counts[0] == 9, "%s",
              error.message);
    cr_expect_eq(scree_world_cast_rays(world, &def, rays, sizeof *rays, 2, NULL), SCREE_INVALID);
    cr_expect_eq(scree_world_overlap_probes(world, &def, &(scree_probe){0}, 0, 1, NULL),
                 SCREE_INVALID);
    cr_expect_eq(scree_world_overlap_boxes(world, &def, &(scree_aabb){{1, 0}, {0, 0}}, 0, 1, NULL),
                 SCREE_INVALID);
    scree_world_destroy(world);
}

/* The context counts down the allocations that are left. */
static void *rationed(void *context, size_t bytes)
{
    return (*(int *)context)-- > 0 ? aligned_alloc(64, (bytes + 63) / 64 * 64) : NULL;
}

static void release(void *context, void *block, size_t bytes)
{
    (void)context;
    (void)bytes;
    free(block);
}

Test(query, a_query_that_lacked_memory_can_be_asked_again)
{
    int left = 1 << 20;
    scree_world_def def = default_world();
    def.allocator = (scree_allocator){rationed, release, &left};
    scree_world *world = make_world(def);
    add_heap(world, 100);
    uint32_t count = 0;
    int ration = 0;
    const scree_aabb all = {{-1e3F, -1e3F}, {1e3F, 1e3F}};
    scree_status status = SCREE_NO_MEMORY;
    for (; status == SCREE_NO_MEMORY; ration++) {
        left = ration;
        status = scree_world_overlap_box(world, all, NULL, NULL, 0, &count, NULL);
    }
    cr_expect(status == SCREE_OK && ration > 1 && count == stats_of(world).shapes);
    scree_world_destroy(world);
}

Test(query, a_restored_world_is_found_and_drawn_as_it_was_saved)
{
    static char snapshot[1 << 18];
    const scree_aabb all = {{-1e3F, -1e3F}, {1e3F, 1e3F}};
    scree_world *world = make_world(default_world());
    add_heap(world, 60);
    step(world, 60);
    uint64_t size = 0;
    assert_ok(scree_world_save(world, snapshot, sizeof snapshot, &size, NULL));
    uint32_t shapes[3];
    uint32_t contacts[3];
    for (int k = 0; k < 3; k++) {
        if (k == 1)
            add_body(world, circle(1), .at = {0, 100});
        if (k == 2)
            assert_ok(scree_world_restore(world, snapshot, size, NULL));
        assert_ok(scree_world_overlap_box(world, all, NULL, NULL, 0, &shapes[k], NULL));
        assert_ok(scree_world_draw_contacts(world, NULL, NULL, 0, 0, &contacts[k], NULL));
    }
    cr_expect(shapes[1] == shapes[0] + 1 && shapes[2] == shapes[0]);
    cr_expect(contacts[0] > 0 && contacts[2] == contacts[0]);
    scree_world_destroy(world);
}
