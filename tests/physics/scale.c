/* Under the same gravity, a scene L times as large moves in the same way if its speeds and times
 * are sqrt(L) times as large. Where L is a power of four no product rounds differently, so a single
 * tolerance that ignores `body_size` shows in the bits. */
#include "support.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BODIES = 2048 };

/* Its builders take metres and seconds as they would be for a `body_size` of 1. */
typedef struct model {
    scree_world *world;
    float length, time; /* what each is multiplied by; a speed goes as a time */
    scree_body bodies[MOST_BODIES];
    uint32_t count;
} model;

static model *make_model(scree_world_def def, float size)
{
    model *m = calloc(1, sizeof *m);
    cr_assert(m);
    def.body_size = size;
    m->world = make_world(def);
    m->length = size;
    m->time = sqrtf(size);
    return m;
}

static void free_model(model *m)
{
    scree_world_destroy(m->world);
    free(m);
}

static scree_vec2 times(scree_vec2 v, float factor)
{
    return (scree_vec2){v.x * factor, v.y * factor};
}

static body_spec scaled(const model *m, body_spec spec)
{
    spec.at = times(spec.at, m->length);
    spec.velocity = times(spec.velocity, m->time);
    spec.spin /= m->time;
    return spec;
}

static scree_body keep(model *m, scree_body body)
{
    cr_assert_lt(m->count, MOST_BODIES);
    return m->bodies[m->count++] = body;
}

static scree_body add(model *m, scree_geometry_def outline, body_spec spec)
{
    scree_vec2 points[8];
    cr_assert_leq(outline.point_count, COUNT(points));
    for (uint32_t i = 0; i < outline.point_count; i++)
        points[i] = times(outline.points[i], m->length);
    outline.points = points;
    outline.radius *= m->length;
    outline.width *= m->length;
    outline.height *= m->length;
    outline.length *= m->length;
    return keep(m, add_compound(m->world, &outline, 1, scaled(m, spec)));
}

#define FIXED(...) SPEC(.type = SCREE_BODY_STATIC, __VA_ARGS__)

static void advance(const model *m, float dt, int steps)
{
    for (int i = 0; i < steps; i++)
        assert_ok(scree_world_step(m->world, dt * m->time, NULL));
}

/* From the left: a chain, tiles with cracks, a concave outline, and a box too long for the box
 * kernel. A conveyor and a one-way shelf are above them. */
static void add_terrain(model *m)
{
    const scree_vec2 hill[] = {{-24, 6}, {-20, 1}, {-16, 0.3F}, {-13, 0.4F}, {-10, 0}};
    const scree_vec2 bowl[] = {{0, -2}, {12, -2}, {12, 0}, {9, -0.8F}, {6, -0.2F}, {3, -1}, {0, 0}};
    add(m, chain(hill, COUNT(hill), 0), FIXED());
    for (int i = 0; i < 10; i++)
        add(m, box(i % 3 ? 1 : 0.999F, 1), FIXED(.at = {(float)i - 9.5F, -0.5F}));
    add(m, polygon(bowl, COUNT(bowl)), FIXED());
    add(m, box(200, 2), FIXED(.at = {112, -1}));
    add(m, box(0.1F, 12), FIXED(.at = {24, 6}));
    set_shape_flags(m->world, add(m, box(4, 0.2F), FIXED(.at = {4, 2})), SCREE_SHAPE_ONE_WAY);
    scree_shape belt = first_shape(m->world, add(m, box(3, 0.2F), FIXED(.at = {-5, 2})));
    scree_material running = {.friction = 0.8F, .surface_speed = m->time};
    assert_ok(scree_shapes_set_materials(m->world, &belt, 0, 1, &running, 0, NULL));
}

static void add_crowd(model *m)
{
    for (uint32_t i = 0; i < 60; i++) {
        uint32_t row = i / 20;
        body_spec spec =
            SPEC(.at = {1.5F * (float)(i % 20) - 19, 3 + 1.5F * (float)row}, .angle = (float)i,
                 .spin = (float)(i % 3), .static_friction = 0.9F, .restitution = i % 4 ? 0 : 0.6F);
        scree_body body = keep(m, add_assorted(m->world, (i + row) % ASSORTED_KINDS,
                                               0.5F * m->length, scaled(m, spec)));
        set_shape_flags(m->world, body, SCREE_SHAPE_HIT_EVENTS);
    }
    /* These begin sunk in each other, so they part at the push speed. */
    add(m, box(1, 1), SPEC(.at = {40, 0.3F}));
    add(m, box(1, 1), SPEC(.at = {40.1F, 0.5F}));
    add(m, box(1, 1), SPEC(.at = {20, 0.5F}));
    add(m, circle(0.1F), SPEC(.at = {14, 0.6F}, .velocity = {200, 0}, .flags = SCREE_BODY_BULLET));
    add(m, box(0.6F, 0.1F), SPEC(.at = {14, 4}, .velocity = {90, 5}, .spin = 30));
}

static void add_joints(model *m)
{
    scree_body last = {0};
    for (scree_joint_type type = SCREE_JOINT_REVOLUTE; type <= SCREE_JOINT_WHEEL; type++) {
        float x = 30 + (float)type;
        scree_joint_def def;
        scree_joint_def_init(&def, sizeof def);
        def.type = type;
        def.flags = SCREE_JOINT_IN_WORLD;
        def.body_a = last;
        def.body_b = last = add(m, capsule(0.6F, 0.15F), SPEC(.at = {x + 0.5F, 3}));
        def.anchor_a = def.anchor_b = times((scree_vec2){x, 3}, m->length);
        if (type == SCREE_JOINT_DISTANCE)
            def.anchor_b.x += 0.2F * m->length;
        if (type == SCREE_JOINT_PRISMATIC)
            def.linear.lower = -(def.linear.upper = 0.2F * m->length);
        if (type == SCREE_JOINT_WHEEL) {
            def.linear.hertz = 3 / m->time;
            def.angular.motor_speed = 2 / m->time;
            def.angular.motor_force = 0.1F * m->length * m->length * m->length;
        }
        assert_ok(scree_joint_create(m->world, &def, &(scree_joint){0}, NULL));
    }
}

static model *make_mixed(float size)
{
    scree_world_def def = sleepy_world();
    def.contact_slop = 0.001F;
    model *m = make_model(def, size);
    add_terrain(m);
    add_crowd(m);
    add_joints(m);
    return m;
}

static void assert_same_motion(const model *m, const model *original, int step)
{
    for (uint32_t i = 0; i < m->count; i++) {
        scree_body_state a = state_of(m->world, m->bodies[i]);
        scree_body_state b = state_of(original->world, original->bodies[i]);
        bool same = a.center.x == b.center.x * m->length && a.center.y == b.center.y * m->length &&
                    a.velocity.linear.x == b.velocity.linear.x * m->time &&
                    a.velocity.linear.y == b.velocity.linear.y * m->time &&
                    a.velocity.angular == b.velocity.angular / m->time;
        if (!same)
            cr_assert_fail("at size %g, body %u differs in step %d", (double)m->length, i, step);
    }
}

static uint32_t hits_of(const model *m)
{
    return scree_world_get_hit_events(m->world, NULL, sizeof(scree_hit_event), 0);
}

Test(scale, a_scene_scaled_by_a_power_of_four_has_the_same_bits_and_the_same_work)
{
    model *original = make_mixed(1);
    const float sizes[] = {0x1p-16F, 0x1p-10F, 0x1p6F, 0x1p12F};
    model *copies[COUNT(sizes)];
    for (uint32_t i = 0; i < COUNT(sizes); i++)
        copies[i] = make_mixed(sizes[i]);
    uint32_t hits = 0;
    for (int step = 0; step < 240; step++) {
        advance(original, DT, 1);
        scree_stats expected = stats_of(original->world);
        hits += hits_of(original);
        for (uint32_t i = 0; i < COUNT(sizes); i++) {
            advance(copies[i], DT, 1);
            assert_same_motion(copies[i], original, step);
            scree_stats stats = stats_of(copies[i]->world);
            cr_assert(stats.pairs == expected.pairs && stats.contacts == expected.contacts &&
                      stats.asleep == expected.asleep && hits_of(copies[i]) == hits_of(original));
        }
    }
    cr_expect(hits > 0 && stats_of(original->world).asleep > 0);
    free_model(original);
    for (uint32_t i = 0; i < COUNT(sizes); i++)
        free_model(copies[i]);
}

typedef struct bed {
    double height; /* twice that of the centre of mass, in body sizes */
    scree_stats stats;
    uint32_t contacts; /* sleeping ones too, since chance decides which heaps are still awake */
} bed;

static bed settled_bed(const model *m)
{
    double sum = 0, count = 0;
    for (uint32_t i = 0; i < m->count; i++) {
        scree_body_state state = state_of(m->world, m->bodies[i]);
        if (state.type != SCREE_BODY_DYNAMIC)
            continue;
        sum += (double)(state.center.y / m->length);
        count++;
    }
    uint32_t contacts = 0;
    assert_ok(scree_world_get_contacts(m->world, NULL, sizeof(scree_contact), 0, &contacts, NULL));
    return (bed){2 * sum / count, stats_of(m->world), contacts};
}

/* Other sizes round differently, and a heap magnifies that, so only its bulk can agree. */
Test(scale, a_scene_of_any_size_in_range_ends_much_the_same)
{
    const float sizes[] = {1, 1e-3F, 1e-6F, 1e4F};
    bed expected = {0};
    for (uint32_t i = 0; i < COUNT(sizes); i++) {
        model *m = make_mixed(sizes[i]);
        advance(m, DT, 240);
        bed ended = settled_bed(m);
        expected = i ? expected : ended;
        expect_near(ended.height, expected.height, 0.3);
        expect_within(ended.contacts, expected.contacts, 0.2);
        cr_expect(ended.stats.asleep > 0 && ended.stats.lost == 0);
        free_model(m);
    }
}

/* 2,000 discs in a box 50 wide, at a step that is 0.2 ms for discs of 1 mm. */
static bed poured_discs(float size)
{
    model *m = make_model(default_world(), size);
    add(m, box(54, 2), FIXED(.at = {0, -1}));
    add(m, box(2, 60), FIXED(.at = {-26, 30}));
    add(m, box(2, 60), FIXED(.at = {26, 30}));
    for (uint32_t i = 0; i < 2000; i++) {
        uint32_t row = i / 47;
        float x = 1.04F * (float)(i % 47) - 24.2F + 0.52F * (float)(row % 2);
        add(m, circle(0.5F), SPEC(.at = {x + 0.002F * (float)(i * i % 7), 0.5F + (float)row}));
    }
    advance(m, 0.0002F / sqrtf(0.001F), 300);
    bed result = settled_bed(m);
    free_model(m);
    return result;
}

Test(scale, a_bed_of_millimetre_discs_is_as_deep_and_as_cheap_as_one_of_metre_discs)
{
    bed metres = poured_discs(1), sand = poured_discs(0.001F);
    /* Discs pack no closer than a hexagonal lattice, and a loose packing fills 0.77. */
    double filled = 2000 * M_PI / 4 / (50 * sand.height);
    cr_expect(filled > 0.77 && filled < M_PI / sqrt(12), "they fill %g", filled);
    cr_expect_leq(sand.stats.contacts, 3 * 2000);
    expect_within(sand.height, metres.height, 0.01);
    expect_within(sand.stats.contacts, metres.stats.contacts, 0.05);
    expect_within(sand.stats.pairs, metres.stats.pairs, 0.05);
}

Test(scale, a_speed_cap_means_itself)
{
    scree_world_def def = default_world();
    def.max_speed = 0.1F;
    model *m = make_model(def, 0.001F);
    scree_body ball = add(m, circle(0.5F), SPEC());
    advance(m, DT, 60);
    expect_within(speed_of(m->world, ball), 0.1, 1e-5);
    free_model(m);
}

Test(scale, a_snapshot_brings_its_body_size)
{
    model *sand = make_mixed(0.001F);
    advance(sand, DT, 60);
    uint64_t size = 0;
    (void)scree_world_save(sand->world, NULL, 0, &size, NULL);
    void *bytes = malloc(size);
    assert_ok(scree_world_save(sand->world, bytes, size, &size, NULL));
    scree_world *copy = make_world(default_world());
    assert_ok(scree_world_restore(copy, bytes, size, NULL));
    for (int i = 0; i < 30; i++)
        assert_ok(scree_world_step(copy, DT * sand->time, NULL));
    advance(sand, DT, 30);
    cr_expect_eq(scree_world_hash(copy), scree_world_hash(sand->world));
    scree_world_destroy(copy);
    free(bytes);
    free_model(sand);
}

Test(scale, body_size_is_checked_and_fixed)
{
    const float refused[][2] = {{1, 0}, {1, NAN}, {1, 9e-7F}, {1, 2e4F}, {0.001F, 1e-4F}};
    scree_world_def def = default_world();
    scree_world *world = make_world(def);
    def.body_size = 2;
    cr_expect_eq(scree_world_set_def(world, &def, NULL), SCREE_INVALID);
    scree_world_destroy(world);
    for (uint32_t i = 0; i < COUNT(refused); i++) {
        def.units_per_meter = refused[i][0];
        def.body_size = refused[i][1];
        scree_error error;
        cr_assert_eq(scree_world_create(&def, &world, &error), SCREE_INVALID);
        cr_expect(strstr(error.message, "body_size is"), "%s", error.message);
    }
}
