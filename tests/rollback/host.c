#include "host.h"

scree_status make_geometry(host *h, uint32_t index)
{
    static const scree_vec2 vee[] = {{-0.6F, 0.4F}, {0, -0.3F}, {0.6F, 0.4F}, {0, 0}};
    static const scree_vec2 outer[] = {{-0.5F, -0.5F}, {0.5F, -0.5F}, {0.5F, 0.5F}, {-0.5F, 0.5F}};
    static const scree_vec2 inner[] = {{-0.3F, -0.3F}, {0.3F, -0.3F}, {0, 0.3F}};
    static const scree_ring hole = {inner, COUNT(inner)};
    float size = between(&h->dice, 0.3F, 0.45F);
    scree_geometry_def frame = polygon(outer, COUNT(outer)), hull = polygon(vee, COUNT(vee));
    frame.holes = &hole;
    frame.hole_count = 1;
    hull.type = SCREE_GEOMETRY_HULL;
    const scree_geometry_def outlines[GEOMETRIES] = {
        box(2 * size, 0.7F),
        box(0.9F, size),
        circle(size),
        shifted(circle(0.2F), size, 0),
        capsule(size, 0.25F),
        regular(7, size),
        regular(12, size),
        rounded(box(size, 0.3F), 0.15F),
        polygon(vee, COUNT(vee)),
        frame,
        hull,
        chain(vee, 3, size < 0.4F ? 0 : SCREE_GEOMETRY_LOOP)};
    return scree_geometry_create(h->world, &outlines[index], &h->geometries[index], &h->error);
}

scree_vec2 somewhere(host *h)
{
    float x = between(&h->dice, 0, (float)(h->plots * PLOT_WIDTH));
    return (scree_vec2){x, between(&h->dice, 0, 3)};
}

scree_filter some_filter(host *h)
{
    uint64_t category = 1U << below(&h->dice, 3);
    return (scree_filter){category, one_in(&h->dice, 6) ? below(&h->dice, 8) : UINT64_MAX};
}

scree_material some_material(host *h)
{
    dice *d = &h->dice;
    scree_material material = {.density = one_in(d, 12) ? 0 : between(d, 0.5F, 4)};
    material.friction = one_in(d, 12) ? 0 : between(d, 0.3F, 1);
    material.static_friction = one_in(d, 6) ? 1.2F : 0;
    material.restitution = one_in(d, 8) ? between(d, 0, 1) : 0;
    material.rolling_resistance = one_in(d, 3) ? 0.1F : 0;
    material.surface_speed = one_in(d, 30) ? between(d, -2, 2) : 0;
    return material;
}

uint32_t some_shape_flags(host *h)
{
    uint32_t flags = one_in(&h->dice, 8) ? SCREE_SHAPE_SENSOR : 0;
    flags |= one_in(&h->dice, 12) ? SCREE_SHAPE_ONE_WAY : 0;
    flags |= one_in(&h->dice, 3) ? SCREE_SHAPE_CONTACT_EVENTS : 0;
    return flags | (one_in(&h->dice, 3) ? SCREE_SHAPE_HIT_EVENTS : 0);
}

uint32_t some_body_flags(host *h)
{
    uint32_t flags = one_in(&h->dice, 6) ? SCREE_BODY_FIXED_ROTATION : 0;
    flags |= one_in(&h->dice, 8) ? SCREE_BODY_BULLET : 0;
    flags |= one_in(&h->dice, 40) ? SCREE_BODY_NEVER_SLEEP : 0;
    return flags | (one_in(&h->dice, 30) ? SCREE_BODY_DISABLED : 0);
}

scree_shape_def some_shape(host *h)
{
    scree_material material = some_material(h);
    scree_filter filter = some_filter(h);
    scree_shape_def def;
    scree_shape_def_init(&def, sizeof def);
    def.geometry = h->geometries[below(&h->dice, GEOMETRIES)];
    def.density = material.density;
    def.friction = material.friction;
    def.static_friction = material.static_friction;
    def.restitution = material.restitution;
    def.rolling_resistance = material.rolling_resistance;
    def.surface_speed = material.surface_speed;
    def.category = filter.category;
    def.mask = filter.mask;
    def.flags = some_shape_flags(h);
    def.tag = below(&h->dice, 1000);
    def.group = h->has_rules && one_in(&h->dice, 3) ? (int32_t)below(&h->dice, 4) - 2 : 0;
    return def;
}

scree_body_def some_body(host *h, scree_shape_def *shapes)
{
    dice *d = &h->dice;
    scree_body_def def;
    scree_body_def_init(&def, sizeof def);
    def.type = one_in(d, 5) ? (scree_body_type)below(d, 3) : SCREE_BODY_DYNAMIC;
    def.flags = some_body_flags(h);
    def.position = somewhere(h);
    def.angle = one_in(d, 2) ? between(d, -4, 4) : 0;
    if (one_in(d, 4)) {
        float speed = def.flags & SCREE_BODY_BULLET ? 80.0F : 3.0F;
        def.velocity = vector_within(d, speed);
        def.angular_velocity = between(d, -5, 5);
    }
    def.linear_damping = def.angular_damping = one_in(d, 2) ? 2.0F : 0;
    def.gravity_scale = one_in(d, 12) ? 0 : 1;
    def.tag = below(d, 1000);
    def.shapes = shapes;
    def.shape_count = one_in(d, 4) ? below(d, 4) : 1;
    for (uint32_t i = 0; i < def.shape_count; i++)
        shapes[i] = some_shape(h);
    return def;
}

static void vary_motion(dice *d, scree_joint_motion *motion, float least)
{
    motion->hertz = one_in(d, 3) ? between(d, 1, 8) : 0;
    motion->damping_ratio = between(d, 0, 1);
    motion->motor_force = one_in(d, 3) ? between(d, 0, 30) : 0;
    motion->motor_speed = one_in(d, 3) ? between(d, -2, 2) : 0;
    bool limited = one_in(d, 3);
    motion->lower = limited ? least : -INFINITY;
    motion->upper = limited ? 1.5F : INFINITY;
}

void vary_joint(host *h, scree_joint_def *def)
{
    def->flags = (def->flags & SCREE_JOINT_IN_WORLD) | below(&h->dice, 2) * SCREE_JOINT_COLLIDE;
    def->break_force = one_in(&h->dice, 3) ? between(&h->dice, 1, 100) : INFINITY;
    def->break_torque = one_in(&h->dice, 6) ? between(&h->dice, 1, 20) : INFINITY;
    def->tag = below(&h->dice, 1000);
    vary_motion(&h->dice, &def->linear, def->type == SCREE_JOINT_DISTANCE ? 0.1F : -0.5F);
    vary_motion(&h->dice, &def->angular, -0.5F);
}

scree_joint_def some_joint(host *h, scree_body a, scree_body b, scree_vec2 anchor)
{
    scree_joint_def def;
    scree_joint_def_init(&def, sizeof def);
    def.type = (scree_joint_type)below(&h->dice, SCREE_JOINT_TARGET + 1);
    def.body_a = a;
    def.body_b = b;
    def.flags = SCREE_JOINT_IN_WORLD;
    def.anchor_a = def.anchor_b = anchor;
    def.anchor_a.y += def.type == SCREE_JOINT_DISTANCE ? 1 : 0;
    def.axis.y = between(&h->dice, -2, 2);
    vary_joint(h, &def);
    return def;
}

scree_body *all_bodies(const scree_world *world, uint32_t *count)
{
    *count = stats_of(world).bodies;
    scree_body *bodies = zeroed(*count, sizeof *bodies);
    assert_ok(scree_world_get_bodies(world, bodies, sizeof *bodies, *count, NULL, NULL));
    return bodies;
}

scree_joint *all_joints(const scree_world *world, uint32_t *count)
{
    *count = stats_of(world).joints;
    scree_joint *joints = zeroed(*count, sizeof *joints);
    assert_ok(scree_world_get_joints(world, joints, sizeof *joints, *count, NULL, NULL));
    return joints;
}
