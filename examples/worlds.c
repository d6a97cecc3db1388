/* A batch: each copy of a world tries another throw, to find the one that slides a box 5 m. */
#include "common.h"

#include <math.h>

enum { COPIES = 1000 };
static const float GOAL = 5;

int main(void)
{
    scree_world *world;
    check(scree_world_create(NULL, &world, &error));
    add_box(world, SCREE_BODY_STATIC, (scree_vec2){0, -1}, (scree_vec2){40, 2});
    scree_body box =
        add_box(world, SCREE_BODY_DYNAMIC, (scree_vec2){0, 0.25F}, (scree_vec2){1, 0.5F});
    scree_batch *batch;
    check(scree_batch_create(world, COPIES, &batch, &error));
    scree_world_destroy(world);

    static scree_velocity throws[COPIES];
    for (int i = 0; i < COPIES; i++)
        throws[i].linear.x = 0.01F * (float)i;
    check(scree_batch_set_velocities(batch, NULL, &box, 1, throws,
                                     (scree_strides){.copy = sizeof *throws}, &error));

    for (int frame = 0; frame < 120; frame++)
        check(scree_batch_step(batch, DT, &error));

    static scree_pose poses[COPIES];
    check(scree_batch_get_poses(batch, &box, 1, poses,
                                (scree_strides){sizeof *poses, sizeof *poses}, &error));
    scree_batch_destroy(batch);

    int best = 0;
    for (int i = 1; i < COPIES; i++)
        if (fabsf(poses[i].position.x - GOAL) < fabsf(poses[best].position.x - GOAL))
            best = i;
    float speed = throws[best].linear.x, exact = sqrtf(2 * 0.6F * 10 * GOAL); /* v^2 = 2 mu g d */
    printf("throw at %.2f m/s; theory says %.2f\n", (double)speed, (double)exact);
    return fabsf(speed - exact) < 0.05F ? EXIT_SUCCESS : EXIT_FAILURE;
}
