/* A heap that is large enough to be stepped on several threads. */
#pragma once

#include <scree/scree.h>

static scree_world *make_heap(uint32_t threads)
{
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.threads = threads;
    scree_world *world = NULL;
    if (scree_world_create(&def, &world, NULL) != SCREE_OK)
        return NULL;
    scree_shape_def shape;
    scree_shape_def_init(&shape, sizeof shape);
    scree_geometry_create_box(world, 1, 1, &shape.geometry, NULL);
    scree_body_def body;
    scree_body_def_init(&body, sizeof body);
    body.shapes = &shape;
    body.shape_count = 1;
    for (int row = 0; row < 20; row++)
        for (int column = 0; column < 100; column++) {
            body.type = row ? SCREE_BODY_DYNAMIC : SCREE_BODY_STATIC;
            body.position = (scree_vec2){(float)column, (float)row};
            scree_body_create(world, &body, &(scree_body){0}, NULL);
        }
    return world;
}

/* Returns how many threads the last step ran on, or 0 if one failed. */
static uint32_t step_heap(scree_world *world)
{
    for (int i = 0; i < 3; i++)
        if (scree_world_step(world, 1.0F / 60, NULL) != SCREE_OK)
            return 0;
    scree_stats stats;
    scree_world_get_stats(world, &stats, sizeof stats);
    return stats.workers;
}
