#include "draw/page.h"

#include <cairo-svg.h>
#include <math.h>
#include <string.h>

enum { PNG_SCALE = 2 };

void page_ink(cairo_t *cairo, uint32_t rgb)
{
    cairo_set_source_rgb(cairo, (rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0);
}

void page_rule(cairo_t *cairo, uint32_t rgb, double x0, double y0, double x1, double y1)
{
    page_ink(cairo, rgb);
    cairo_set_line_width(cairo, 1);
    cairo_move_to(cairo, x0, y0);
    cairo_line_to(cairo, x1, y1);
    cairo_stroke(cairo);
}

/* cairo refuses all further drawing after text that is not UTF-8, which a file's name may be. */
static bool is_drawable(const char *text)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    cairo_t *trial = cairo_create(surface);
    cairo_show_text(trial, text);
    bool drawable = cairo_status(trial) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(trial);
    cairo_surface_destroy(surface);
    return drawable;
}

double page_text(cairo_t *cairo, pen p, double x, double y, const char *text)
{
    if (!text || !is_drawable(text))
        return 0;
    cairo_select_font_face(cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                           p.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cairo, p.size);
    cairo_text_extents_t extents;
    cairo_text_extents(cairo, text, &extents);
    double fit = fmin(1, (PAGE_WIDTH - 2 * PAGE_MARGIN) / fmax(extents.x_advance, 1));
    cairo_set_font_size(cairo, fit * p.size);
    page_ink(cairo, p.rgb);
    cairo_move_to(cairo, x - p.align * fit * extents.x_advance, y + 0.36 * p.size);
    cairo_show_text(cairo, text);
    cairo_new_path(cairo);
    return fit * extents.x_advance;
}

/* After Okabe and Ito's palette, which readers with colour blindness can tell apart. */
uint32_t page_colour(const chart_series *series)
{
    static const uint32_t colours[] = {0xd55e00, 0x0072b2, 0x009e73, 0xb8589a, 0x6b7280,
                                       0xc98a00, 0x3a9fd8, 0x1c2430, 0x7a4a21};
    return colours[series->style % (sizeof colours / sizeof *colours)];
}

number_text page_number(double value, const char *unit)
{
    char digits[32];
    (void)snprintf(digits, sizeof digits, value < 100 || value > 1e15 ? "%.3g" : "%.0f", value);
    number_text number = {""};
    size_t whole = strspn(digits, "0123456789"), used = 0;
    for (size_t i = 0; digits[i]; i++) {
        if (i && i < whole && (whole - i) % 3 == 0)
            number.text[used++] = ',';
        number.text[used++] = digits[i];
    }
    if (unit)
        (void)snprintf(number.text + used, sizeof number.text - used, " %s", unit);
    return number;
}

static cairo_status_t put(void *stream, const unsigned char *data, unsigned length)
{
    (void)fwrite(data, 1, length, stream);
    return ferror(stream) ? CAIRO_STATUS_WRITE_ERROR : CAIRO_STATUS_SUCCESS;
}

const char *page_write(const chart *c, int height, void (*draw)(cairo_t *, const chart *),
                       FILE *stream)
{
    cairo_surface_t *surface =
        c->png ? cairo_image_surface_create(CAIRO_FORMAT_RGB24, PNG_SCALE * PAGE_WIDTH,
                                            PNG_SCALE * height)
               : cairo_svg_surface_create_for_stream(put, stream, PAGE_WIDTH, height);
    if (c->png)
        cairo_surface_set_device_scale(surface, PNG_SCALE, PNG_SCALE);
    else
        cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
    cairo_t *cairo = cairo_create(surface);
    page_ink(cairo, PAPER);
    cairo_paint(cairo);
    page_text(cairo, (pen){17, INK, .bold = true}, PAGE_MARGIN, 30, c->title);
    page_text(cairo, (pen){12, .rgb = SOFT_INK}, PAGE_MARGIN, 53, c->subtitle);
    page_text(cairo, (pen){10.5, .rgb = SOFT_INK}, PAGE_MARGIN, height - 18, c->footnote);
    draw(cairo, c);

    cairo_status_t status = cairo_status(cairo);
    cairo_destroy(cairo);
    if (c->png && status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_write_to_png_stream(surface, put, stream);
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(surface);
    cairo_surface_destroy(surface);
    return status == CAIRO_STATUS_SUCCESS ? NULL : cairo_status_to_string(status);
}
