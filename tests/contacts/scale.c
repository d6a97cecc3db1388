/* Right answers in worlds where most bodies, shapes or joints have nothing to do with the question.
 * What they cost is measured in bench/. */
#include "fixture.h"

#include <stdlib.h>

Test(scale, the_touches_of_a_few_bodies_among_thousands_are_their_own)
{
    enum { COLUMNS = 2000, HEIGHT = 3, EVERY = 19, ASKED = COLUMNS * HEIGHT / EVERY };
    scree_world *world = make_world(sleepy_world());
    add_body(world, box(2 * COLUMNS, 2), .type = SCREE_BODY_STATIC, .at = {0, -1});
    scree_body *boxes =
        add_grid(world, box(1, 1),
                 (grid){COLUMNS, HEIGHT, .first = {-0.75F * COLUMNS, 0.5F}, .pitch = {1.5F, 1}});
    scree_touch *touches = zeroed(2 * ASKED, sizeof *touches);
    uint32_t starts[ASKED + 1];
    /* All awake, all asleep, and a third awake. */
    for (int round = 0; round < 3; round++) {
        if (round == 2)
            assert_ok(scree_bodies_wake(world, boxes, 3 * sizeof *boxes, COLUMNS / 3, NULL));
        step(world, round == 1 ? 40 : 25);
        assert_ok(scree_bodies_get_touches(world, boxes, EVERY * sizeof *boxes, ASKED, touches,
                                           sizeof *touches, 2 * ASKED, starts, NULL, NULL));
        for (uint32_t i = 0; i < ASKED; i++) {
            uint32_t index = i * EVERY, level = index / COLUMNS;
            cr_assert_eq(starts[i + 1] - starts[i], level + 1 < HEIGHT ? 2 : 1);
            for (const scree_touch *t = touches + starts[i]; t < touches + starts[i + 1]; t++) {
                bool above = t->normal.y > 0;
                if (above || level > 0)
                    cr_expect_eq(t->other.body.id,
                                 boxes[above ? index + COLUMNS : index - COLUMNS].id);
                expect_within(t->normal_forces[0] + t->normal_forces[1],
                              GRAVITY * (HEIGHT - level - above), 0.05);
            }
        }
    }
    free(touches);
    free(boxes);
    scree_world_destroy(world);
}

enum { SIDE = 100, IDLE = SIDE * SIDE };

typedef enum crowd { NOBODY = 0, TILES = 1, SLEEPERS = 2, SENSORS = 3, JOINTED = 4 } crowd;

static void pin_all(scree_world *world, const scree_body *bodies)
{
    for (uint32_t i = 0; i < IDLE; i++) {
        scree_joint_def def;
        scree_joint_def_init(&def, sizeof def);
        def.body_b = bodies[i];
        def.anchor_a = state_of(world, bodies[i]).center;
        assert_ok(scree_joint_create(world, &def, NULL, NULL));
    }
}

/* Rows of flush boxes, far from the origin. Sleepers have contacts, and sensors have visitors. */
static void add_crowd(scree_world *world, crowd kind)
{
    grid layout = {SIDE,
                   SIDE,
                   .first = {200, 0},
                   .pitch = {1, 2},
                   .type = kind == TILES ? SCREE_BODY_STATIC : SCREE_BODY_DYNAMIC,
                   .shape_flags = SCREE_SHAPE_CONTACT_EVENTS | SCREE_SHAPE_HIT_EVENTS};
    scree_body *bodies = add_grid(world, box(1, 1), layout);
    if (kind == JOINTED)
        pin_all(world, bodies);
    layout.type = SCREE_BODY_STATIC;
    layout.shape_flags = SCREE_SHAPE_SENSOR;
    if (kind == SENSORS)
        free(add_grid(world, circle(0.2F), layout));
    free(bodies);
}

typedef struct outcome {
    uint32_t contact_events, hits, sensor_events, moved;
    float ends[2];
} outcome;

/* One ball crosses a sensor and strikes another, while a third body is replaced in each step. */
static outcome play_beside(crowd kind)
{
    scree_world_def def = weightless_world();
    def.sleep = 1;
    scree_world *world = make_world(def);
    if (kind != NOBODY)
        add_crowd(world, kind);
    step_until_asleep(world);
    uint32_t asleep = stats_of(world).asleep;
    set_shape_flags(world, add_body(world, box(1, 1), .type = SCREE_BODY_STATIC, .at = {2, 0}),
                    SCREE_SHAPE_SENSOR);
    scree_body balls[2], spare = add_body(world, circle(0.5F), .at = {0, 9});
    for (int i = 0; i < 2; i++)
        balls[i] = add_body(world, circle(0.5F), .at = {5 * (float)i, 0}, .restitution = 1,
                            .velocity = {i ? 0 : 7.0F, 0}, .flags = SCREE_BODY_NEVER_SLEEP);
    set_shape_flags(world, balls[0], SCREE_SHAPE_CONTACT_EVENTS | SCREE_SHAPE_HIT_EVENTS);
    outcome seen = {0};
    for (int i = 0; i < 60; i++) {
        assert_ok(scree_body_destroy(world, spare, NULL));
        spare = add_body(world, circle(0.5F), .at = {0, 9});
        step(world, 1);
        seen.contact_events += scree_world_get_contact_events(world, NULL, 0, 0);
        seen.hits += scree_world_get_hit_events(world, NULL, 0, 0);
        seen.sensor_events += scree_world_get_sensor_events(world, NULL, 0, 0);
        seen.moved += scree_world_get_moved_bodies(world, NULL, 0, 0);
    }
    for (int i = 0; i < 2; i++)
        seen.ends[i] = state_of(world, balls[i]).pose.position.x;
    cr_expect_eq(stats_of(world).asleep, asleep);
    scree_world_destroy(world);
    return seen;
}

Test(scale, idle_crowds_add_no_event_and_change_no_motion)
{
    outcome alone = play_beside(NOBODY);
    cr_expect(alone.contact_events == 2 && alone.hits == 1 && alone.sensor_events == 2);
    cr_expect_eq(alone.moved, 3 * 60);
    for (crowd kind = TILES; kind <= JOINTED; kind++) {
        outcome beside = play_beside(kind);
        cr_expect_arr_eq(&beside, &alone, sizeof alone, "crowd %d", kind);
    }
}

Test(scale, one_sleeper_that_leaves_a_crowd_is_the_only_one_reported)
{
    scree_world_def def = weightless_world();
    def.sleep = 1;
    scree_world *world = make_world(def);
    add_crowd(world, SENSORS);
    step_until_asleep(world);
    scree_query_hit middle;
    assert_ok(
        scree_world_overlap_point(world, (scree_vec2){250, 100}, NULL, &middle, 1, NULL, NULL));
    assert_ok(scree_body_destroy(world, middle.body, NULL));
    step(world, 1);
    cr_expect_eq(scree_world_get_contact_events(world, NULL, 0, 0), 2);
    cr_expect_eq(scree_world_get_sensor_events(world, NULL, 0, 0), 1);
    cr_expect_eq(stats_of(world).awake, SIDE - 1);
    scree_world_destroy(world);
}

enum { BEADS = 2000 };

#define BEAD_RADIUS 0.02

static double bead_x(uint32_t i)
{
    return 0.05 * i;
}

/* Bead i has density 1 + i % 3 if `varied`, else 1. Only every `stride`th is there. */
static void expect_mass_of_beads(const scree_world *world, scree_body body, uint32_t stride,
                                 bool varied)
{
    double mass = 0, moment = 0, inertia = 0;
    for (uint32_t i = 0; i < BEADS; i += stride) {
        double own = M_PI * BEAD_RADIUS * BEAD_RADIUS * (varied ? 1 + i % 3 : 1);
        mass += own;
        moment += own * bead_x(i);
        inertia += own * (BEAD_RADIUS * BEAD_RADIUS / 2 + bead_x(i) * bead_x(i));
    }
    scree_body_state state = state_of(world, body);
    expect_within(state.mass, mass, 1e-4);
    expect_within(state.center.x, moment / mass, 1e-4);
    expect_within(state.inertia, inertia - moment * moment / mass, 1e-4);
    expect_near(state.pose.position.x, 0, 1e-3);
}

/* In one call for all the shapes, and in a call for each. */
Test(scale, a_body_of_thousands_of_shapes_has_their_mass_after_every_edit)
{
    scree_shape_def *defs = zeroed(BEADS, sizeof *defs);
    scree_material *materials = zeroed(BEADS, sizeof *materials);
    scree_shape beads[BEADS];
    for (uint32_t batch = 1; batch <= BEADS; batch *= BEADS) {
        scree_world *world = make_world(weightless_world());
        scree_body body = add_compound(world, &(scree_geometry_def){0}, 0, SPEC(.angle = 0));
        for (uint32_t i = 0; i < BEADS; i++) {
            scree_geometry_def bead = shifted(circle((float)BEAD_RADIUS), (float)bead_x(i), 0);
            scree_shape_def_init(&defs[i], sizeof *defs);
            assert_ok(scree_geometry_create(world, &bead, &defs[i].geometry, NULL));
            materials[i].density = (float)(1 + i % 3);
        }
        for (uint32_t i = 0; i < BEADS; i += batch)
            assert_ok(scree_shapes_create(world, &body, 0, defs + i, batch, beads + i,
                                          sizeof *beads, NULL));
        expect_mass_of_beads(world, body, 1, false);
        for (uint32_t i = 0; i < BEADS; i += batch)
            assert_ok(scree_shapes_set_materials(world, beads + i, sizeof *beads, batch,
                                                 materials + i, sizeof *materials, NULL));
        expect_mass_of_beads(world, body, 1, true);
        for (uint32_t i = 1; i < BEADS; i += batch + 1)
            assert_ok(
                scree_shapes_destroy(world, beads + i, 2 * sizeof *beads, (batch + 1) / 2, NULL));
        expect_mass_of_beads(world, body, 2, true);

        assert_ok(scree_body_apply_impulse(world, body, (scree_push){{0, 1}, 0}, NULL));
        step(world, 1);
        expect_within(speed_of(world, body), 1 / state_of(world, body).mass, 1e-5);
        scree_world_destroy(world);
    }
    free(materials);
    free(defs);
}

/* A running sum that subtracts the heavy shape would have nothing left of the light one. */
Test(scale, a_light_shape_keeps_its_mass_when_a_heavy_one_is_removed)
{
    scree_world *world = make_world(weightless_world());
    scree_geometry_def outlines[] = {shifted(box(1000, 1000), 5000, 0), box(0.01F, 0.01F)};
    scree_body body = add_compound(world, outlines, 2, SPEC(.angle = 0));
    set_density(world, body, 1e6F);
    assert_ok(scree_shape_destroy(world, first_shape(world, body), NULL));
    expect_within(state_of(world, body).mass, 1e-4, 1e-4);
    expect_within(state_of(world, body).inertia, 1e-8 / 6, 1e-3);
    scree_world_destroy(world);
}
