/* Lists of all hits, where there are many shapes or each has many pieces. */
#include "brute.h"

enum { BALLS = 2600, SAWS = 20, TEETH = 200 };

static scree_query_hit hits[BALLS];

static void expect_in_order(uint32_t count)
{
    uint32_t wrong = 0;
    for (const scree_query_hit *h = hits + 1; h < hits + count; h++)
        wrong += h[-1].fraction == h->fraction ? h[-1].shape.id >= h->shape.id
                                               : h[-1].fraction > h->fraction;
    cr_expect_eq(wrong, 0);
}

/* Ball i is at x = 7 i mod 1300, so there are two at each place. */
Test(query, long_lists_are_in_order_and_a_short_array_gets_their_start)
{
    static scree_query_hit start[BALLS];
    scree_world *world = make_world(weightless_world());
    for (uint32_t i = 0; i < BALLS; i++) {
        scree_vec2 at = {(float)(7 * i % (BALLS / 2)), 0};
        if (i % 100 == 0)
            assert_ok(scree_body_destroy(world, add_body(world, circle(1), .at = at), NULL));
        add_body(world, circle(0.25F), .at = at, .type = (scree_body_type)(i % 3));
    }
    const scree_ray ray = {{-1, 0}, {2048, 0}};
    const scree_aabb box = {{-1, -1}, {BALLS, 1}};
    for (int by_ray = 0; by_ray < 2; by_ray++)
        for (uint32_t capacity = BALLS; capacity > 0; capacity = capacity * 4 / 5) {
            scree_query_hit *out = capacity == BALLS ? hits : start;
            uint32_t count = 0;
            assert_ok(by_ray
                          ? scree_world_cast_ray_all(world, ray, NULL, out, capacity, &count, NULL)
                          : scree_world_overlap_box(world, box, NULL, out, capacity, &count, NULL));
            cr_assert(count == BALLS && same_bits(out, hits, capacity * sizeof *hits));
            expect_in_order(capacity);
        }
    for (uint32_t place = 0; place < BALLS / 2; place += 50)
        expect_near(hits[2 * place].fraction, (place + 0.75) / 2048, 1e-6);
    scree_world_destroy(world);
}

/* Saw k has a tooth from each (2 j + k / 32, -1) up to (2 j + 1 + k / 32, 1), and is open above. */
static scree_world *make_saws(void)
{
    scree_world *world = make_world(weightless_world());
    scree_vec2 saw[2 * TEETH + 1];
    for (uint32_t i = 0; i < COUNT(saw); i++)
        saw[i] = (scree_vec2){(float)i, i % 2 ? 1 : -1};
    for (int k = 0; k < SAWS; k++)
        add_body(world, chain(saw, COUNT(saw), 0), .type = SCREE_BODY_STATIC,
                 .at = {(float)k / 32, 0});
    return world;
}

Test(query, a_long_shape_is_listed_once_by_its_first_hit)
{
    scree_world *world = make_saws();
    for (int reach = 2; reach < 2 * TEETH; reach *= 4) {
        float length = (float)reach;
        uint32_t count = 0;
        scree_ray ray = {{100.25F, 0}, {length, 0}};
        assert_ok(scree_world_cast_ray_all(world, ray, NULL, hits, BALLS, &count, NULL));
        cr_assert_eq(count, SAWS);
        for (int k = 0; k < SAWS; k++)
            expect_near(hits[k].point.x, 100.5 + k / 32.0, 1e-3);
        for (int level = 0; level < 3; level++) {
            float top = (float)level - 0.9F;
            scree_aabb box = {{100, top - 0.5F}, {100 + length, top}};
            assert_ok(scree_world_overlap_box(world, box, NULL, hits, BALLS, &count, NULL));
            cr_assert_eq(count, SAWS);
            expect_in_order(count);
        }
    }
    scree_world_destroy(world);
}
