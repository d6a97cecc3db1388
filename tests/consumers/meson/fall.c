/* After a second of free fall, a body moves at 10 m/s. */
#include <scree/scree.h>

int main(void)
{
    scree_body_def def;
    scree_body_def_init(&def, sizeof def);
    scree_world *world;
    scree_body body;
    if (scree_world_create(NULL, &world, NULL) || scree_body_create(world, &def, &body, NULL))
        return 1;
    for (int i = 0; i < 60; i++)
        scree_world_step(world, 1.0F / 60, NULL);
    scree_velocity velocity = {0};
    scree_bodies_get_velocities(world, &body, 0, 1, &velocity, sizeof velocity, NULL);
    scree_world_destroy(world);
    return velocity.linear.y > -10.01F && velocity.linear.y < -9.99F ? 0 : 1;
}
