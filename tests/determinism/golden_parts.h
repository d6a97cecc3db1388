/* Short ways to make the golden scene. A call that fails ends the program. */
#pragma once

#include <scree/scree.h>
#include <stdio.h>
#include <stdlib.h>

/* A shape's tag, by which events show what took part in them. */
enum role {
    PLAIN,
    BULLET,
    PLANK,
    CHAIN,
    BOWL,
    CONCAVE,
    ONE_WAY,
    TILE,
    CONVEYOR,
    SLEEPER,
    BALL,
    ROLES
};

enum { ALL_EVENTS = SCREE_SHAPE_CONTACT_EVENTS | SCREE_SHAPE_HIT_EVENTS };

static scree_error error;

static void require(scree_status status)
{
    if (status != SCREE_OK) {
        fprintf(stderr, "golden: %s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

/* In [-1, 1), and exact in a float. */
static float next_random(uint32_t *seed)
{
    *seed = *seed * 1664525U + 1013904223U;
    return (float)(*seed >> 16) / 32768 - 1;
}

static scree_shape_def shape_of(scree_world *world, scree_geometry_def outline, enum role role,
                                uint32_t flags)
{
    scree_shape_def shape;
    scree_shape_def_init(&shape, sizeof shape);
    outline.size = sizeof outline;
    require(scree_geometry_create(world, &outline, &shape.geometry, &error));
    shape.tag = role;
    shape.flags = flags;
    return shape;
}

static scree_geometry_def box(float width, float height)
{
    return (scree_geometry_def){.type = SCREE_GEOMETRY_BOX, .width = width, .height = height};
}

static scree_geometry_def circle(float radius)
{
    return (scree_geometry_def){.type = SCREE_GEOMETRY_CIRCLE, .radius = radius};
}

static scree_body_def body_at(scree_body_type type, float x, float y)
{
    scree_body_def def;
    scree_body_def_init(&def, sizeof def);
    def.type = type;
    def.position = (scree_vec2){x, y};
    return def;
}

/* Its tag is the number of bodies before it, which does not depend on how handles are given out. */
static scree_body add_body(scree_world *world, scree_body_def def, const scree_shape_def *shapes,
                           uint32_t shape_count)
{
    scree_stats stats;
    scree_world_get_stats(world, &stats, sizeof stats);
    def.tag = stats.bodies;
    def.shapes = shapes;
    def.shape_count = shape_count;
    scree_body body;
    require(scree_body_create(world, &def, &body, &error));
    return body;
}

static void add_static(scree_world *world, float x, float y, scree_shape_def shape)
{
    add_body(world, body_at(SCREE_BODY_STATIC, x, y), &shape, 1);
}
