#include "worlds.h"

enum { SHORT_GROUND = 24, LONG_GROUND = 400, SPOKES = 40 };
/* Places among a host's geometries. */
enum { BOX = 0, DISC = 2, FIRST_CONCAVE = 8 };

typedef struct builder {
    host h;
    features with;
    uint32_t count; /* of moving bodies */
    float width;
    scree_body *bodies;
} builder;

float yard_left(features with)
{
    return has(with, WITH_FAR) ? 30000 : 0;
}

float yard_width(uint32_t bodies)
{
    return 2 + 1.1F * ceilf(1.5F * sqrtf((float)bodies));
}

scree_material allowed_material(dice *d, features with)
{
    host h = {.dice = *d};
    scree_material material = some_material(&h);
    *d = h.dice;
    material.restitution *= has(with, WITH_BOUNCE);
    material.rolling_resistance *= has(with, WITH_ROLLING);
    material.surface_speed = has(with, WITH_CONVEYORS) ? material.surface_speed : 0;
    return material;
}

static scree_world_def choose_settings(dice *d, features with)
{
    scree_world_def def = default_world();
    def.sleep = has(with, WITH_SLEEP);
    def.sleep_time = between(d, 0.03F, 0.2F);
    def.sleep_speed = between(d, 0.05F, 0.8F);
    if (has(with, WITH_SETTINGS)) {
        def.substeps = 1 + below(d, 6);
        def.contact_slop = one_in(d, 3) ? 0.005F : 0;
        def.max_speed = one_in(d, 4) ? 20 : INFINITY;
        def.continuous = !one_in(d, 5);
        def.friction_rule = (scree_combine_rule)below(d, 5);
        def.restitution_rule = (scree_combine_rule)below(d, 5);
        def.body_size = one_in(d, 4) ? 0.5F : 1;
        def.y_down = one_in(d, 8);
        def.gravity = (scree_vec2){one_in(d, 3) ? 1 : 0, one_in(d, 8) ? 0 : -10};
    }
    return def;
}

static void add_ground_chain(builder *b, uint32_t links, float left)
{
    scree_vec2 points[LONG_GROUND + 1];
    for (uint32_t i = 0; i <= links; i++) {
        float dip = one_in(&b->h.dice, 2) ? 0 : between(&b->h.dice, -0.2F, 0);
        points[i] = (scree_vec2){left + 0.6F * (float)i, dip};
    }
    add_body(b->h.world, chain(points, links + 1, 0), .type = SCREE_BODY_STATIC);
}

/* Tiles and a chain meet in the middle of the yard, and a slab catches what leaves them. */
static void add_terrain(builder *b)
{
    uint32_t pieces = has(b->with, WITH_LONG_GROUND) ? LONG_GROUND : SHORT_GROUND;
    pieces -= below(&b->h.dice, pieces / 2);
    bool tiled = has(b->with, WITH_TILES), chained = has(b->with, WITH_CHAIN);
    float length = 0.6F * (float)pieces, middle = b->width / 2;
    if (tiled) {
        scree_vec2 first = {middle - (chained ? length : length / 2) + 0.3F, -0.25F};
        free(add_grid(b->h.world, box(0.6F, 0.5F),
                      (grid){pieces, 1, first, {0.6F, 0}, SCREE_BODY_STATIC, 0}));
    }
    if (chained)
        add_ground_chain(b, pieces, tiled ? middle : middle - length / 2);
    if (!(tiled || chained) || one_in(&b->h.dice, 2))
        add_ground(b->h.world, .at = {0, tiled || chained ? -0.5F : 0});
}

static scree_body add_ledge(builder *b, scree_body_type type)
{
    float x = between(&b->h.dice, 0, b->width), y = between(&b->h.dice, 0, 1.5F);
    return add_body(b->h.world, box(2.5F, 0.2F), .type = type, .at = {x, y});
}

static void move_far(builder *b)
{
    uint32_t count;
    scree_body *bodies = all_bodies(b->h.world, &count);
    for (uint32_t i = 0; i < count; i++) {
        scree_precise_pose pose;
        assert_ok(scree_body_get_precise_pose(b->h.world, bodies[i], &pose, NULL));
        pose.position.x += (double)yard_left(b->with);
        assert_ok(scree_body_set_precise_pose(b->h.world, bodies[i], pose, NULL));
    }
    free(bodies);
}

static void add_fittings(builder *b)
{
    scree_world *world = b->h.world;
    if (has(b->with, WITH_ONE_WAY))
        set_shape_flags(world, add_ledge(b, SCREE_BODY_STATIC), SCREE_SHAPE_ONE_WAY);
    if (has(b->with, WITH_SENSORS))
        add_sensor(world, add_ledge(b, SCREE_BODY_STATIC), box(3, 2));
    if (has(b->with, WITH_KINEMATIC))
        set_velocity(world, add_ledge(b, SCREE_BODY_KINEMATIC), 0.7F, 0.3F);
    if (has(b->with, WITH_CONVEYORS)) {
        scree_shape belt = first_shape(world, add_ledge(b, SCREE_BODY_STATIC));
        scree_material material = {.density = 1, .friction = 0.8F, .surface_speed = 1.5F};
        assert_ok(scree_shapes_set_materials(world, &belt, 0, 1, &material, 0, NULL));
    }
    if (has(b->with, WITH_FAR))
        move_far(b);
}

/* A heavy plank on more rollers than a body has colours for its contacts. */
static void add_hub(builder *b)
{
    uint32_t rollers = SPOKES - below(&b->h.dice, 8);
    float length = 0.25F * (float)rollers, left = yard_left(b->with) - 1 - length;
    add_body(b->h.world, box(length + 1, 0.2F), .type = SCREE_BODY_STATIC,
             .at = {left + length / 2, 0.9F});
    free(add_grid(b->h.world, circle(0.1F), (grid){rollers, 1, {left, 1.1F}, {0.25F, 0}, 0, 0}));
    add_body(b->h.world, box(length + 0.5F, 0.4F), .at = {left + length / 2, 1.4F}, .density = 5);
}

static void restrict_shape(const builder *b, scree_shape_def *shape)
{
    features with = b->with;
    uint32_t kind = 0;
    while (b->h.geometries[kind].id != shape->geometry.id)
        kind++;
    if (!has(with, WITH_CONCAVE))
        kind %= FIRST_CONCAVE;
    if (!has(with, WITH_POLYGONS) && kind < FIRST_CONCAVE)
        kind = kind % 2 ? DISC : BOX;
    shape->geometry = b->h.geometries[kind];
    shape->restitution *= has(with, WITH_BOUNCE);
    shape->rolling_resistance *= has(with, WITH_ROLLING);
    if (!has(with, WITH_CONVEYORS))
        shape->surface_speed = 0;
    if (!has(with, WITH_SENSORS))
        shape->flags &= ~(uint32_t)SCREE_SHAPE_SENSOR;
    if (!has(with, WITH_ONE_WAY))
        shape->flags &= ~(uint32_t)SCREE_SHAPE_ONE_WAY;
    if (!has(with, WITH_FILTERS)) {
        shape->mask = UINT64_MAX;
        shape->group = 0;
    }
}

static void restrict_body(const builder *b, scree_body_def *def)
{
    features with = b->with;
    if (!has(with, WITH_KINEMATIC))
        def->type = SCREE_BODY_DYNAMIC;
    if (!has(with, WITH_DISABLED))
        def->flags &= ~(uint32_t)SCREE_BODY_DISABLED;
    if (!has(with, WITH_FAST) && def->flags & SCREE_BODY_BULLET) {
        def->flags &= ~(uint32_t)SCREE_BODY_BULLET;
        def->velocity = (scree_vec2){0, 0};
    }
    if (!has(with, WITH_DAMPING))
        def->linear_damping = def->angular_damping = 0;
    if (!has(with, WITH_COMPOUNDS) && def->shape_count > 1)
        def->shape_count = 1;
}

static void add_bodies(builder *b)
{
    uint32_t columns = (uint32_t)((b->width - 1.5F) / 1.1F);
    for (uint32_t i = 0; i < b->count; i++) {
        scree_shape_def shapes[3];
        scree_body_def def = some_body(&b->h, shapes);
        restrict_body(b, &def);
        for (uint32_t k = 0; k < def.shape_count; k++)
            restrict_shape(b, &shapes[k]);
        uint32_t row = i / columns;
        def.position = (scree_vec2){1 + 1.1F * (float)(i % columns), 0.45F + 0.85F * (float)row};
        assert_ok(scree_body_create(b->h.world, &def, &b->bodies[i], NULL));
    }
}

static void add_joints(builder *b)
{
    dice *d = &b->h.dice;
    uint32_t odds = 1 + below(d, 4);
    /* Many joints on one body overflow its colours, as many contacts do. */
    bool star = one_in(d, 6);
    for (uint32_t i = 0; i < b->count; i++) {
        scree_body a = i && !one_in(d, 6) ? b->bodies[star ? 0 : i - 1] : (scree_body){0};
        scree_vec2 anchor = state_of(b->h.world, b->bodies[i]).pose.position;
        anchor.x -= between(d, 0, 0.5F);
        scree_joint_def def = some_joint(&b->h, a, b->bodies[i], anchor);
        if (!has(b->with, WITH_BREAKING))
            def.break_force = def.break_torque = INFINITY;
        if (one_in(d, odds))
            assert_ok(scree_joint_create(b->h.world, &def, NULL, NULL));
    }
}

static void ignore_pairs(builder *b)
{
    for (uint32_t i = 1; i < b->count; i += 1 + below(&b->h.dice, 5)) {
        scree_vec2 at = state_of(b->h.world, b->bodies[i - 1]).pose.position;
        teleport(b->h.world, b->bodies[i], at.x + 0.3F, at.y + 0.2F);
        scree_pair_mode mode = 1 + (scree_pair_mode)below(&b->h.dice, 2);
        assert_ok(scree_pair_set_mode(b->h.world, b->bodies[i - 1], b->bodies[i], mode, NULL));
    }
}

/* Leaves free slots, and handles past their first generation. */
static void destroy_some(builder *b)
{
    for (uint32_t i = 1; i < b->count; i += 1 + below(&b->h.dice, 8)) {
        scree_vec2 at = state_of(b->h.world, b->bodies[i]).pose.position;
        assert_ok(scree_body_destroy(b->h.world, b->bodies[i], NULL));
        if (one_in(&b->h.dice, 2))
            add_assorted(b->h.world, below(&b->h.dice, CONVEX_KINDS), 0.4F, SPEC(.at = at));
    }
}

static void add_runaway(builder *b)
{
    float x = 1e7F - between(&b->h.dice, 0, 4e3F);
    add_body(b->h.world, circle(0.5F), .at = {x, 5}, .velocity = {1e4F, 0});
}

static void step_a_little(builder *b)
{
    step(b->h.world, 1 + (int)below(&b->h.dice, one_in(&b->h.dice, 2) ? 10 : 120));
}

/* Leaves a force waiting for the next step, and a mass that is not that of the shapes. */
static void push_and_weigh(builder *b)
{
    scree_body_mass mass = {2, 0.5F, {0.1F, 0}};
    if (has(b->with, WITH_MASSES) && one_in(&b->h.dice, 2))
        assert_ok(scree_bodies_set_masses(b->h.world, b->bodies, 0, 1, &mass, 0, NULL));
    if (has(b->with, WITH_FORCES) && one_in(&b->h.dice, 2))
        assert_ok(scree_body_apply_force(b->h.world, *b->bodies, (scree_push){{9, 30}, 1}, NULL));
}

scree_world *random_world(uint64_t seed, features with, uint32_t bodies)
{
    static const struct {
        void (*build)(builder *b);
        feature needs; /* FEATURE_COUNT for none */
    } parts[] = {{add_terrain, FEATURE_COUNT},   {add_bodies, FEATURE_COUNT},
                 {add_fittings, FEATURE_COUNT},  {add_hub, WITH_HUB},
                 {add_joints, WITH_JOINTS},      {ignore_pairs, WITH_IGNORED},
                 {add_runaway, WITH_LOST},       {step_a_little, WITH_STEPPED},
                 {destroy_some, WITH_DESTROYED}, {push_and_weigh, FEATURE_COUNT}};
    builder b = {.h = {.dice = {seed}, .plots = 1, .has_rules = true},
                 .with = with,
                 .count = bodies,
                 .width = yard_width(bodies),
                 .bodies = zeroed(bodies, sizeof *b.bodies)};
    b.h.world = make_world(choose_settings(&b.h.dice, with));
    b.h.dice = (dice){seed + 1};
    for (uint32_t i = 0; i < GEOMETRIES; i++)
        assert_ok(make_geometry(&b.h, i));
    for (uint32_t i = 0; i < COUNT(parts); i++) {
        b.h.dice = (dice){seed * COUNT(parts) + i};
        if (parts[i].needs == FEATURE_COUNT || has(with, parts[i].needs))
            parts[i].build(&b);
    }
    free(b.bodies);
    return b.h.world;
}
