#include "support.h"

typedef struct totals {
    double x, y;
    double angular; /* about the origin */
    double energy;
} totals;

static totals totals_of(const scree_world *world, const scree_body *bodies, uint32_t count)
{
    totals sum = {0};
    for (uint32_t i = 0; i < count; i++) {
        scree_body_state s = state_of(world, bodies[i]);
        scree_vec2 v = s.velocity.linear;
        float spin = s.velocity.angular;
        sum.x += (double)(s.mass * v.x);
        sum.y += (double)(s.mass * v.y);
        sum.angular += (double)(s.inertia * spin + s.mass * (s.center.x * v.y - s.center.y * v.x));
        sum.energy += (double)(s.inertia * spin * spin + s.mass * (v.x * v.x + v.y * v.y)) / 2;
    }
    return sum;
}

/* Each step's impulses act where the contact was when the step began, so angular momentum is kept
 * only to first order. Linear momentum is kept to rounding. */
static void expect_conserved(totals before, totals after)
{
    expect_within(after.x, before.x, 1e-4);
    expect_within(after.y, before.y, 1e-4);
    expect_within(after.angular, before.angular, 0.01);
    cr_expect_lt(after.energy, 0.99 * before.energy, "the impacts must take energy away");
}

Test(momentum, survives_a_glancing_impact_between_any_two_shapes)
{
    const scree_geometry_def outlines[] = {circle(0.5F), box(1, 0.7F), capsule(0.6F, 0.35F),
                                           regular(7, 0.5F)};
    for (uint32_t a = 0; a < COUNT(outlines); a++) {
        for (uint32_t b = 0; b < COUNT(outlines); b++) {
            scree_world *world = make_world(weightless_world());
            scree_body pair[] = {
                add_body(world, outlines[a], .at = {-2, 2}, .velocity = {3, 0.2F}, .spin = -1),
                add_body(world, outlines[b], .at = {0, 1.8F}, .angle = 0.4F, .density = 3,
                         .restitution = 0.4F),
            };
            totals before = totals_of(world, pair, 2);
            step(world, 60);
            expect_conserved(before, totals_of(world, pair, 2));
            scree_world_destroy(world);
        }
    }
}

Test(momentum, survives_the_collapse_of_a_swirling_cloud_that_spans_tiles)
{
    enum { SIDE = 40 };
    static scree_body cloud[SIDE * SIDE];
    scree_world *world = make_world(weightless_world());
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            float x = (float)column - 19.5F;
            float y = (float)row - 19.5F;
            cloud[row * SIDE + column] =
                add_body(world, (row + column) % 3 ? box(0.7F, 0.6F) : circle(0.45F), .at = {x, y},
                         .velocity = {0.5F - 0.3F * x - 0.1F * y, 0.3F - 0.3F * y + 0.1F * x},
                         .angle = x * y, .density = (float)(1 + column % 3));
        }
    }
    totals before = totals_of(world, cloud, COUNT(cloud));
    step(world, 70);
    cr_expect_gt(stats_of(world).seams, 0);
    expect_conserved(before, totals_of(world, cloud, COUNT(cloud)));
    scree_world_destroy(world);
}
