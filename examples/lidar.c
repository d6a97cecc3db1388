/* A robot scans a round room with one batch of rays, and finds the nearest thing: a post. */
#include "common.h"

#include <math.h>

enum { BEAMS = 3600, WALL_POINTS = 90 };
static const float RANGE = 20;

static scree_vec2 polar(float radius, int step, int steps)
{
    float angle = 6.2831853F * (float)step / (float)steps;
    return (scree_vec2){radius * cosf(angle), radius * sinf(angle)};
}

static scree_body add(scree_world *world, const scree_geometry_def *outline, scree_vec2 at)
{
    scree_shape_def shape;
    scree_shape_def_init(&shape, sizeof shape);
    check(scree_geometry_create(world, outline, &shape.geometry, &error));
    scree_body_def def;
    scree_body_def_init(&def, sizeof def);
    def.type = SCREE_BODY_KINEMATIC;
    def.position = at;
    def.shapes = &shape;
    def.shape_count = 1;
    scree_body body;
    check(scree_body_create(world, &def, &body, &error));
    return body;
}

int main(void)
{
    scree_world *world = NULL;
    check(scree_world_create(NULL, &world, &error));
    scree_geometry_def outline;
    scree_geometry_def_init(&outline, sizeof outline); /* a circle of radius 0.5 */
    scree_body robot = add(world, &outline, (scree_vec2){0, 0});
    scree_body post = add(world, &outline, (scree_vec2){3, 4});

    /* A loop that runs anticlockwise is solid outside. */
    scree_vec2 wall[WALL_POINTS];
    for (int i = 0; i < WALL_POINTS; i++)
        wall[i] = polar(10, i, WALL_POINTS);
    outline.type = SCREE_GEOMETRY_CHAIN;
    outline.flags = SCREE_GEOMETRY_LOOP;
    outline.points = wall;
    outline.point_count = WALL_POINTS;
    add(world, &outline, (scree_vec2){0, 0});

    static scree_ray rays[BEAMS];
    static scree_query_hit hits[BEAMS];
    for (int i = 0; i < BEAMS; i++)
        rays[i] = (scree_ray){{0, 0}, polar(RANGE, i, BEAMS)};
    scree_query_def scan;
    scree_query_def_init(&scan, sizeof scan);
    scan.filters = &(scree_query_filter){.category = 1, .mask = UINT64_MAX, .ignored = robot};
    scan.hits = hits;
    check(scree_world_cast_rays(world, &scan, rays, sizeof *rays, BEAMS, &error));

    int echoes = 0;
    scree_query_hit nearest = {.fraction = 1};
    for (int i = 0; i < BEAMS; i++) {
        echoes += hits[i].shape.id != 0;
        if (hits[i].shape.id && hits[i].fraction < nearest.fraction)
            nearest = hits[i];
    }
    float distance = nearest.fraction * RANGE;
    printf("%d echoes; the nearest is %.2f m away\n", echoes, (double)distance);
    scree_world_destroy(world);
    return echoes == BEAMS && nearest.body.id == post.id && fabsf(distance - 4.5F) < 0.01F
               ? EXIT_SUCCESS
               : EXIT_FAILURE;
}
