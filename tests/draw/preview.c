#include "draw/preview.h"
#include "worlds.h"

#include <criterion/criterion.h>

static preview preview_of(const char *text)
{
    test_world w = world_after(text, 0);
    uint64_t before = scree_world_hash(w.instance.world);
    preview found;
    cr_assert_eq(preview_run(w.instance.world, &w.description.settings,
                             (world_style){.colouring = BY_SPEED}, &found, NULL),
                 SCREE_OK);
    cr_expect_eq(scree_world_hash(w.instance.world), before);
    world_free(&w);
    return found;
}

/* In 2 s it falls 20 m and reaches 20 m/s. */
Test(preview, holds_the_whole_fall_of_a_ball)
{
    preview found = preview_of("{'steps': 120, 'bodies': [{'shapes': [{'circle': 0.5}]}]}");
    cr_expect_eq(found.steps, 120);
    cr_expect(found.frame.max.y > 0.5F && found.frame.max.y < 5);
    cr_expect(found.frame.min.y < -20.5F && found.frame.min.y > -25);
    cr_expect_float_eq(found.scales[SPEED].top, 20, 1e-3);
}

#define PEG "{'type': 'static', 'position': [3, -5], 'shapes': [{'circle': 1}]}"

Test(preview, lets_go_of_a_ball_that_has_fallen_past_the_scenery)
{
    preview found =
        preview_of("{'steps': 300, 'bodies': [{'shapes': [{'circle': 0.5}]}, " PEG "]}");
    cr_expect(found.frame.min.y < -5 && found.frame.min.y > -10);
}

Test(preview, holds_a_pendulum_that_swings_below_the_scenery)
{
    preview found = preview_of(
        "{'steps': 300, 'bodies': [{'position': [20, 0], 'shapes': [{'circle': 0.5}]}, " PEG "], "
        "'joints': [{'type': 'distance', 'bodies': [null, 0], 'anchors': [[0, 0], [20, 0]]}]}");
    cr_expect(found.frame.min.y < -20.5F && found.frame.min.x < -19);
}

Test(preview, of_an_endless_run_ends)
{
    preview found = preview_of("{'steps': 100000000, 'gravity': [0, 0], 'bodies': [" PEG "]}");
    cr_expect(found.steps > 1000 && found.steps < 100000);
}
