/* SCREE_ROUNDS multiplies the seeds, and every eighth has the scene's full size. */
#include "dice.h"
#include "scene/scene.h"

#include <criterion/criterion.h>

Test(heaps, of_concave_bodies_come_to_rest_and_sleep)
{
    for (uint32_t seed = 1; seed <= seeds(6); seed++) {
        scene s;
        scene_instance instance;
        cr_assert_eq(scene_load(&s, "concave",
                                &(scene_choices){.bodies = seed % 8 == 0 ? 0 : 500, .seed = seed},
                                NULL),
                     SCREE_OK);
        cr_assert_eq(scene_instantiate(&s, NULL, &instance, NULL), SCREE_OK);
        scree_stats stats = {.awake = 1};
        for (int i = 0; i < 2400 && stats.awake; i++) {
            cr_assert_eq(scree_world_step(instance.world, s.settings.dt, NULL), SCREE_OK);
            scree_world_get_stats(instance.world, &stats, sizeof stats);
        }
        cr_expect_eq(stats.awake, 0, "seed %u: %u are awake after 40 s", seed, stats.awake);
        scene_instance_destroy(&instance);
        scene_free(&s);
    }
}
