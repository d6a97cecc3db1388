/* Impacts in crowds, along rows, and at two points. */
#include "dice.h"
#include "support.h"

#include <stdlib.h>

enum { GAS = 400 };

static scree_world *make_elastic_world(scree_world_def def)
{
    def.bounce_threshold = 0;
    return make_world(def);
}

static void add_room(scree_world *world, float side)
{
    for (int wall = 0; wall < 4; wall++)
        add_body(world, shifted(box(side + 4, 2), 0, side / 2 + 1), .type = SCREE_BODY_STATIC,
                 .angle = (float)(wall * M_PI_2), .friction = 0);
}

/* On a square lattice that fills the room, at up to `speed` along each axis. */
static void add_gas(scree_world *world, scree_geometry_def outline, float side, float speed,
                    body_spec spec, scree_body *bodies, uint32_t count)
{
    dice d = {1};
    uint32_t across = (uint32_t)ceil(sqrt(count));
    add_room(world, side);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / across;
        spec.at = (scree_vec2){side * (((float)(i % across) + 0.5F) / (float)across - 0.5F),
                               side * (((float)row + 0.5F) / (float)across - 0.5F)};
        spec.velocity = vector_within(&d, speed);
        spec.angle = between(&d, 0, 6);
        bodies[i] = add_compound(world, &outline, 1, spec);
    }
}

static double total_energy(const scree_world *world, const scree_body *bodies, uint32_t count)
{
    double sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += kinetic_energy(world, bodies[i]);
    return sum;
}

/* The bodies have an area of a quarter, and fill a fifth of the room. */
static void expect_gas_to_keep_its_energy(scree_geometry_def outline)
{
    scree_world *world = make_elastic_world(weightless_world());
    scree_body bodies[GAS];
    add_gas(world, outline, sqrtf(GAS * 0.25F * 5), 5, SPEC(.friction = 0, .restitution = 1),
            bodies, GAS);
    double start = total_energy(world, bodies, GAS);
    step(world, 1000 * (int)seeds(1));
    expect_within(total_energy(world, bodies, GAS), start, 0.001 * seeds(1));
    scree_world_destroy(world);
}

Test(impacts, a_gas_of_discs_keeps_its_energy)
{
    expect_gas_to_keep_its_energy(circle(0.282F));
}

Test(impacts, a_gas_of_boxes_keeps_its_energy)
{
    expect_gas_to_keep_its_energy(box(0.5F, 0.5F));
}

Test(impacts, a_gas_of_hexagons_keeps_its_energy)
{
    expect_gas_to_keep_its_energy(regular(6, 0.31F));
}

/* It has several tiles, whose boundary contacts bounce too. */
Test(impacts, a_large_and_dense_gas_keeps_its_energy)
{
    enum { BODIES = 2500 };
    scree_world *world = make_elastic_world(weightless_world());
    scree_body *bodies = calloc(BODIES, sizeof *bodies);
    add_gas(world, circle(0.25F), 27, 3, SPEC(.friction = 0, .restitution = 1), bodies, BODIES);
    double start = total_energy(world, bodies, BODIES);
    step(world, 100);
    expect_within(total_energy(world, bodies, BODIES), start, 0.001);
    free(bodies);
    scree_world_destroy(world);
}

Test(impacts, friction_and_spin_never_add_energy_to_a_crowd)
{
    enum { BODIES = 49 };
    const scree_geometry_def outlines[] = {box(1, 0.1F), regular(3, 0.5F), capsule(0.6F, 0.15F)};
    for (uint32_t k = 0; k < COUNT(outlines); k++) {
        scree_world *world = make_elastic_world(weightless_world());
        scree_body bodies[BODIES];
        add_gas(world, outlines[k], 8, 6, SPEC(.friction = 1, .restitution = 1, .spin = 9), bodies,
                BODIES);
        double before = total_energy(world, bodies, BODIES);
        for (int i = 0; i < 300; i++) {
            step(world, 1);
            double now = total_energy(world, bodies, BODIES);
            cr_assert_leq(now, before * 1.0001, "shape %u, step %d: %g", k, i, now / before);
            before = now;
        }
        scree_world_destroy(world);
    }
}

/* The integrator's velocity is that of half a sub-step ago. */
static double height_at_rest(const scree_world *world, scree_body body)
{
    scree_body_state state = state_of(world, body);
    double rise = (double)state.velocity.linear.y - GRAVITY * (double)DT / 8;
    return (double)state.center.y + rise * rise / (2 * GRAVITY);
}

Test(impacts, an_elastic_body_keeps_its_height_for_a_hundred_bounces)
{
    /* The last bounces on a loose slab, which the ground holds up. */
    const scree_geometry_def outlines[] = {circle(0.5F), box(1, 1), circle(0.5F)};
    for (uint32_t k = 0; k < COUNT(outlines); k++) {
        scree_world *world = make_world(default_world());
        add_ground(world);
        if (k == 2)
            add_body(world, box(4, 0.5F), .at = {0, 0.25F}, .density = 1e6F);
        scree_body body = add_body(world, outlines[k], .at = {0, 2.2F}, .restitution = 1);
        step(world, 6000);
        expect_near(height_at_rest(world, body), 2.2, 0.02);
        scree_world_destroy(world);
    }
}

Test(impacts, a_gas_under_gravity_keeps_its_energy)
{
    enum { BODIES = 64 };
    scree_world *world = make_elastic_world(default_world());
    scree_body bodies[BODIES];
    add_gas(world, circle(0.35F), 16, 5, SPEC(.friction = 0, .restitution = 1), bodies, BODIES);
    double heights[2] = {0, 0}; /* over the floor, that their energy would lift them to */
    for (int k = 0; k < 2; k++) {
        step(world, 3000 * k);
        for (uint32_t i = 0; i < BODIES; i++)
            heights[k] +=
                8 + height_at_rest(world, bodies[i]) +
                pow((double)state_of(world, bodies[i]).velocity.linear.x, 2) / (2 * GRAVITY);
    }
    expect_within(heights[1], heights[0], 0.01);
    scree_world_destroy(world);
}

/* Were the slab free, a ball of its own mass would stop dead. */
Test(impacts, a_ball_bounces_off_a_light_slab_that_the_ground_holds)
{
    for (int ratio = 1; ratio <= 16; ratio *= 2) {
        scree_world *world = make_world(default_world());
        add_ground(world);
        add_body(world, box(2, 0.5F), .at = {0, 0.25F}, .density = (float)(ratio * M_PI_4));
        scree_body ball = add_body(world, circle(0.5F), .at = {0, 6}, .restitution = 0.9F);
        step(world, 80);
        double regained = (height_at_rest(world, ball) - 1) / 5;
        cr_expect(regained > 0.6 && regained < 0.82, "at a ratio of %d: %g", ratio, regained);
        scree_world_destroy(world);
    }
}

Test(impacts, each_impact_along_a_row_is_a_hit)
{
    scree_world *world = make_world(weightless_world());
    for (int i = 0; i <= 6; i++)
        set_shape_flags(world,
                        add_body(world, circle(0.5F), .at = {i ? (float)i : -0.05F, 0},
                                 .velocity = {i ? 0 : 4, 0}, .restitution = 1),
                        SCREE_SHAPE_HIT_EVENTS);
    uint32_t hits = 0;
    for (int i = 0; i < 5; i++) {
        step(world, 1);
        scree_hit_event events[8];
        uint32_t count = scree_world_get_hit_events(world, events, sizeof *events, COUNT(events));
        for (uint32_t k = 0; k < count; k++, hits++)
            expect_within(events[k].speed, 4, 0.001);
    }
    cr_expect_eq(hits, 6);
    scree_world_destroy(world);
}

static void expect_row_to_pass_on_its_speed(uint32_t count, float gap, float lead)
{
    scree_world *world = make_world(weightless_world());
    scree_body balls[41];
    for (uint32_t i = 0; i <= count; i++)
        balls[i] = add_body(world, circle(0.5F), .at = {i ? (float)i * (1 + gap) : -lead, 0},
                            .velocity = {i ? 0 : 5, 0}, .restitution = 1, .friction = 0);
    step(world, 60);
    for (uint32_t i = 0; i <= count; i++)
        expect_near(state_of(world, balls[i]).velocity.linear.x, i == count ? 5 : 0, 0.001 * count);
    scree_world_destroy(world);
}

Test(impacts, a_row_of_balls_passes_its_speed_to_the_last)
{
    for (int moment = 0; moment < 8; moment++) {
        float lead = 0.5F + 0.011F * (float)moment;
        expect_row_to_pass_on_its_speed(4, 0, lead);
        expect_row_to_pass_on_its_speed(4, 0.005F, lead);
        expect_row_to_pass_on_its_speed(40, 0, lead);
    }
}

Test(impacts, a_box_that_drops_squarely_on_a_post_does_not_spin)
{
    for (int moment = 0; moment < 8; moment++) {
        scree_world *world = make_world(default_world());
        add_body(world, box(0.25F, 2), .type = SCREE_BODY_STATIC, .at = {0, -1});
        scree_body crate =
            add_body(world, box(1, 1), .at = {0, 5.5F + 0.021F * (float)moment}, .restitution = 1);
        step(world, 90);
        expect_within(height_at_rest(world, crate), 5.5 + 0.021 * moment, 0.002);
        expect_near(state_of(world, crate).velocity.angular, 0, 0.01);
        scree_world_destroy(world);
    }
}

/* Friction takes mu times the speed that the ground stops, whether that is one shape or tiles. */
Test(impacts, a_level_box_that_lands_sliding_stays_level)
{
    for (int run = 0; run < 96; run++) {
        float speed = 2 * (float)(1 << run % 3);
        scree_world *world = make_world(weightless_world());
        for (int tile = -4; run % 2 && tile < 16; tile++)
            add_body(world, box(0.4F, 1), .type = SCREE_BODY_STATIC,
                     .at = {0.4F * (float)tile, -0.5F});
        if (run % 2 == 0)
            add_ground(world);
        scree_body crate = add_body(world, box(0.6F, 0.6F), .at = {0, 0.3F + 0.0037F * (float)run},
                                    .velocity = {speed, -speed});
        step(world, 30);
        scree_velocity after = state_of(world, crate).velocity;
        expect_near(after.linear.x, 0.4F * speed, 0.02F * speed);
        expect_near(after.linear.y, 0, 0.02F * speed);
        expect_near(after.angular, 0, 0.05F * speed);
        scree_world_destroy(world);
    }
}

Test(impacts, a_bouncy_heap_comes_to_rest_with_no_threshold)
{
    enum { BODIES = 100 };
    scree_world *world = make_elastic_world(sleepy_world());
    scree_body bodies[BODIES];
    add_gas(world, box(0.5F, 0.5F), 8, 2, SPEC(.restitution = 0.6F), bodies, BODIES);
    step(world, 600);
    cr_expect_eq(stats_of(world).awake, 0);
    scree_world_destroy(world);
}
