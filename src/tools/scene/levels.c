/* Mixed bodies on the ground that games are made of: separate tiles, long slanted walls and one
 * large outline. Sleep is off, so that every step does the whole work. */
#include "scene/builtin.h"

#include <math.h>

/* A circle, a box, a capsule or a 5- to 8-gon, within `reach` of its centre. */
static void add_mixed_body(scene *s, scene_body body, double reach, float friction,
                           scene_random *random)
{
    double radius = rounded(reach * random_uniform(random, 0.6, 1), 2);
    const scene_shape choices[] = {
        circle_shape(radius),
        box_shape(rounded(1.5 * radius, 3), rounded(1.2 * radius, 3)),
        capsule_shape(radius, radius / 2),
        regular_shape(5 + random_below(random, 4), radius),
    };
    scene_shape shape = choices[random_below(random, 4)];
    shape.def.friction = friction;
    body.def.angle = (float)rounded(random_uniform(random, -3, 3), 3);
    add_simple_body(s, body, shape);
}

static void add_static(scene *s, scene_body body, scene_shape shape, float friction)
{
    body.def.type = SCREE_BODY_STATIC;
    shape.def.friction = friction;
    add_simple_body(s, body, shape);
}

/* A track falls by one in four for twelve tiles, and is then level for four. */
enum { SLOPE_TILES = 12, PERIOD = 16, RUN_OUT = 80, TRACK_SPACING = 6 };
/* Below the mean slope of 3 in 16, so that what cannot roll keeps sliding. */
static const float TRACK_FRICTION = 0.15F;

static double track_height(uint32_t column)
{
    uint32_t periods = column / PERIOD;
    return -0.25 * (periods * SLOPE_TILES + fmin(column % PERIOD, SLOPE_TILES));
}

/* What lies below the surface in one square of the grid, and a whole tile under that. */
static void add_track_column(scene *s, uint32_t column, double y)
{
    double base = ceil(track_height(column)) - 1;
    double left = track_height(column) - base, right = track_height(column + 1) - base;
    scene_shape top = box_shape(1, 1);
    if (right < left) {
        scree_vec2 *points = take(s, 4, sizeof *points);
        if (!points)
            return;
        points[0] = point_at(-0.5, left - 0.5);
        points[1] = point_at(-0.5, -0.5);
        points[2] = point_at(0.5, -0.5);
        points[3] = point_at(0.5, right - 0.5);
        top = traced(SCREE_GEOMETRY_POLYGON, points, right > 0 ? 4 : 3);
    }
    add_static(s, body_at(column + 0.5, y + base + 0.5), top, TRACK_FRICTION);
    add_static(s, body_at(column + 0.5, y + base - 0.5), box_shape(1, 1), TRACK_FRICTION);
}

/* Tracks lie one above another. Each runs on past its bodies, and ends in a wall. */
void build_level(scene *s, uint32_t bodies, scene_random *random)
{
    const double pitch = 1.25;
    s->settings.sleep = false;
    uint32_t per_track = (uint32_t)ceil(sqrt(8.0 * bodies));
    uint32_t columns = (uint32_t)ceil(per_track * pitch) + RUN_OUT;
    for (uint32_t track = 0; track * per_track < bodies; track++) {
        double y = track * TRACK_SPACING;
        for (uint32_t column = 0; column < columns; column++)
            add_track_column(s, column, y);
        double end = ceil(track_height(columns - 1));
        for (int row = -2; row < TRACK_SPACING - 2; row++)
            add_slab(s, columns + 0.5, y + end + row + 0.5, 1, 1);
    }
    for (uint32_t i = 0; i < bodies; i++) {
        uint32_t track = i / per_track;
        double x = (i % per_track + 0.5) * pitch;
        scene_body body = body_at(x, track * TRACK_SPACING + track_height((uint32_t)x) + 0.6);
        body.def.velocity.x = 3;
        add_mixed_body(s, body, 0.45, TRACK_FRICTION, random);
    }
}

/* Two ramps, which are 100 long for 20,000 bodies, rise from a throat at y = 0 to upright walls.
 * The bodies start between them and drain into a bin. */
void build_hopper(scene *s, uint32_t bodies, scene_random *random)
{
    const double pitch = 0.8, slope = 0.7, thickness = 0.5;
    const float friction = 0.3F;
    s->settings.sleep = false;
    double length = rounded(fmax(sqrt(bodies / 2.0), 10), 1), throat = 0.5 + 0.06 * length;
    double half_width = throat + length * cos(slope);
    double bottom = -0.5 * length, top = 1.5 * length;
    add_slab(s, 0, bottom - 1, rounded(2 * half_width + 4, 3), 2);
    for (int side = -1; side <= 1; side += 2) {
        add_slab(s, side * (half_width + 1), (top + bottom) / 2, 2, rounded(top - bottom, 3));
        scene_body ramp = body_at(side * (throat + half_width) / 2, length * sin(slope) / 2);
        ramp.def.angle = (float)(side * slope);
        add_static(s, ramp, shifted(box_shape(length, thickness), 0, -thickness / 2), friction);
    }
    for (uint32_t row = 0; bodies > 0; row++) {
        double y = (row + 1) * pitch;
        double room = fmin(throat + y / tan(slope), half_width) - pitch / 2;
        uint32_t columns = (uint32_t)(2 * room / pitch);
        for (uint32_t i = 0; i < columns && bodies > 0; i++, bodies--)
            add_mixed_body(s, body_at((i - (columns - 1) / 2.0) * pitch, y), 0.35, friction,
                           random);
    }
}

enum { LAND_POINTS = 2000, LAND_COLUMNS = 1200 };
static const double LAND_WIDTH = 1000, LAND_DEPTH = 40;

static double land_height(double x)
{
    return 4 * sin(x / 37) + 1.2 * sin(x / 7.3) + 0.2 * sin(x / 0.61);
}

/* Its first and last points on top are raised, so that nothing rolls off. */
static void add_land(scene *s, double rim)
{
    scree_vec2 *points = take(s, LAND_POINTS, sizeof *points);
    if (!points)
        return;
    uint32_t last = LAND_POINTS - 3;
    for (uint32_t i = 0; i <= last; i++) {
        double x = LAND_WIDTH * ((double)i / last - 0.5);
        points[i] = point_at(x, land_height(x) + (i == 0 || i == last ? rim : 0));
    }
    points[last + 1] = point_at(LAND_WIDTH / 2 + 2, -LAND_DEPTH);
    points[last + 2] = point_at(-LAND_WIDTH / 2 - 2, -LAND_DEPTH);
    scene_shape land = traced(SCREE_GEOMETRY_POLYGON, points, LAND_POINTS);
    add_static(s, body_at(0, 0), land, land.def.friction);
}

/* The land is the same for any number of bodies, which fall on it in more rows. */
void build_terrain(scene *s, uint32_t bodies, scene_random *random)
{
    const double pitch = 0.82;
    s->settings.sleep = false;
    uint32_t rows = (bodies + LAND_COLUMNS - 1) / LAND_COLUMNS;
    add_land(s, 3 + rows * pitch);
    uint32_t columns = (bodies + rows - 1) / rows;
    for (uint32_t i = 0; i < bodies; i++) {
        uint32_t row = i / columns;
        double x = (i % columns - (columns - 1) / 2.0) * pitch;
        add_mixed_body(s, body_at(x, land_height(x) + 1 + row * pitch), 0.35, 0.6F, random);
    }
}
