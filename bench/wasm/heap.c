/* Prints the mean time of a step, in ms, as 10,000 boxes and circles fall into a bin. It needs only
 * the library, and runs on the baseline kernels, so that every system does the same work. */
#include <scree/scree.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 100, STEPS = 300 };

static scree_error error;

static void require(scree_status status)
{
    if (status != SCREE_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static void add(scree_world *world, scree_body_type type, scree_geometry geometry, scree_vec2 at)
{
    scree_shape_def shape;
    scree_shape_def_init(&shape, sizeof shape);
    shape.geometry = geometry;
    scree_body_def body;
    scree_body_def_init(&body, sizeof body);
    body.type = type;
    body.position = at;
    body.shapes = &shape;
    body.shape_count = 1;
    require(scree_body_create(world, &body, &(scree_body){0}, &error));
}

int main(void)
{
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.isa = SCREE_ISA_BASELINE;
    def.sleep = 0;
    scree_world *world = NULL;
    require(scree_world_create(&def, &world, &error));
    scree_geometry wall;
    scree_geometry grain[2];
    require(scree_geometry_create_box(world, SIDE, SIDE, &wall, &error));
    require(scree_geometry_create_box(world, 0.5F, 0.4F, &grain[0], &error));
    require(scree_geometry_create_circle(world, 0.25F, &grain[1], &error));
    for (int side = -1; side <= 1; side++)
        add(world, SCREE_BODY_STATIC, wall,
            (scree_vec2){(float)(side * SIDE), side ? SIDE / 2.0F : -SIDE / 2.0F});
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            add(world, SCREE_BODY_DYNAMIC, grain[(row + column) % 2],
                (scree_vec2){0.9F * (float)column - 45 + 0.3F * (float)(row % 3),
                             0.5F + 0.55F * (float)row});
    double ms = 0;
    for (int i = 0; i < STEPS; i++) {
        require(scree_world_step(world, 1.0F / 60, &error));
        scree_stats stats;
        scree_world_get_stats(world, &stats, sizeof stats);
        ms += stats.step_ms;
    }
    printf("%.2f\n", ms / STEPS);
    scree_world_destroy(world);
}
