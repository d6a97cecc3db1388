#include "support.h"

#include <stdlib.h>

void check_near(double actual, double expected, double tolerance, const char *text,
                const char *file, int line)
{
    cr_expect(fabs(actual - expected) <= tolerance, "%s:%d: %s is %.9g, not %.9g +- %.3g", file,
              line, text, actual, expected, tolerance);
}

scree_world_def default_world(void)
{
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.sleep = getenv("SCREE_SLEEP") != NULL;
    return def;
}

scree_world_def sleepy_world(void)
{
    scree_world_def def = default_world();
    def.sleep = 1;
    return def;
}

scree_world_def weightless_world(void)
{
    scree_world_def def = default_world();
    def.gravity = (scree_vec2){0, 0};
    return def;
}

scree_world *make_world(scree_world_def def)
{
    scree_world *world = NULL;
    scree_error error = {0};
    scree_status status = scree_world_create(&def, &world, &error);
    cr_assert_eq(status, SCREE_OK, "%s", error.message);
    return world;
}

static scree_geometry_def outline_of(scree_geometry_type type)
{
    scree_geometry_def def;
    scree_geometry_def_init(&def, sizeof def);
    def.type = type;
    return def;
}

scree_geometry_def circle(float radius)
{
    scree_geometry_def def = outline_of(SCREE_GEOMETRY_CIRCLE);
    def.radius = radius;
    return def;
}

scree_geometry_def box(float width, float height)
{
    scree_geometry_def def = outline_of(SCREE_GEOMETRY_BOX);
    def.width = width;
    def.height = height;
    return def;
}

scree_geometry_def capsule(float length, float radius)
{
    scree_geometry_def def = outline_of(SCREE_GEOMETRY_CAPSULE);
    def.length = length;
    def.radius = radius;
    return def;
}

scree_geometry_def regular(uint32_t sides, float radius)
{
    scree_geometry_def def = outline_of(SCREE_GEOMETRY_REGULAR);
    def.sides = sides;
    def.radius = radius;
    return def;
}

scree_geometry_def polygon(const scree_vec2 *points, uint32_t count)
{
    scree_geometry_def def = outline_of(SCREE_GEOMETRY_POLYGON);
    def.points = points;
    def.point_count = count;
    return def;
}

scree_geometry_def chain(const scree_vec2 *points, uint32_t count, uint32_t flags)
{
    scree_geometry_def def = polygon(points, count);
    def.type = SCREE_GEOMETRY_CHAIN;
    def.flags = flags;
    return def;
}

scree_geometry_def rounded(scree_geometry_def outline, float round)
{
    outline.round = round;
    return outline;
}

scree_geometry_def shifted(scree_geometry_def outline, float x, float y)
{
    outline.offset = (scree_vec2){x, y};
    return outline;
}

scree_body add_compound(scree_world *world, const scree_geometry_def *outlines, uint32_t count,
                        body_spec spec)
{
    scree_shape_def shapes[16];
    cr_assert_leq(count, COUNT(shapes));
    for (uint32_t i = 0; i < count; i++) {
        scree_shape_def_init(&shapes[i], sizeof *shapes);
        shapes[i].density = spec.density;
        shapes[i].friction = spec.friction;
        shapes[i].static_friction = spec.static_friction;
        shapes[i].restitution = spec.restitution;
        shapes[i].category = spec.category;
        shapes[i].mask = spec.mask;
    }
    scree_body_def def;
    scree_body_def_init(&def, sizeof def);
    def.type = spec.type;
    def.position = spec.at;
    def.offset = spec.offset;
    def.angle = spec.angle;
    def.velocity = spec.velocity;
    def.angular_velocity = spec.spin;
    def.linear_damping = spec.linear_damping;
    def.angular_damping = spec.angular_damping;
    def.gravity_scale = spec.gravity_scale;
    def.flags = spec.flags;
    def.shapes = shapes;
    def.shape_count = count;

    scree_body body = {0};
    scree_error error = {0};
    scree_geometry *geometries = &shapes->geometry;
    if (scree_geometries_create(world, outlines, count, geometries, sizeof *shapes, &error) ||
        scree_body_create(world, &def, &body, &error) ||
        scree_geometries_release(world, geometries, sizeof *shapes, count, &error))
        cr_assert_fail("%s", error.message);
    return body;
}

scree_body add_assorted(scree_world *world, uint32_t kind, float reach, body_spec spec)
{
    float r = reach, side = 0.7F * r, inner = -0.1F * r;
    const scree_vec2 letter[] = {{-side, -side}, {side, -side}, {side, inner},
                                 {inner, inner}, {inner, side}, {-side, side}};
    scree_vec2 star[10];
    for (uint32_t i = 0; i < COUNT(star); i++) {
        float angle = 0.2F * (float)M_PI * (float)i, radius = i % 2 ? 0.5F * r : r;
        star[i] = (scree_vec2){radius * cosf(angle), radius * sinf(angle)};
    }
    const scree_geometry_def outlines[] = {circle(r),
                                           box(1.6F * r, 1.2F * r),
                                           capsule(1.2F * r, 0.4F * r),
                                           regular(3, r),
                                           regular(6, r),
                                           rounded(box(r, r), 0.25F * r),
                                           box(1.98F * r, 0.2F * r),
                                           polygon(letter, COUNT(letter)),
                                           polygon(star, COUNT(star)),
                                           shifted(circle(0.45F * r), -0.45F * r, 0),
                                           shifted(box(0.8F * r, 0.5F * r), 0.4F * r, 0),
                                           shifted(regular(3, 0.45F * r), 0, 0.5F * r)};
    return add_compound(world, &outlines[kind], kind == ASSORTED_KINDS - 1 ? 3 : 1, spec);
}

void add_heap(scree_world *world, uint32_t count)
{
    const scree_geometry_def outlines[] = {circle(0.4F), box(0.7F, 0.5F), capsule(0.4F, 0.2F),
                                           regular(5, 0.45F), regular(3, 0.45F)};
    uint32_t columns = 1 + (uint32_t)sqrt(4.0 * count);
    add_ground(world);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t row = i / columns;
        add_body(world, outlines[i % COUNT(outlines)], .angle = (float)(i % 7),
                 .at = {(float)(i % columns) - 0.5F * (float)columns, 0.5F + (float)row});
    }
}

void step(scree_world *world, int count)
{
    scree_error error = {0};
    for (int i = 0; i < count; i++)
        if (scree_world_step(world, DT, &error) != SCREE_OK)
            cr_assert_fail("%s", error.message);
}

scree_body_state state_of(const scree_world *world, scree_body body)
{
    scree_body_state state = {0};
    scree_error error = {0};
    if (scree_body_get_state(world, body, &state, sizeof state, &error) != SCREE_OK)
        cr_assert_fail("%s", error.message);
    return state;
}

scree_stats stats_of(const scree_world *world)
{
    scree_stats stats;
    scree_world_get_stats(world, &stats, sizeof stats);
    return stats;
}

double speed_of(const scree_world *world, scree_body body)
{
    scree_vec2 velocity = state_of(world, body).velocity.linear;
    return (double)hypotf(velocity.x, velocity.y);
}

double kinetic_energy(const scree_world *world, scree_body body)
{
    scree_body_state s = state_of(world, body);
    return ((double)s.mass * pow(speed_of(world, body), 2) +
            (double)s.inertia * pow((double)s.velocity.angular, 2)) /
           2;
}

scree_shape first_shape(const scree_world *world, scree_body body)
{
    scree_shape shape = {0};
    assert_ok(scree_body_get_shapes(world, body, &shape, 1, NULL, NULL));
    return shape;
}

void set_shape_flags(scree_world *world, scree_body body, uint32_t flags)
{
    scree_shape shape = first_shape(world, body);
    assert_ok(scree_shapes_set_flags(world, &shape, 0, 1, &flags, 0, NULL));
}
