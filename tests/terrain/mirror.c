/* A level in a world with `y_down` behaves as its mirror image does in one without. Every scene is
 * written with y up, and `up` is the sign that takes it into its world. */
#include "blocks.h"

typedef struct level {
    scree_world *world;
    float up;
} level;

static level make_level(float up)
{
    scree_world_def def = default_world();
    def.y_down = up < 0;
    return (level){make_world(def), up};
}

static scree_vec2 mirrored(level l, scree_vec2 v)
{
    return (scree_vec2){v.x, l.up * v.y};
}

static scree_body put(level l, scree_geometry_def outline, body_spec spec)
{
    scree_vec2 points[16];
    for (uint32_t i = 0; i < outline.point_count; i++)
        points[i] = mirrored(l, outline.points[i]);
    outline.points = outline.point_count ? points : NULL;
    outline.offset = mirrored(l, outline.offset);
    spec.at = mirrored(l, spec.at);
    spec.velocity = mirrored(l, spec.velocity);
    spec.angle *= l.up;
    spec.spin *= l.up;
    return add_compound(l.world, &outline, 1, spec);
}

#define PUT(l, outline, ...) put(l, outline, SPEC(__VA_ARGS__))
#define FIX(l, outline, ...) PUT(l, outline, .type = SCREE_BODY_STATIC, __VA_ARGS__)

static scree_vec2 place_of(level l, scree_body body)
{
    return mirrored(l, position_of(l.world, body));
}

static scree_body convey(level l, scree_body body, float speed)
{
    scree_shape shape = first_shape(l.world, body);
    scree_material material = shape_state_of(l.world, shape).material;
    material.surface_speed = speed;
    assert_ok(scree_shapes_set_materials(l.world, &shape, 0, 1, &material, 0, NULL));
    cr_expect_eq(shape_state_of(l.world, shape).material.surface_speed, speed);
    return body;
}

static const float UPS[] = {1, -1};
static const scree_vec2 LINE[] = {{-9, 0}, {-1, 0}, {0, 0}, {1, 0}, {9, 0}};
static const scree_vec2 CLOCKWISE[] = {{-2, 0}, {0, 0}, {2, 0}, {2, -1}, {-2, -1}};

/* Each has its top at y = 0, and lets a body up through it. */
enum { LEDGES = 5 };

static void add_ledge(level l, uint32_t kind)
{
    if (kind == 0)
        FIX(l, chain(LINE, COUNT(LINE), 0));
    else if (kind == 1)
        for (int i = -4; i < 4; i++)
            one_way(l.world, FIX(l, box(1, 0.2F), .at = {(float)i + 0.5F, -0.1F}));
    else if (kind == 2)
        one_way(l.world, FIX(l, capsule(8, 0.1F), .at = {0, -0.1F}));
    else
        one_way(l.world, PUT(l, box(8, 0.2F), .at = {0, -0.1F}, .density = 1e6F, .gravity_scale = 0,
                             .type = kind == 3 ? SCREE_BODY_KINEMATIC : SCREE_BODY_DYNAMIC));
}

Test(mirror, a_body_jumps_up_through_a_ledge_and_lands_on_it)
{
    for (uint32_t i = 0; i < 2 * LEDGES * FIGURE_KINDS; i++) {
        level l = make_level(UPS[i % 2]);
        add_ledge(l, i / 2 % LEDGES);
        scree_body jumper = PUT(l, figure(i / 2 / LEDGES), .at = {0.1F, -1.5F}, .velocity = {0, 8},
                                .flags = SCREE_BODY_FIXED_ROTATION);
        step(l.world, 120);
        expect_near(place_of(l, jumper).y, 0.5, 0.01);
        scree_world_destroy(l.world);
    }
}

Test(mirror, a_ledge_stops_a_fast_body_from_above_only)
{
    for (uint32_t i = 0; i < 2 * LEDGES; i++) {
        level l = make_level(UPS[i % 2]);
        add_ledge(l, i / 2);
        scree_body falling = PUT(l, box(0.2F, 0.2F), .at = {-1, 7}, .velocity = {0, -200});
        scree_body rising = PUT(l, circle(0.1F), .at = {1, -7}, .velocity = {0, 200});
        step(l.world, 30);
        expect_near(place_of(l, falling).y, 0.1, 0.01);
        expect_near(place_of(l, rising).y, -7 + 100 - 1.25, 0.05);
        scree_world_destroy(l.world);
    }
}

Test(mirror, a_box_slides_over_the_seams_of_a_chain_and_of_one_way_tiles)
{
    for (uint32_t i = 0; i < 4; i++) {
        level l = make_level(UPS[i % 2]);
        add_ledge(l, i / 2);
        scree_body crate =
            PUT(l, box(0.6F, 0.4F), .at = {-3, 0.2F}, .velocity = {3, 0}, .friction = 0);
        expect_steady(l.world, crate, 120, "a crate");
        scree_world_destroy(l.world);
    }
}

Test(mirror, a_conveyor_carries_its_load_towards_plus_x)
{
    for (uint32_t i = 0; i < 2; i++) {
        level l = make_level(UPS[i]);
        convey(l, FIX(l, box(100, 1), .at = {0, -0.5F}), 2);
        scree_body resting = PUT(l, box(1, 0.5F), .at = {0, 0.25F});
        scree_body swept = PUT(l, box(1, 0.5F), .at = {-9, 1}, .velocity = {0, -100});
        step(l.world, 1);
        expect_within(state_of(l.world, swept).velocity.linear.x, 2, 0.05);
        step(l.world, 60);
        expect_within(state_of(l.world, resting).velocity.linear.x, 2, 1e-3);
        scree_world_destroy(l.world);
    }
}

/* Casts a ray and a disc from (0.3, `from`), up by `by`. A `height` of NaN means a miss. */
static void expect_hits(level l, float from, float by, float height)
{
    const scree_ray ray = {mirrored(l, (scree_vec2){0.3F, from}), {0, l.up * by}};
    const scree_probe disc = {{.count = 1, .radius = 0.1F}, {ray.origin, {1, 0}}, ray.translation};
    scree_query_hit hits[2];
    assert_ok(scree_world_cast_ray(l.world, ray, NULL, &hits[0], NULL));
    assert_ok(scree_world_cast_probe(l.world, &disc, NULL, &hits[1], NULL));
    for (int i = 0; i < 2; i++) {
        cr_expect_eq(hits[i].shape.id == 0, isnan(height) != 0);
        if (!hits[i].shape.id)
            continue;
        expect_near(l.up * hits[i].point.y, height, 1e-3);
        expect_near(l.up * hits[i].normal.y, by < 0 ? 1 : -1, 1e-4);
    }
}

Test(mirror, rays_and_casts_meet_a_chain_and_a_loop_from_outside_only)
{
    for (uint32_t i = 0; i < 4; i++) {
        level l = make_level(UPS[i % 2]);
        bool is_loop = i >= 2;
        FIX(l, chain(is_loop ? CLOCKWISE : LINE, 5, is_loop ? SCREE_GEOMETRY_LOOP : 0));
        expect_hits(l, 2, -5, 0);
        expect_hits(l, -0.5F, 5, NAN);
        expect_hits(l, -3, 5, is_loop ? -1 : NAN);
        scree_world_destroy(l.world);
    }
}

Test(mirror, a_restore_brings_its_own_way_up_to_a_world_with_the_same_shapes)
{
    scree_world *worlds[2];
    scree_body ball = {0};
    for (uint32_t i = 0; i < 2; i++) {
        level l = make_level(UPS[i]);
        one_way(l.world, FIX(l, box(4, 0.2F)));
        ball = PUT(l, circle(0.1F), .at = {0, 0.5F});
        step(l.world, 40);
        worlds[i] = l.world;
    }
    snapshot saved = save(worlds[1]);
    restore(worlds[0], saved);
    step(worlds[0], 40);
    expect_near(position_of(worlds[0], ball).y, -0.2, 0.002);
    free(saved.bytes);
    scree_world_destroy(worlds[0]);
    scree_world_destroy(worlds[1]);
}

static void add_random_ground(level l, dice *d)
{
    scree_vec2 hills[9];
    for (uint32_t i = 0; i < COUNT(hills); i++)
        hills[i] = (scree_vec2){2 * (float)i - 8, between(d, -0.7F, 0.7F)};
    convey(l, FIX(l, chain(hills, COUNT(hills), 0)), between(d, -2, 2));
    FIX(l, chain(CLOCKWISE, COUNT(CLOCKWISE), SCREE_GEOMETRY_LOOP), .at = {4, 3}, .angle = 0.3F);
    const scree_geometry_def ledges[] = {box(3, 0.3F), circle(0.6F), capsule(2, 0.2F),
                                         regular(5, 0.8F), polygon(CLOCKWISE, COUNT(CLOCKWISE))};
    for (int i = 0; i < 2; i++) {
        scree_geometry_def ledge = ledges[below(d, COUNT(ledges))];
        float angle = between(d, -0.8F, 0.8F);
        one_way(l.world, FIX(l, ledge, .at = {-2 * (float)i, 2.5F + 2 * (float)i}, .angle = angle));
    }
}

/* Where a body ends that is thrown into a random level, on a rope one time in four. */
static scree_vec2 random_throw(float up, uint32_t seed)
{
    level l = make_level(up);
    dice d = {seed};
    add_random_ground(l, &d);
    const scree_geometry_def outlines[] = {circle(0.2F), box(0.5F, 0.3F), capsule(0.4F, 0.15F)};
    body_spec spec = SPEC(.at = {0, one_in(&d, 2) ? 1.2F : 6});
    spec.at.x = between(&d, -4, 4);
    spec.velocity = vector_within(&d, one_in(&d, 3) ? 60 : 8);
    spec.angle = between(&d, -3, 3);
    spec.restitution = one_in(&d, 3) ? 0.5F : 0;
    scree_body body = put(l, outlines[below(&d, COUNT(outlines))], spec);
    if (one_in(&d, 4)) {
        scree_joint_def rope;
        scree_joint_def_init(&rope, sizeof rope);
        rope.type = SCREE_JOINT_DISTANCE;
        rope.body_b = body;
        rope.anchor_a = mirrored(l, (scree_vec2){0, 4});
        rope.anchor_b = mirrored(l, (scree_vec2){0.1F, 0.1F});
        rope.linear.upper = 5;
        assert_ok(scree_joint_create(l.world, &rope, NULL, NULL));
    }
    step(l.world, 45);
    scree_vec2 end = place_of(l, body);
    scree_world_destroy(l.world);
    return end;
}

/* They round differently, which a few tumbles magnify. Starting a micrometre aside changes one
 * throw in a hundred by over a millimetre too. */
Test(mirror, random_throws_end_at_mirrored_places)
{
    uint32_t strays = 0;
    for (uint32_t seed = 0; seed < seeds(200); seed++) {
        scree_vec2 a = random_throw(1, seed);
        scree_vec2 b = random_throw(-1, seed);
        float apart = hypotf(a.x - b.x, a.y - b.y);
        cr_expect_lt(apart, 0.2F, "seed %u: %g m apart", seed, (double)apart);
        strays += apart > 1e-3F;
    }
    cr_expect_leq(strays, seeds(200) / 40);
}
