/* Worlds drawn by the file backend, read back pixel by pixel. */
#include "draw/image.h"
#include "draw/renderer.h"

#include <criterion/criterion.h>
#include <string.h>

enum { SIDE = 200 };

static uint32_t pixels[SIDE][SIDE];

/* Draws on black, centred on the origin. */
static void draw(const char *text, float scale)
{
    scene s;
    scene_instance instance;
    scree_error error;
    cr_assert_eq(scene_parse(&s, text, strlen(text), NULL, &error), SCREE_OK, "%s", error.message);
    cr_assert_eq(scene_instantiate(&s, NULL, &instance, &error), SCREE_OK, "%s", error.message);
    FILE *file = tmpfile();
    cr_assert(file);
    camera c = {{SIDE, SIDE}, .scale = scale};
    image im;
    image_open(&im, IMAGE_PNG, c.size, 1, file);
    world_renderer renderer = {.style = style_default()};
    cr_assert_eq(render_world(&renderer, instance.world, &c, &im.canvas, NULL), SCREE_OK);
    cairo_surface_t *surface = cairo_get_target(image_cairo(&im));
    cairo_surface_flush(surface);
    memcpy(pixels, cairo_image_surface_get_data(surface), sizeof pixels);
    cr_assert_null(image_close(&im));
    (void)fclose(file);
    renderer_free(&renderer);
    scene_instance_destroy(&instance);
    scene_free(&s);
}

static colour pixel(int x, int y)
{
    return pixels[y][x] & 0xffffff;
}

Test(image, a_shape_of_many_pieces_shows_no_cuts)
{
    draw("{\"bodies\": [{\"shapes\": [{\"regular\": [40, 1]}]}]}", 90);
    cr_assert_neq(pixel(100, 100), 0);
    for (int y = 40; y < 160; y++)
        for (int x = 40; x < 160; x++)
            cr_assert_eq(pixel(x, y), pixel(100, 100), "at (%d, %d)", x, y);
}

Test(image, a_line_to_a_distant_anchor_points_towards_it)
{
    draw("{\"bodies\": [{\"shapes\": [{\"circle\": 0.2}]}], \"joints\": [{\"type\": \"distance\", "
         "\"bodies\": [null, 0], \"anchors\": [[200000, 0], [0, 0]]}]}",
         100);
    cr_expect_neq(pixel(190, 100), 0);
    cr_expect_eq(pixel(10, 100), 0);
}

Test(image, a_body_far_smaller_than_a_pixel_is_a_dot)
{
    draw("{\"bodies\": [{\"shapes\": [{\"circle\": 0.005}]}]}", 0.1F);
    cr_expect_neq(pixel(100, 100), 0);
    cr_expect_eq(pixel(102, 100), 0);
}

Test(image, a_huge_circle_has_its_edge_in_the_right_place)
{
    draw("{\"bodies\": [{\"type\": \"static\", \"position\": [6, -1000], "
         "\"shapes\": [{\"circle\": 1000}]}]}",
         50);
    /* 6 m from the top of the circle, its edge is 36 / 2,000 m lower, which is about a pixel. */
    cr_expect_eq(pixel(100, 98), 0);
    cr_expect_neq(pixel(100, 103), 0);
}
