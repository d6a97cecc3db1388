/* Expected numbers come from Python's `random` module. */
#include "scene/random.h"

#include <criterion/criterion.h>

Test(random, draws_what_python_draws)
{
    scene_random random;
    random_seed(&random, 1);
    cr_assert_eq(random_uniform(&random, 0, 1), 0.13436424411240122);
    cr_assert_eq(random_below(&random, 6), 0);
    double first = random_gauss(&random, 0, 4);
    double second = random_gauss(&random, 0, 4);
    cr_assert_float_eq(first, -0.14898846218895287, 1e-12);
    cr_assert_float_eq(second, 4.6762894892469795, 1e-12);
    for (int i = 0; i < 1000; i++)
        (void)random_uniform(&random, 0, 1);
    cr_assert_eq(random_uniform(&random, 0, 1), 0.9600715716066204);
}

Test(builtin, pile_follows_a_seed_of_more_than_32_bits)
{
    scene s;
    cr_assert_eq(scene_load(&s, "pile", &(scene_choices){.bodies = 3, .seed = 1099511627783}, NULL),
                 SCREE_OK);
    cr_assert_eq(s.body_count, 6);
    cr_expect_eq(s.bodies[3].def.position.x, -1.8659F);
    cr_expect_eq(s.shapes[3].geometry.sides, 8);
    cr_expect_eq(s.shapes[4].geometry.height, 0.545F);
    cr_expect_eq(s.shapes[5].geometry.radius, 0.411F);
    cr_expect_eq(s.bodies[5].def.angle, 2.055F);
    scene_free(&s);
}

Test(builtin, every_scene_runs_with_one_body)
{
    for (size_t i = 0; scene_builtin_at(i); i++) {
        scene s;
        scene_instance instance;
        cr_assert_eq(scene_load(&s, scene_builtin_at(i)->name,
                                &(scene_choices){.bodies = 1, .seed = 1}, NULL),
                     SCREE_OK);
        cr_assert_eq(scene_instantiate(&s, NULL, &instance, NULL), SCREE_OK);
        cr_expect_eq(s.bodies[s.body_count - 1].def.type, SCREE_BODY_DYNAMIC);
        cr_expect_eq(scree_world_step(instance.world, s.settings.dt, NULL), SCREE_OK);
        scene_instance_destroy(&instance);
        scene_free(&s);
    }
}

Test(builtin, equal_outlines_share_a_geometry)
{
    scene s;
    scene_instance instance;
    cr_assert_eq(scene_load(&s, "pyramid", &(scene_choices){.bodies = 3, .seed = 1}, NULL),
                 SCREE_OK);
    cr_assert_eq(scene_instantiate(&s, NULL, &instance, NULL), SCREE_OK);
    cr_expect_neq(instance.geometries[0].id, instance.geometries[1].id);
    cr_expect_eq(instance.geometries[1].id, instance.geometries[3].id);
    scene_instance_destroy(&instance);
    scene_free(&s);
}

Test(builtin, no_bullet_leaves_its_room)
{
    scene s;
    scene_instance instance;
    cr_assert_eq(scene_load(&s, "bullets", &(scene_choices){.bodies = 400, .seed = 1}, NULL),
                 SCREE_OK);
    cr_assert_eq(scene_instantiate(&s, NULL, &instance, NULL), SCREE_OK);
    for (uint32_t step = 0; step < s.settings.steps; step++) {
        cr_assert_eq(scree_world_step(instance.world, s.settings.dt, NULL), SCREE_OK);
        uint32_t escaped = 0;
        for (uint32_t i = 0; i < s.body_count; i++) {
            scree_pose pose = {0};
            (void)scree_body_get_pose(instance.world, instance.bodies[i], &pose, NULL);
            escaped += !scene_in_one_room(s.bodies[i].def.position, pose.position);
        }
        cr_assert_eq(escaped, 0, "%u escaped in step %u", escaped, step);
    }
    scene_instance_destroy(&instance);
    scene_free(&s);
}
