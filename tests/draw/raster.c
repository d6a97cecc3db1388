/* The rasteriser of worlds, against cairo's. */
#include "draw/raster.h"
#include "draw/image.h"

#include <criterion/criterion.h>
#include <glib.h>
#include <stdlib.h>

enum { WIDTH = 24, HEIGHT = 16, DENSITY = 2, PIXELS = WIDTH * HEIGHT * DENSITY * DENSITY };

/* cairo samples 15 rows of each pixel, so it may be out by a fifteenth at each of two edges. */
enum { TOLERANCE = 2 * 255 / 15 };

static float between(GRand *random, float low, float high)
{
    return (float)g_rand_double_range(random, (double)low, (double)high);
}

Test(raster, triangles_cover_what_they_do_in_cairo_even_across_the_borders)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 500; trial++) {
        vec2 corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] =
                (vec2){between(random, -10, WIDTH + 10), between(random, -10, HEIGHT + 10)};
        colour paint = colour_faded(0xffffff, trial % 2 ? 1 : 0.5F);

        uint32_t pixels[PIXELS] = {0};
        raster r;
        cr_assert(raster_open(&r, pixels, (vec2){WIDTH, HEIGHT}, DENSITY));
        canvas_fill(&r.canvas, corners, 3, paint);
        raster_flush(&r);
        raster_close(&r);

        image im;
        image_open(&im, IMAGE_PIXELS, (vec2){WIDTH, HEIGHT}, DENSITY, NULL);
        canvas_fill(&im.canvas, corners, 3, paint);
        const uint32_t *expected = image_pixels(&im);
        int worst = 0;
        for (int i = 0; i < PIXELS; i++)
            worst = MAX(worst, abs((int)(pixels[i] & 255) - (int)(expected[i] & 255)));
        cr_assert_leq(worst, TOLERANCE, "triangle %d is out by %d", trial, worst);
        cr_assert_null(image_close(&im));
    }
}

Test(raster, an_outline_covers_its_length_times_its_width)
{
    uint32_t pixels[PIXELS] = {0};
    raster r;
    cr_assert(raster_open(&r, pixels, (vec2){WIDTH, HEIGHT}, DENSITY));
    canvas_stroke_convex(&r.canvas, &(scree_convex){1, 6, {{12.3F, 8.1F}}}, 1.5F, 0xffffff);
    raster_flush(&r);
    raster_close(&r);
    double covered = 0, ring = 2 * G_PI * 6 * 1.5;
    for (int i = 0; i < PIXELS; i++)
        covered += (pixels[i] & 255) / 255.0;
    cr_expect_float_eq(covered / (DENSITY * DENSITY), ring, 0.03 * ring);
}
