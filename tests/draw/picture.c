/* Pictures of worlds, read back pixel by pixel. */
#include "draw/picture.h"
#include "worlds.h"

#include <criterion/criterion.h>
#include <string.h>

enum { SIDE = 200 };

static uint32_t pixels[SIDE][SIDE];

/* Draws with the origin in the middle. */
static void draw_styled(const char *text, int steps, float scale, world_style style)
{
    test_world w = world_after(text, steps);
    picture p;
    scree_error error;
    cr_assert_null(picture_open(&p, style, (scree_aabb){{-1, -1}, {1, 1}},
                                (picture_size){{SIDE, 2 * SIDE}, 1}, NULL));
    p.camera.scale = scale;
    cr_assert_null(picture_draw(&p, w.instance.world, &error));
    memcpy(pixels, image_pixels(&p.image), sizeof pixels);
    cr_assert_null(picture_close(&p));
    world_free(&w);
}

static void draw(const char *text, float scale)
{
    draw_styled(text, 0, scale, style_default());
}

static colour pixel(int x, int y)
{
    return pixels[y][x] & 0xffffff;
}

/* How much more green than the background a pixel has. Every colouring rises in green. */
static int light(int x, int y)
{
    return (int)(pixel(x, y) >> 8 & 255) - (COLOUR_BACKGROUND >> 8 & 255);
}

static int light_in_column(int x)
{
    int sum = 0;
    for (int y = 0; y < SIDE; y++)
        sum += light(x, y);
    return sum;
}

static int light_in_row(int y)
{
    int sum = 0;
    for (int x = 0; x < SIDE; x++)
        sum += light(x, y);
    return sum;
}

Test(picture, a_shape_of_many_pieces_shows_no_cuts)
{
    draw("{'bodies': [{'shapes': [{'regular': [40, 1]}]}]}", 90);
    cr_assert_gt(light(100, 100), 0);
    for (int y = 40; y < 160; y++)
        for (int x = 40; x < 160; x++)
            cr_assert_eq(pixel(x, y), pixel(100, 100), "at (%d, %d)", x, y);
}

Test(picture, a_line_to_a_distant_anchor_points_towards_it)
{
    for (int digits = 0; digits <= 5; digits++) {
        draw("{'bodies': [{'shapes': [{'circle': 1e-5}]}], 'joints': [{'type': 'distance', "
             "'bodies': [null, 0], 'anchors': [[-160000, 120000], [0, 0]]}]}",
             powf(10, (float)digits));
        cr_expect_gt(light(20, 40), 50, "at 1e%d points to the metre", digits);
        cr_expect_eq(light_in_column(180), 0, "at 1e%d points to the metre", digits);
    }
}

Test(picture, a_line_between_two_distant_anchors_keeps_its_width)
{
    const char *text = "{'bodies': [{'position': [160000, 160000], 'shapes': [{'circle': 1}]}], "
                       "'joints': [{'type': 'distance', 'bodies': [null, 0], "
                       "'anchors': [[-160000, -160000], [160000, 160000]]}]}";
    draw(text, 0.001F);
    int when_near = light_in_column(100);
    cr_assert_gt(when_near, 0);
    draw(text, 1000);
    cr_expect_float_eq(light_in_column(100), when_near, 0.05 * when_near);
}

Test(picture, a_body_far_smaller_than_a_pixel_is_a_dot)
{
    draw("{'bodies': [{'shapes': [{'circle': 0.005}]}]}", 0.1F);
    cr_expect_gt(light(100, 100), 50);
    cr_expect_eq(light(102, 100), 0);
}

Test(picture, tiny_shapes_far_apart_are_each_seen)
{
    static const char *const scenes[] = {
        "{'bodies': [{'position': [-1000, 0], 'shapes': [{'circle': 0.005}]}, "
        "{'position': [1000, 0], 'shapes': [{'box': [0.01, 0.01]}]}]}",
        "{'bodies': [{'shapes': [{'circle': 0.005, 'offset': [-1000, 0]}, "
        "{'circle': 0.005, 'offset': [1000, 0]}]}]}"};
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++) {
        draw(scenes[i], 0.05F);
        cr_expect_gt(light_in_column(50), 50, "%s", scenes[i]);
        cr_expect_gt(light_in_column(150), 50, "%s", scenes[i]);
        cr_expect_eq(light_in_column(100), 0, "%s", scenes[i]);
    }
}

Test(picture, a_rod_far_thinner_than_a_pixel_is_a_line)
{
    draw("{'bodies': [{'shapes': [{'box': [500, 0.1]}]}]}", 0.2F);
    cr_expect_gt(light(70, 100), 50);
    cr_expect_eq(light(70, 102), 0);
}

Test(picture, a_huge_circle_has_its_edge_in_the_right_place)
{
    draw("{'bodies': [{'type': 'static', 'position': [6, -1000], 'shapes': [{'circle': 1000}]}]}",
         50);
    /* 6 m from the top of the circle, its edge is 36 / 2,000 m lower, which is about a pixel. */
    cr_expect_eq(light(100, 98), 0);
    cr_expect_gt(light(100, 103), 0);
}

Test(picture, one_way_shapes_and_conveyors_are_marked_on_top_whichever_way_y_goes)
{
#define SLAB(keys, shape) \
    "{" keys "'bodies': [{'type': 'static', 'shapes': [{'box': [2, 1], " shape "}]}]}"
    static const char *const scenes[] = {
        SLAB("", "'one_way': true"), SLAB("'y_down': true, ", "'one_way': true"),
        SLAB("", "'surface_speed': 1"), SLAB("'y_down': true, ", "'surface_speed': 1")};
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++) {
        draw(scenes[i], 50);
        int top = i < 2 ? 75 : 81;
        cr_expect_gt(light_in_row(top), light_in_row(SIDE - 1 - top) + 3000, "%s", scenes[i]);
    }
}

Test(picture, a_one_way_chain_is_marked_whichever_way_y_goes)
{
#define LEDGE(keys) \
    "{" keys        \
    "'bodies': [{'type': 'static', 'shapes': [{'chain': [[-1, 0], [1, 0]], 'one_way': true}]}]}"
    draw(LEDGE(""), 50);
    cr_expect_eq(pixel(100, 100), COLOUR_TEAL);
    draw(LEDGE("'y_down': true, "), 50);
    cr_expect_eq(pixel(100, 100), COLOUR_TEAL);
}

/* The boxes are 50 points high, with their middles in rows 150, 100 and 50. */
static const char STACK[] = "{'bodies': [{'type': 'static', 'position': [0, -2], "
                            "'shapes': [{'box': [9, 1]}]}, "
                            "{'position': [0, -1], 'shapes': [{'box': [1, 1]}]}, "
                            "{'position': [0, 0], 'shapes': [{'box': [1, 1]}]}, "
                            "{'position': [0, 1], 'shapes': [{'box': [1, 1]}]}]}";

Test(picture, a_stack_is_lighter_where_its_pressure_is_higher)
{
    draw_styled(STACK, 30, 50, (world_style){.colouring = BY_PRESSURE});
    cr_expect_gt(light(100, 150), light(100, 100) + 30);
    cr_expect_gt(light(100, 100), light(100, 50) + 30);
}

Test(picture, the_force_chain_of_a_stack_runs_down_its_middle_and_widens)
{
    draw_styled(STACK, 30, 50, (world_style){.overlays = 1U << SHOW_FORCES});
    cr_expect_eq(pixel(100, 35), pixel(85, 35), "nothing rests on the top box");
    cr_expect_gt(light(100, 65), light(85, 65) + 30);
    cr_expect_gt(light_in_row(115), light_in_row(85) + 300);
    cr_expect_gt(light_in_row(165), light_in_row(135) + 300);
}
