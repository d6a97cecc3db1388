/* Stars, L shapes, crescents and rings fall into a valley of rolling ground. */
#include "scene/builtin.h"

#include <math.h>
#include <stdlib.h>

enum { RING_SIDES = 10, CRESCENT_LINKS = 6, SIZES = 5 };
static const double PITCH = 1.6, GROUND_LINK = 0.8;

static scene_shape star(scene *s, double radius)
{
    scree_vec2 *points = take(s, 10, sizeof *points);
    for (uint32_t i = 0; points && i < 10; i++)
        points[i] = polar(i % 2 ? 0.48 * radius : radius, i / 10.0);
    return traced(SCREE_GEOMETRY_POLYGON, points, 10);
}

static scene_shape letter_l(scene *s, double radius)
{
    static const double corners[6][2] = {{-0.7, -0.7}, {0.7, -0.7}, {0.7, -0.2},
                                         {-0.2, -0.2}, {-0.2, 0.7}, {-0.7, 0.7}};
    scree_vec2 *points = take(s, 6, sizeof *points);
    for (uint32_t i = 0; points && i < 6; i++)
        points[i] = point_at(radius * corners[i][0], radius * corners[i][1]);
    return traced(SCREE_GEOMETRY_POLYGON, points, 6);
}

/* The inner edge is the outer arc, moved in towards its middle. */
static scene_shape crescent(scene *s, double radius)
{
    scree_vec2 *points = take(s, 2 * (size_t)CRESCENT_LINKS, sizeof *points);
    for (uint32_t i = 0; points && i < CRESCENT_LINKS; i++) {
        double along = (double)i / CRESCENT_LINKS;
        points[i] = polar(radius, 0.6 * along);
        points[CRESCENT_LINKS + i] =
            polar(radius * (1 - 0.55 * sin(M_PI * along)), 0.6 * (1 - along));
    }
    return traced(SCREE_GEOMETRY_POLYGON, points, 2 * CRESCENT_LINKS);
}

static scree_vec2 *circle_points(scene *s, double radius)
{
    scree_vec2 *points = take(s, RING_SIDES, sizeof *points);
    for (uint32_t i = 0; points && i < RING_SIDES; i++)
        points[i] = polar(radius, (double)i / RING_SIDES);
    return points;
}

static scene_shape ring(scene *s, double radius)
{
    scene_shape shape = traced(SCREE_GEOMETRY_POLYGON, circle_points(s, 0.85 * radius), RING_SIDES);
    scree_ring *hole = take(s, 1, sizeof *hole);
    if (hole) {
        *hole = (scree_ring){circle_points(s, 0.5 * radius), RING_SIDES};
        shape.geometry.holes = hole;
        shape.geometry.hole_count = 1;
    }
    return shape;
}

/* Hills below y = 0, between two cliffs. */
static void add_valley(scene *s, double width, double height)
{
    uint32_t links = (uint32_t)ceil(width / GROUND_LINK);
    scree_vec2 *points = take(s, links + 3, sizeof *points);
    if (!points)
        return;
    points[0] = point_at(-width / 2 - 1, height);
    for (uint32_t i = 0; i <= links; i++) {
        double x = width * ((double)i / links - 0.5);
        points[i + 1] = point_at(x, -2 - 1.4 * cos(x / 4) + 0.5 * sin(x / 1.7));
    }
    points[links + 2] = point_at(width / 2 + 1, height);
    scene_body ground = body_at(0, 0);
    ground.def.type = SCREE_BODY_STATIC;
    add_simple_body(s, ground, traced(SCREE_GEOMETRY_CHAIN, points, links + 3));
}

void build_concave(scene *s, uint32_t bodies, scene_random *random)
{
    static scene_shape (*const kinds[])(scene *, double) = {star, letter_l, crescent, ring};
    uint32_t columns = (uint32_t)ceil(sqrt(3.0 * bodies));
    uint32_t rows = (bodies + columns - 1) / columns;
    add_valley(s, columns * PITCH + 1, (rows + 1) * PITCH);
    for (uint32_t i = 0; i < bodies && !s->out_of_memory; i++) {
        uint32_t row = i / columns;
        scene_body body = body_at((i % columns - (columns - 1) / 2.0) * PITCH, (row + 0.5) * PITCH);
        body.def.angle = (float)rounded(random_uniform(random, -3, 3), 3);
        double radius = 0.55 + 0.05 * random_below(random, SIZES);
        add_simple_body(s, body, kinds[random_below(random, 4)](s, radius));
    }
}
