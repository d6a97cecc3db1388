/* Outlines as the geometry of bodies. */
#include "tiling.h"

#include <stdlib.h>

static const scree_vec2 FRAME[] = {{0, 0}, {10, 0}, {10, 10}, {0, 10}};
static const scree_vec2 WINDOW[] = {{2, 2}, {6, 2}, {6, 6}, {2, 6}};
static const scree_ring HOLE = {WINDOW, 4};

static scree_geometry_def holed_square(void)
{
    scree_geometry_def def = polygon(FRAME, 4);
    def.holes = &HOLE;
    def.hole_count = 1;
    return def;
}

static scree_body_state state_as_body(scree_geometry_def def)
{
    scree_world *world = make_world(weightless_world());
    scree_body_state state = state_of(world, add_body(world, def, .angle = 0));
    scree_world_destroy(world);
    return state;
}

Test(bodies, a_ball_in_a_hole_touches_nothing)
{
    scree_world *world = make_world(weightless_world());
    scree_body frame = add_body(world, holed_square(), .angle = 0);
    scree_body ball = add_body(world, circle(1), .at = {4, 4});
    step(world, 10);
    expect_within(state_of(world, frame).mass, 84, 1e-6);
    expect_within(state_of(world, frame).center.x, 5.190476, 1e-6);
    expect_near(state_of(world, ball).center.x, 4, 0);
    expect_near(state_of(world, ball).center.y, 4, 0);
    scree_world_destroy(world);
}

Test(bodies, a_ball_comes_to_rest_on_the_floor_of_a_hole)
{
    scree_world *world = make_world(default_world());
    add_body(world, holed_square(), .type = SCREE_BODY_STATIC);
    scree_body ball = add_body(world, circle(1), .at = {4, 4});
    step(world, 120);
    expect_near(state_of(world, ball).center.y, 3, 0.005);
    scree_world_destroy(world);
}

Test(bodies, a_hull_weighs_what_its_corners_enclose)
{
    scree_ring cloud = RING({1, 1}, {4, 0}, {0, 3}, {1, 0}, {0, 0});
    scree_geometry_def def = polygon(cloud.points, (uint32_t)cloud.count);
    def.type = SCREE_GEOMETRY_HULL;
    expect_within(state_as_body(def).mass, 6, 1e-6);
    expect_within(state_as_body(def).center.y, 1, 1e-6);
}

Test(bodies, rounding_grows_the_outside_and_shrinks_or_fills_a_hole)
{
    double r = 0.25;
    expect_within(state_as_body(rounded(holed_square(), (float)r)).mass,
                  100 + 40 * r + M_PI * r * r - pow(4 - 2 * r, 2), 1e-3);
    expect_within(state_as_body(rounded(holed_square(), 3)).mass, 100 + 120 + M_PI * 9, 1e-6);
}

Test(bodies, pieces_stay_strictly_convex_however_they_are_turned)
{
    enum { POINTS = 60 };
    scree_vec2 points[POINTS] = {{130, 110}, {100, 103}, {70, 110}};
    for (int i = 3; i < POINTS; i++) /* a slope whose points are in line only to within rounding */
        points[i] = (scree_vec2){70 + 1.01F * (float)i, 90 + 0.101F * (float)i};
    scree_geometry_def def = polygon(points, POINTS);
    double mass = (double)state_as_body(def).mass;
    scree_world *world = make_world(weightless_world());
    for (int turn = 0; turn < 100; turn++) {
        def.angle = 0.1F * (float)turn;
        scree_geometry geometry;
        scree_convex pieces[2 * POINTS];
        uint32_t count = 0;
        assert_ok(scree_geometry_create(world, &def, &geometry, NULL));
        assert_ok(scree_geometry_get_pieces(world, geometry, pieces, COUNT(pieces), &count, NULL));
        double area = 0;
        for (uint32_t i = 0; i < count; i++)
            area += convex_area(&pieces[i]);
        expect_within(area, mass, 1e-5);
    }
    scree_world_destroy(world);
}

typedef struct ration {
    int left, held;
} ration;

static void *take(void *context, size_t bytes)
{
    ration *r = context;
    if (r->left-- == 0)
        return NULL;
    r->held++;
    return aligned_alloc(64, (bytes + 63) / 64 * 64);
}

static void give_back(void *context, void *block, size_t bytes)
{
    (void)bytes;
    ((ration *)context)->held--;
    free(block);
}

Test(bodies, any_refused_allocation_is_a_clean_error)
{
    scree_outline_def def = outline_of((scree_ring){FRAME, 4}, &HOLE, 1);
    scree_status status = SCREE_NO_MEMORY;
    for (int allowed = 0; status == SCREE_NO_MEMORY; allowed++) {
        ration r = {.left = allowed};
        def.allocator = (scree_allocator){.allocate = take, .release = give_back, .context = &r};
        status = scree_outline_decompose(&def, NULL, 0, NULL, 0, NULL);
        cr_assert_eq(status, r.left < 0 ? SCREE_NO_MEMORY : SCREE_OK);
        cr_assert_eq(r.held, 0);
    }
}
