/* Machines that keep their load moving, after the kinds of scene that Box2D is measured on. */
#include "scene/builtin.h"

#include <math.h>

static uint32_t count_of(double value)
{
    return (uint32_t)fmax(1, ceil(value));
}

/* A sector of a ring about the origin, as a convex shape. */
static scene_shape sector(scene *s, double inner, double outer, double from, double to)
{
    scree_vec2 *points = take(s, 4, sizeof *points);
    for (uint32_t i = 0; points && i < 4; i++)
        points[i] = polar(i == 1 || i == 2 ? outer : inner, i < 2 ? from : to);
    return traced(SCREE_GEOMETRY_POLYGON, points, 4);
}

/* Sets `count` bodies in a ring, row by row from the bottom. */
static void fill_ring(scene *s, uint32_t count, double inner, double outer, double pitch,
                      scene_random *random, scene_shape (*pick)(scene_random *))
{
    int reach = (int)(outer / pitch);
    for (int row = -reach; row <= reach; row++)
        for (int column = -reach; column <= reach && count > 0; column++) {
            double distance = hypot(column, row) * pitch;
            if (distance < inner || distance > outer)
                continue;
            double x = column * pitch + random_uniform(random, -0.01, 0.01);
            add_simple_body(s, body_at(x, row * pitch), pick(random));
            count--;
        }
}

static scene_shape soap_flake(scene_random *random)
{
    (void)random;
    return box_shape(0.25, 0.25);
}

void build_washer(scene *s, uint32_t bodies, scene_random *random)
{
    enum { PLATES = 48, PLATES_PER_TOOTH = 6 };
    const double pitch = 0.3;
    s->settings.steps = 400;
    s->settings.sleep = false;
    double radius = 3 + 0.85 * pitch * sqrt(bodies), hub = radius / 5, tooth = radius / 8;
    scene_body tub = body_at(0, 0);
    tub.def.type = SCREE_BODY_KINEMATIC;
    tub.def.angular_velocity = (float)rounded(2 / sqrt(radius), 4);
    add_simple_body(s, tub, regular_shape(8, rounded(hub, 3)));
    for (int i = 0; i < PLATES; i++) {
        double from = (double)i / PLATES;
        scene_add_shape(s, sector(s, radius, radius + 1, from, from + 1.0 / PLATES));
        if (i % PLATES_PER_TOOTH == 0)
            scene_add_shape(s, sector(s, radius - tooth, radius, from, from + 0.5 / PLATES));
    }
    fill_ring(s, bodies, hub + pitch, radius - tooth - pitch, pitch, random, soap_flake);
}

static scene_shape small_part(scene_random *random)
{
    uint32_t kind = random_below(random, 3);
    if (kind == 0)
        return box_shape(0.3, 0.3);
    return kind == 1 ? circle_shape(0.18) : capsule_shape(0.2, 0.1);
}

void build_spinner(scene *s, uint32_t bodies, scene_random *random)
{
    const double pitch = 0.45;
    s->settings.steps = 400;
    s->settings.sleep = false;
    double radius = 4 + 0.95 * pitch * sqrt(bodies);
    uint32_t plates = count_of(6 * radius);
    scene_body bowl = body_at(0, 0);
    bowl.def.type = SCREE_BODY_STATIC;
    scene_add_body(s, bowl);
    for (uint32_t i = 0; i < plates; i++)
        scene_add_shape(s, sector(s, radius, radius + 1, (double)i / plates, (i + 1.0) / plates));

    /* The bar starts level, above the parts, and is turned by a motor that cannot stall. */
    scene_shape bar = box_shape(rounded(1.6 * radius, 3), 1);
    bar.def.density = 20;
    add_simple_body(s, body_at(0, 0), bar);
    scene_joint axle = joint_at(SCREE_JOINT_REVOLUTE, 0, 1, 0, 0);
    axle.def.angular.motor_speed = (float)rounded(15 / radius, 4);
    axle.def.angular.motor_force = 1e9F;
    scene_add_joint(s, axle);
    fill_ring(s, bodies, 0, radius - pitch, pitch, random, small_part);
}

void build_junkyard(scene *s, uint32_t bodies, scene_random *random)
{
    const double pitch = 0.7;
    s->settings.steps = 400;
    s->settings.sleep = false;
    uint32_t columns = count_of(sqrt(8.0 * bodies)), rows = count_of((double)bodies / columns);
    uint32_t length = count_of(columns * pitch) + 60, height = count_of(rows * pitch) + 4;
    for (uint32_t x = 0; x < length; x++)
        add_slab(s, x + 0.5, -0.5, 1, 1);
    for (uint32_t y = 0; y < 2 * height; y++) {
        add_slab(s, -0.5, y + 0.5, 1, 1);
        add_slab(s, length + 0.5, y + 0.5, 1, 1);
    }

    scree_vec2 *blade = take(s, 3, sizeof *blade);
    if (!blade)
        return;
    blade[0] = point_at(0, 0);
    blade[1] = point_at(8, 0);
    blade[2] = point_at(0, height / 3.0);
    scene_body plough = body_at(1, 0.02);
    plough.def.type = SCREE_BODY_KINEMATIC;
    plough.def.velocity.x = 7;
    add_simple_body(s, plough, traced(SCREE_GEOMETRY_POLYGON, blade, 3));

    for (uint32_t i = 0; i < bodies; i++) {
        uint32_t row = i / columns;
        scene_body junk = body_at(10 + (i % columns + 0.5) * pitch, (row + 0.5) * pitch);
        junk.def.angle = (float)rounded(random_uniform(random, -3, 3), 3);
        uint32_t sides = 4 + random_below(random, 3);
        add_simple_body(s, junk, regular_shape(sides, 0.26 + 0.04 * random_below(random, 3)));
    }
}
