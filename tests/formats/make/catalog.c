/* Every kind of geometry, body and joint, in motion, with no field left at its default throughout.
 */
#include "builder.h"

static const uint64_t TOP_BIT = 1ULL << 63;

static scree_world_def unusual_settings(void)
{
    scree_world_def def = default_settings();
    def.units_per_meter = 2;
    def.gravity = (scree_vec2){0.25F, -4};
    def.substeps = 5;
    def.contact_hertz = 25;
    def.contact_damping_ratio = 8;
    def.contact_slop = 0.0005F;
    def.max_push_speed = 2.5F;
    def.bounce_threshold = 0.75F;
    def.max_speed = 400;
    def.sleep_speed = 0.03F;
    def.sleep_time = 0.7F;
    def.continuous = 0;
    def.hit_speed = 1.5F;
    def.joint_hertz = 45;
    def.joint_damping_ratio = 3;
    return def;
}

/* A row of bodies that tumble on the ground. Some geometries are released while in use. */
static void add_geometries(builder *b)
{
    static const scree_vec2 kite[] = {{-0.5F, 0}, {0.1F, -0.3F}, {0.4F, 0}, {0.2F, 0.35F}};
    static const scree_vec2 notch[] = {{-1, 0}, {1, 0}, {1, 1}, {0, 0.4F}, {-1, 1}};
    static const scree_vec2 frame[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    static const scree_vec2 window[] = {{-0.5F, -0.5F}, {0.5F, -0.4F}, {0, 0.5F}};
    static const scree_ring holes[] = {{window, 3}};
    static const scree_geometry_def outlines[] = {
        {.type = SCREE_GEOMETRY_CIRCLE, .radius = 0.45F, .offset = {0.1F, -0.2F}},
        {.type = SCREE_GEOMETRY_BOX, .width = 0.8F, .height = 0.6F},
        {.type = SCREE_GEOMETRY_BOX, .width = 0.5F, .height = 0.4F, .round = 0.1F},
        {.type = SCREE_GEOMETRY_BOX, .width = 1, .height = 0.2F, .offset = {0, 0.2F}, .angle = 1},
        {.type = SCREE_GEOMETRY_CAPSULE, .length = 0.5F, .radius = 0.25F},
        {.type = SCREE_GEOMETRY_REGULAR, .sides = 7, .radius = 0.5F},
        {.type = SCREE_GEOMETRY_REGULAR, .sides = 12, .radius = 0.6F},
        {.type = SCREE_GEOMETRY_POLYGON, .points = kite, .point_count = 4},
        {.type = SCREE_GEOMETRY_POLYGON, .points = notch, .point_count = 5, .round = 0.05F},
        {.type = SCREE_GEOMETRY_POLYGON,
         .points = frame,
         .point_count = 4,
         .holes = holes,
         .hole_count = 1},
        {.type = SCREE_GEOMETRY_HULL, .points = notch, .point_count = 5},
    };
    for (uint32_t i = 0; i < sizeof outlines / sizeof *outlines; i++) {
        float n = (float)i;
        scree_shape_def shape = shape_of(b, outlines[i]);
        shape.density = 0.5F + n;
        shape.friction = 0.1F + 0.05F * n;
        shape.static_friction = i % 2 ? 0.9F : 0;
        shape.restitution = i % 3 ? 0 : 0.1F + 0.02F * n;
        shape.rolling_resistance = i % 4 ? 0 : 0.03F;
        shape.surface_speed = i % 5 == 1 ? -0.5F : 0;
        shape.category = TOP_BIT >> i | 1;
        shape.mask = ~(4ULL << 5 * i);
        shape.tag = TOP_BIT | (100 + i);
        scree_body_def def = body_at(SCREE_BODY_DYNAMIC, 4 * n, 1.2F);
        def.angle = 0.5F * n - 2.5F;
        def.velocity = (scree_vec2){1, -2};
        def.tag = TOP_BIT | (200 + i);
        note(b, "weighed", add_body(b, def, shape).id);
        if (i % 4 == 2)
            release_geometry(b, shape.geometry);
    }
}

static void add_scenery(builder *b)
{
    static const scree_vec2 ground[] = {{-10, 0}, {10, 0}, {20, -0.2F}, {30, 0}, {60, 0}};
    static const scree_vec2 island[] = {{-1, 0}, {0, 2}, {1, 0}};
    scree_geometry_def chain = {.type = SCREE_GEOMETRY_CHAIN, .points = ground, .point_count = 5};
    scree_body scenery = add_body(b, body_at(SCREE_BODY_STATIC, 0, 0), shape_of(b, chain));
    scree_geometry_def loop = {.type = SCREE_GEOMETRY_CHAIN,
                               .points = island,
                               .point_count = 3,
                               .offset = {50, 0},
                               .flags = SCREE_GEOMETRY_LOOP};
    add_shape(b, scenery, shape_of(b, loop));
    shape_of(b, circle(3)); /* held, and used by nothing */

    /* A shape for each flag, and one with them all. One is taken from the middle of the list. */
    scree_shape_def shape = shape_of(b, box(2, 0.2F));
    scree_body_def def = body_at(SCREE_BODY_STATIC, -20, 5);
    def.angle = 0.3F;
    scree_body shelf = add_body(b, def, shape);
    scree_shape doomed = add_shape(b, shelf, shape);
    for (shape.flags = SCREE_SHAPE_SENSOR; shape.flags <= SCREE_SHAPE_HIT_EVENTS; shape.flags *= 2)
        add_shape(b, shelf, shape);
    shape.flags--;
    add_shape(b, shelf, shape);
    destroy_shape(b, doomed);
}

/* Each type joins two bodies, of which the first hangs from the fixed world. */
static void add_joints(builder *b, scree_shape_def link)
{
    for (scree_joint_type type = 0; type <= SCREE_JOINT_TARGET; type++) {
        float n = (float)type;
        scree_body first = add_body(b, body_at(SCREE_BODY_DYNAMIC, 6 * n, 20), link);
        scree_body second = add_body(b, body_at(SCREE_BODY_DYNAMIC, 6 * n + 1.5F, 20), link);
        scree_joint_def pivot = joint_between(SCREE_JOINT_REVOLUTE, (scree_body){0}, first);
        pivot.anchor_a = (scree_vec2){6 * n, 20};
        scree_joint doomed = add_joint(b, pivot);
        add_joint(b, pivot);

        scree_joint_def def = joint_between(type, first, second);
        def.anchor_a = (scree_vec2){type == SCREE_JOINT_DISTANCE ? 0.25F : 1.25F, 0.125F};
        def.anchor_b = (scree_vec2){-0.25F, 0.125F};
        def.axis = (scree_vec2){0.6F, 0.8F};
        def.reference_angle = 0.02F * n;
        def.flags = type % 2 ? SCREE_JOINT_COLLIDE : 0;
        def.linear = (scree_joint_motion){2 + n, 0.5F, 0.2F, 30, 0.3F, 0.4F, 0.1F, 1.1F};
        def.angular = (scree_joint_motion){1.5F, 0.7F, 0.05F, 20, -0.6F, 0.2F, -0.15F, 0.25F};
        def.break_force = 5000 + n;
        def.break_torque = 6000 + n;
        def.tag = TOP_BIT | (300 + (uint64_t)type);
        add_joint(b, def);
        destroy_joint(b, doomed);
    }
}

/* Each is alone in the air. */
static void add_fliers(builder *b, scree_shape_def shape)
{
    scree_body_def def = body_at(SCREE_BODY_DYNAMIC, 0, 60);
    def.velocity = (scree_vec2){-3, 2};
    def.angular_velocity = 1.5F;
    def.linear_damping = 0.4F;
    def.angular_damping = 0.9F;
    def.gravity_scale = 0;
    note(b, "damped", add_body(b, def, shape).id);

    def = body_at(SCREE_BODY_DYNAMIC, 10, 60);
    def.gravity_scale = -0.5F;
    def.flags = SCREE_BODY_FIXED_ROTATION | SCREE_BODY_NEVER_SLEEP | SCREE_BODY_BULLET;
    note(b, "falling", add_body(b, def, shape).id);

    scree_body loaded = add_body(b, body_at(SCREE_BODY_DYNAMIC, 20, 60), shape);
    scree_body_mass mass = {7, 3, {0.2F, -0.1F}};
    require(scree_bodies_set_masses(b->world, &loaded, 0, 1, &mass, 0, &error));
    note(b, "mass_set", loaded.id);
    note(b, "falling", loaded.id);

    def = body_at(SCREE_BODY_KINEMATIC, 30, 60);
    def.velocity = (scree_vec2){0.5F, 0.25F};
    def.angular_velocity = -0.75F;
    note(b, "steady", add_body(b, def, shape).id);

    scree_body bare;
    def = body_at(SCREE_BODY_DYNAMIC, 40, 60);
    require(scree_body_create(b->world, &def, &bare, &error));
    note(b, "falling", bare.id);
}

static void add_absent(builder *b, scree_shape_def shape)
{
    scree_body_def def = body_at(SCREE_BODY_DYNAMIC, -30, 60);
    def.velocity = (scree_vec2){1, 2};
    def.flags = SCREE_BODY_DISABLED;
    scree_body first = add_body(b, def, shape);
    def.position.x += 2;
    scree_body second = add_body(b, def, shape);
    scree_joint_def rod = joint_between(SCREE_JOINT_DISTANCE, first, second);
    rod.linear.rest = 2;
    add_joint(b, rod);
    note(b, "absent", first.id);
    note(b, "absent", second.id);

    /* It leaves the range of coordinates, which is 10,000 km. */
    def = body_at(SCREE_BODY_DYNAMIC, 2e7F - 100, 0);
    def.velocity.x = 600;
    note(b, "absent", add_body(b, def, shape).id);
}

builder build_catalog(void)
{
    builder b = start_world(unusual_settings(), 1.0F / 50);
    leave_free_slots(&b);
    add_scenery(&b);
    add_geometries(&b);
    scree_shape_def block = shape_of(&b, box(1, 0.5F));
    add_joints(&b, block);
    add_fliers(&b, block);
    add_absent(&b, block);
    scree_body_def weightless = body_at(SCREE_BODY_DYNAMIC, 50, 60);
    weightless.gravity_scale = 0;
    weightless.flags = SCREE_BODY_NEVER_SLEEP;
    scree_body pushed = add_body(&b, weightless, block);
    run(&b, 30);

    /* No step has seen what follows. */
    const scree_push push = {{3, -2}, 0.5F};
    require(scree_body_apply_force(b.world, pushed, push, &error));
    note(&b, "pushed", pushed.id);
    json_object_set_new(
        b.notes, "push",
        json_pack("[fff]", (double)push.linear.x, (double)push.linear.y, (double)push.angular));
    note(&b, "falling", add_body(&b, body_at(SCREE_BODY_DYNAMIC, 60, 60), block).id);
    leave_free_slots(&b);
    return b;
}
