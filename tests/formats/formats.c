/* Files that each released format wrote, which every later version must open whole. They are never
 * made again: the snapshot is what `scree run version1.json --save` gave. */
#include "scene/scene.h"

#include <criterion/criterion.h>
#include <glib.h>
#include <math.h>
#include <stdlib.h>

#define assert_ok(call) cr_assert_eq(call, SCREE_OK)

static void step(scree_world *world, int count)
{
    for (int i = 0; i < count; i++)
        assert_ok(scree_world_step(world, 1.0F / 60, NULL));
}

/* Where the scene's bodies must be after `time` seconds. */
static void expect_scene_at(const scene_instance *s, double time)
{
    const double places[][2] = {{0, 0},        {-4, 0.5},    {-4, 1.5}, {6, 0}, {time - 15, 0.25},
                                {0, 9 + time}, {0, 7 + time}};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        scree_body_state state;
        assert_ok(scree_body_get_state(s->world, s->bodies[i], &state, sizeof state, NULL));
        scree_vec2 at = state.pose.position;
        cr_expect_lt(hypot((double)at.x - places[i][0], (double)at.y - places[i][1]), 0.005);
        cr_expect_eq(state.awake, i >= 4);
    }
    scree_stats stats;
    scree_world_get_stats(s->world, &stats, sizeof stats);
    cr_expect(stats.shapes == 7 && stats.joints == 1);
}

Test(formats, version_1_opens_and_goes_on)
{
    scene description;
    scene_instance instance;
    assert_ok(scene_load(&description, FORMATS "/version1.json", NULL, NULL));
    assert_ok(scene_instantiate(&description, NULL, &instance, NULL));
    step(instance.world, 240);
    expect_scene_at(&instance, 4);

    char *bytes = NULL;
    size_t size = 0;
    cr_assert(g_file_get_contents(FORMATS "/version1.snapshot", &bytes, &size, NULL));
    assert_ok(scree_world_restore(instance.world, bytes, size, NULL));
    expect_scene_at(&instance, 1.5);
    step(instance.world, 1);
    cr_expect_eq(scree_world_get_sensor_events(instance.world, NULL, 0, 0), 0);
    step(instance.world, 59);
    expect_scene_at(&instance, 2.5);
    g_free(bytes);
    scene_instance_destroy(&instance);
    scene_free(&description);
}

Test(formats, the_first_format_has_a_body_size_of_one)
{
    scree_world_def def;
    scree_world_def_init(&def, sizeof def);
    def.body_size = 0.001F;
    scree_world *world = NULL;
    assert_ok(scree_world_create(&def, &world, NULL));
    char *bytes = NULL;
    size_t size = 0;
    cr_assert(g_file_get_contents(FORMATS "/version1.snapshot", &bytes, &size, NULL));
    assert_ok(scree_world_restore(world, bytes, size, NULL));
    scree_world_get_def(world, &def, sizeof def);
    cr_expect_eq(def.body_size, 1);
    g_free(bytes);
    scree_world_destroy(world);
}
