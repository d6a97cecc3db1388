/* Many worlds in one call: each tries another throw, to find the one that slides a box 5 m. */
#include "common.h"

#include <math.h>

enum { WORLDS = 1000, THREADS = 1 };
static const float GOAL = 5;

static float speed_of_throw(int i)
{
    return 0.01F * (float)i;
}

int main(void)
{
    static scree_world *worlds[WORLDS];
    static scree_body boxes[WORLDS];
    for (int i = 0; i < WORLDS; i++) {
        check(scree_world_create(NULL, &worlds[i], &error));
        add_box(worlds[i], SCREE_BODY_STATIC, (scree_vec2){0, -1}, (scree_vec2){40, 2});
        boxes[i] =
            add_box(worlds[i], SCREE_BODY_DYNAMIC, (scree_vec2){0, 0.25F}, (scree_vec2){1, 0.5F});
        scree_velocity thrown = {{speed_of_throw(i), 0}, 0};
        check(scree_body_set_velocity(worlds[i], boxes[i], thrown, &error));
    }

    for (int frame = 0; frame < 120; frame++)
        check(scree_worlds_step(worlds, WORLDS, DT, THREADS, NULL, &error));

    float best_speed = 0, least_miss = INFINITY;
    for (int i = 0; i < WORLDS; i++) {
        scree_pose pose;
        check(scree_body_get_pose(worlds[i], boxes[i], &pose, &error));
        if (fabsf(pose.position.x - GOAL) < least_miss) {
            least_miss = fabsf(pose.position.x - GOAL);
            best_speed = speed_of_throw(i);
        }
        scree_world_destroy(worlds[i]);
    }
    float exact = sqrtf(2 * 0.6F * 10 * GOAL); /* v^2 = 2 mu g d */
    printf("throw at %.2f m/s; theory says %.2f\n", (double)best_speed, (double)exact);
    return fabsf(best_speed - exact) < 0.05F ? EXIT_SUCCESS : EXIT_FAILURE;
}
