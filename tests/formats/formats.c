/* Files that each released format wrote, which every later version must open whole. They are never
 * made again: the snapshot is what `scree run version1.json --save` gave. */
#include "scene/file.h"
#include "scene/scene.h"
#include "support.h"

#include <stdlib.h>

/* Where the scene's bodies must be after `time` seconds. */
static void expect_scene_at(const scene_instance *s, double time)
{
    const double places[][2] = {{0, 0},        {-4, 0.5},    {-4, 1.5}, {6, 0}, {time - 15, 0.25},
                                {0, 9 + time}, {0, 7 + time}};
    for (uint32_t i = 0; i < COUNT(places); i++) {
        scree_body_state state = state_of(s->world, s->bodies[i]);
        expect_near(state.pose.position.x, places[i][0], 0.005);
        expect_near(state.pose.position.y, places[i][1], 0.005);
        cr_expect_eq(state.awake, i >= 4);
    }
    cr_expect(stats_of(s->world).shapes == 7 && stats_of(s->world).joints == 1);
}

Test(formats, version_1_opens_and_goes_on)
{
    scene description;
    scene_instance instance;
    assert_ok(scene_load(&description, FORMATS "/version1.json", 0, 1, NULL));
    assert_ok(scene_instantiate(&description, NULL, &instance, NULL));
    step(instance.world, 240);
    expect_scene_at(&instance, 4);

    char *bytes = NULL;
    size_t size = 0;
    assert_ok(scene_read_file(FORMATS "/version1.snapshot", &bytes, &size, NULL));
    assert_ok(scree_world_restore(instance.world, bytes, size, NULL));
    expect_scene_at(&instance, 1.5);
    step(instance.world, 1);
    cr_expect_eq(scree_world_get_sensor_events(instance.world, NULL, 0, 0), 0);
    step(instance.world, 59);
    expect_scene_at(&instance, 2.5);
    free(bytes);
    scene_instance_destroy(&instance);
    scene_free(&description);
}
