/* What the query benchmarks share. All run on one thread. */
#pragma once

#include "parts.h"
#include "support.h"

#include <math.h>
#include <scree/scree.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static scree_error error;

static inline void check(scree_status status)
{
    if (status != SCREE_OK)
        die(EXIT_FAILURE, "%s", error.message);
}

/* This leaves out the time given to other programs. */
static inline double cpu_ms(void)
{
    return 1e3 * (double)clock() / CLOCKS_PER_SEC;
}

static inline float between(double low, double high)
{
    return (float)(low + (high - low) * drand48());
}

static inline scree_world *empty_world(void)
{
    srand48(1);
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.gravity = (scree_vec2){0, 0};
    scree_world *world = NULL;
    check(scree_world_create(&def, &world, &error));
    return world;
}

typedef struct thing {
    scree_geometry geometry;
    scree_body_type type;
    uint64_t category;
    scree_vec2 at, velocity;
    float angle;
    uint32_t flags;
} thing;

static inline scree_body add_thing(scree_world *world, thing thing)
{
    scree_shape_def shape;
    scree_shape_def_init(&shape, sizeof shape);
    shape.geometry = thing.geometry;
    shape.category = thing.category;
    scree_body_def def;
    scree_body_def_init(&def, sizeof def);
    def.type = thing.type;
    def.position = thing.at;
    def.velocity = thing.velocity;
    def.angle = thing.angle;
    def.flags = thing.flags;
    def.shapes = &shape;
    def.shape_count = 1;
    scree_body body;
    check(scree_bodies_create(world, &def, 1, &body, sizeof body, &error));
    return body;
}

/* A circle, a box and a hexagon, each about 1 m wide. */
static inline void make_outlines(scree_world *world, scree_geometry geometry[3])
{
    static const scree_geometry_type TYPES[] = {SCREE_GEOMETRY_CIRCLE, SCREE_GEOMETRY_BOX,
                                                SCREE_GEOMETRY_REGULAR};
    for (int k = 0; k < 3; k++) {
        scree_geometry_def def;
        scree_geometry_def_init(&def, sizeof def);
        def.type = TYPES[k];
        def.width = def.height = 0.7F;
        check(scree_geometry_create(world, &def, &geometry[k], &error));
    }
}

static inline scree_aabb box_around(scree_vec2 at, float half_width, float half_height)
{
    return (scree_aabb){{at.x - half_width, at.y - half_height},
                        {at.x + half_width, at.y + half_height}};
}

static inline void step_once(scree_world *world)
{
    check(scree_world_step(world, 1.0F / 60, &error));
}
