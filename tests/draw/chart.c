/* Charts, read back pixel by pixel. */
#include "draw/page.h"

#include <criterion/criterion.h>

static cairo_status_t read_bytes(void *file, unsigned char *bytes, unsigned count)
{
    return fread(bytes, 1, count, file) == count ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_READ_ERROR;
}

/* The first column that has the colour of a series. */
static double column_of(cairo_surface_t *picture, const chart_series *series)
{
    const uint32_t *pixels = (const void *)cairo_image_surface_get_data(picture);
    int width = cairo_image_surface_get_width(picture);
    int first = width;
    for (int i = 0; i < width * cairo_image_surface_get_height(picture); i++)
        if ((pixels[i] & 0xffffff) == series_colour(series) && i % width < first)
            first = i % width;
    cr_assert_lt(first, width);
    return first;
}

Test(chart, linear_axes_hold_any_sign_in_proportion)
{
    static chart c = {.png = true, .linear = true, .legend = true, .count = 3};
    const double places[] = {-10, 0, 30};
    for (uint32_t i = 0; i < 3; i++)
        c.series[i] = (chart_series){NULL, i, CHART_MARKERS, 1, {places[i]}, {places[i]}};
    FILE *file = tmpfile();
    cr_assert(file);
    cr_assert_null(chart_write_lines(&c, file));
    rewind(file);
    cairo_surface_t *picture = cairo_image_surface_create_from_png_stream(read_bytes, file);
    cr_assert_eq(cairo_surface_status(picture), CAIRO_STATUS_SUCCESS);
    double first = column_of(picture, &c.series[0]);
    cr_expect_float_eq((column_of(picture, &c.series[1]) - first) /
                           (column_of(picture, &c.series[2]) - first),
                       0.25, 0.02);
    cairo_surface_destroy(picture);
    (void)fclose(file);
}
