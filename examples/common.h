/* What the examples share. */
#pragma once

#include <scree/scree.h>
#include <stdio.h>
#include <stdlib.h>

static const float DT = 1.0F / 60;

static scree_error error;

static inline void check(scree_status status)
{
    if (status == SCREE_OK)
        return;
    (void)fprintf(stderr, "%s\n", error.message);
    exit(EXIT_FAILURE);
}

static inline scree_body add_box(scree_world *world, scree_body_type type, scree_vec2 at,
                                 scree_vec2 size)
{
    scree_shape_def shape;
    scree_shape_def_init(&shape, sizeof shape);
    check(scree_geometry_create_box(world, size.x, size.y, &shape.geometry, &error));
    scree_body_def def;
    scree_body_def_init(&def, sizeof def);
    def.type = type;
    def.position = at;
    def.shapes = &shape;
    def.shape_count = 1;
    scree_body body;
    check(scree_body_create(world, &def, &body, &error));
    return body;
}
