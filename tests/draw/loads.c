/* Pressures and force chains, against statics. Every density is 1. */
#include "draw/loads.h"
#include "worlds.h"

#include <criterion/criterion.h>
#include <stdlib.h>

#define FLOOR "{'type': 'static', 'position': [0, -0.5], 'shapes': [{'box': [9, 1]}]}, "

static test_world w;
static world_loads loads;

static void measure_asleep(const char *text)
{
    w = world_after(text, 120);
    scree_stats stats;
    scree_world_get_stats(w.instance.world, &stats, sizeof stats);
    cr_assert_eq(stats.awake, 0);
    listing scratch = {0};
    cr_assert_eq(loads_measure(&loads, w.instance.world, &scratch, NULL), SCREE_OK);
    free(scratch.records);
}

static void expect_pressure(int body, double expected)
{
    double pressure = (double)loads_pressure(&loads, w.instance.bodies[body]);
    cr_expect_float_eq(pressure, expected, 0.02 * expected, "body %d has %g", body, pressure);
}

static void free_all(void)
{
    loads_free(&loads);
    world_free(&w);
}

TestSuite(loads, .fini = free_all);

/* The stress is vertical, and the weight above a point over the width. Pressure is half its mean.
 */
Test(loads, the_pressure_in_a_stack_is_half_the_weight_above_over_the_width)
{
    measure_asleep("{'bodies': [" FLOOR "{'position': [0, 0.5], 'shapes': [{'box': [2, 1]}]}, "
                   "{'position': [0, 1.5], 'shapes': [{'box': [2, 1]}]}]}");
    expect_pressure(1, 15.0 / 2);
    expect_pressure(2, 5.0 / 2);
    cr_expect_eq(loads_pressure(&loads, w.instance.bodies[0]), 0);

    const force_link *links = loads.links.records;
    cr_assert_eq(loads.links.count, 2);
    for (int i = 0; i < 2; i++) {
        float height = roundf(links[i].point.y);
        cr_expect_float_eq(links[i].force, 40 - 20 * height, 0.4);
        cr_expect_float_eq(links[i].point.x, 0, 0.02);
        cr_expect_float_eq(vec2_length(links[i].arms[0]), 0.5, 0.02);
        cr_expect_float_eq(vec2_length(links[i].arms[1]), height / 2, 0.02);
    }
}

/* A body's weight acts over the height of its centre, so p = g h / 2 whatever its area. */
Test(loads, the_area_counts_every_piece_and_the_rounding)
{
    measure_asleep("{'bodies': [" FLOOR "{'position': [-3, 0.5], 'shapes': [{'circle': 0.5}]}, "
                   "{'position': [0, 0.75], 'shapes': [{'box': [1, 1], 'round': 0.25}]}, "
                   "{'position': [3, 0.5], 'shapes': [{'box': [1, 1], 'offset': [-0.5, 0]}, "
                   "{'box': [1, 1], 'offset': [0.5, 0]}]}]}");
    expect_pressure(1, 10 * 0.5 / 2);
    expect_pressure(2, 10 * 0.75 / 2);
    expect_pressure(3, 10 * 0.5 / 2);
}

/* The floor's whole reaction is 10 N, on the line of gravity through the centre: 0.5 / 0.96 m away.
 */
Test(loads, friction_adds_to_the_pressure)
{
    measure_asleep("{'gravity': [2.8, -9.6], 'bodies': [" FLOOR
                   "{'position': [0, 0.5], 'shapes': [{'box': [1, 1]}]}]}");
    expect_pressure(1, 10 * (0.5 / 0.96) / 2);
}
