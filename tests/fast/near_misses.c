/* A near miss deflects nothing and makes no event. */
#include "fixture.h"

enum { PLACES = 50 };

/* Two of `outline`, which reaches `half` above and below its centre, pass with `gap` between them.
 * The first has `speed`, and the second the opposite unless it stands still. */
typedef struct pass {
    scree_geometry_def outline;
    float half, gap, speed, spin;
    scree_body_type second_type;
    bool second_stands;
    uint32_t flags;
} pass;

static bool is_disturbed(const scree_world *world, scree_body body, scree_body_state start,
                         int steps)
{
    scree_body_state end = state_of(world, body);
    scree_vec2 v = start.velocity.linear;
    float lag = end.center.x - start.center.x - v.x * DT * (float)steps;
    return hypotf(end.velocity.linear.x - v.x, end.velocity.linear.y - v.y) >
               1e-4F * (1 + fabsf(v.x)) ||
           fabsf(lag) > 1e-3F * (1 + fabsf(v.x)) * DT * (float)steps;
}

static uint32_t events_over(scree_world *world, int steps)
{
    uint32_t events = 0;
    for (int i = 0; i < steps; i++) {
        step(world, 1);
        events += scree_world_get_contact_events(world, NULL, sizeof(scree_contact_event), 0) +
                  scree_world_get_hit_events(world, NULL, sizeof(scree_hit_event), 0);
    }
    return events;
}

static void expect_no_effect(pass p)
{
    scree_world_def def = weightless_world();
    def.bounce_threshold = def.hit_speed = 0;
    float closing = p.second_stands ? p.speed : 2 * p.speed;
    float lead = 6 * p.half + 2 * closing * DT;
    int steps = (int)(2 * lead / (closing * DT)) + 2;
    uint32_t deflected = 0, with_events = 0;
    for (int place = 0; place < PLACES; place++) {
        scree_world *world = make_world(def);
        scree_body a = add_body(world, p.outline, .velocity = {p.speed, 0}, .spin = p.spin,
                                .at = {-lead - closing * DT * (float)place / PLACES, 0},
                                .restitution = 1, .flags = p.flags);
        scree_body b = add_body(world, p.outline, .type = p.second_type,
                                .at = {0, 2 * p.half + p.gap}, .velocity = {p.speed - closing, 0});
        set_shape_flags(world, a, SCREE_SHAPE_CONTACT_EVENTS | SCREE_SHAPE_HIT_EVENTS);
        scree_body_state starts[] = {state_of(world, a), state_of(world, b)};
        with_events += events_over(world, steps) > 0;
        deflected +=
            is_disturbed(world, a, starts[0], steps) || is_disturbed(world, b, starts[1], steps);
        scree_world_destroy(world);
    }
    cr_expect(!deflected && !with_events,
              "geometry %d, gap %g, %g m/s, body type %d, flags %u: %u deflected, %u with events",
              p.outline.type, (double)p.gap, (double)p.speed, p.second_type, p.flags, deflected,
              with_events);
}

Test(near_misses, of_marbles_have_no_effect)
{
    expect_no_effect((pass){circle(0.005F), .half = 0.005F, .gap = 0.003F, .speed = 1});
}

Test(near_misses, of_loose_balls_have_no_effect)
{
    pass p = {circle(0.2F), .half = 0.2F, .gap = 0.01F, .speed = 10};
    expect_no_effect(p);
    p.second_stands = true;
    expect_no_effect(p);
    p.spin = 100;
    expect_no_effect(p);
}

Test(near_misses, have_no_effect_whatever_the_shapes_speeds_and_types)
{
    static const float speeds[] = {1.5F, 10, 45, 400};
    const scree_geometry_def outlines[] = {circle(0.2F), box(0.4F, 0.4F), capsule(0.3F, 0.2F),
                                           regular(4, 0.2F)};
    for (uint32_t k = 0; k < COUNT(outlines); k++)
        for (uint32_t s = 0; s < COUNT(speeds); s++)
            for (uint32_t i = 0; i < 6; i++) {
                scree_body_type type = (scree_body_type)(i / 2);
                expect_no_effect((pass){outlines[k], .half = 0.2F, .gap = 0.005F,
                                        .speed = speeds[s], .second_type = type,
                                        .second_stands = type == SCREE_BODY_STATIC,
                                        .flags = i % 2 ? SCREE_BODY_BULLET : 0});
            }
}

Test(near_misses, of_a_spinning_rods_tip_have_no_effect)
{
    static const float spins[] = {3, 20, 70};
    for (uint32_t i = 0; i < 3 * COUNT(spins); i++) {
        scree_world *world = make_world(weightless_world());
        scree_body rod = add_body(world, capsule(2, 0.05F), .spin = spins[i / 3], .angle = 1);
        scree_body peg =
            add_body(world, circle(0.1F), .type = (scree_body_type)(i % 3), .at = {1.16F, 0});
        set_shape_flags(world, rod, SCREE_SHAPE_CONTACT_EVENTS | SCREE_SHAPE_HIT_EVENTS);
        cr_expect_eq(events_over(world, 200), 0, "spin %g, type %u", (double)spins[i / 3], i % 3);
        expect_within(state_of(world, rod).velocity.angular, spins[i / 3], 1e-4);
        expect_near(speed_of(world, rod) + speed_of(world, peg), 0, 1e-4);
        scree_world_destroy(world);
    }
}

Test(near_misses, of_bodies_whose_paths_cross_at_different_times_have_no_effect)
{
    for (int place = 0; place < PLACES; place++) {
        float lead = 3 + 2 * (float)place / PLACES;
        uint32_t flags = place % 2 ? SCREE_BODY_BULLET : 0;
        scree_world *world = make_world(weightless_world());
        /* At their nearest, their centres are 0.3 over the root of 2 apart. */
        scree_body a =
            add_body(world, circle(0.1F), .at = {-lead, 0}, .velocity = {120, 0}, .flags = flags);
        scree_body b = add_body(world, circle(0.1F), .at = {0, -lead - 0.3F}, .velocity = {0, 120});
        set_shape_flags(world, a, SCREE_SHAPE_CONTACT_EVENTS | SCREE_SHAPE_HIT_EVENTS);
        cr_expect_eq(events_over(world, 6), 0, "place %d", place);
        expect_near(state_of(world, a).center.x, 12 - lead, 1e-3);
        expect_near(state_of(world, b).center.y, 11.7F - lead, 1e-3);
        scree_world_destroy(world);
    }
}

Test(near_misses, of_bodies_that_fall_fast_side_by_side_have_no_effect)
{
    scree_world *world = make_world(default_world());
    scree_body bodies[100];
    for (uint32_t i = 0; i < COUNT(bodies); i++) {
        uint32_t row = i / 10;
        bodies[i] =
            add_assorted(world, (i + row) % ASSORTED_KINDS, 0.1F,
                         SPEC(.at = {0.205F * (float)(i % 10), 0.205F * (float)row},
                              .velocity = {30, -150}, .flags = i % 3 ? 0 : SCREE_BODY_BULLET));
    }
    step(world, 30);
    for (uint32_t i = 0; i < COUNT(bodies); i++) {
        uint32_t row = i / 10;
        scree_vec2 at = state_of(world, bodies[i]).pose.position;
        expect_near(at.x, 0.205 * (i % 10) + 15, 0.005);
        expect_near(at.y, 0.205 * row - 75 - GRAVITY / 8, 0.02);
    }
    scree_world_destroy(world);
}
