#include "draw/page.h"

#include <math.h>
#include <string.h>

static const float PNG_DENSITY = 2;

void page_rule(cairo_t *cairo, colour colour, double x0, double y0, double x1, double y1)
{
    set_source_colour(cairo, colour);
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

double page_text(cairo_t *cairo, page_font p, double x, double y, const char *text)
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
    set_source_colour(cairo, p.colour);
    cairo_move_to(cairo, x - p.align * fit * extents.x_advance, y + 0.36 * p.size);
    cairo_show_text(cairo, text);
    cairo_new_path(cairo);
    return fit * extents.x_advance;
}

/* After Okabe and Ito's palette, which readers with colour blindness can tell apart. */
colour series_colour(const chart_series *series)
{
    static const colour colours[] = {0xd55e00, 0x0072b2, 0x009e73, 0xb8589a, 0x6b7280,
                                     0xc98a00, 0x3a9fd8, 0x1c2430, 0x7a4a21};
    return colours[series->style % (sizeof colours / sizeof *colours)];
}

number_text page_number(double value, const char *unit)
{
    char digits[32];
    double size = fabs(value);
    (void)snprintf(digits, sizeof digits, size < 100 || size > 1e15 ? "%.3g" : "%.0f", size);
    number_text number = {"-"};
    size_t whole = strspn(digits, "0123456789"), used = value < 0;
    for (size_t i = 0; digits[i]; i++) {
        if (i && i < whole && (whole - i) % 3 == 0)
            number.text[used++] = ',';
        number.text[used++] = digits[i];
    }
    if (unit)
        (void)snprintf(number.text + used, sizeof number.text - used, " %s", unit);
    return number;
}

cairo_t *page_open(image *im, const chart *c, int height, FILE *stream)
{
    image_open(im, c->png ? IMAGE_PNG : IMAGE_SVG, (vec2){PAGE_WIDTH, (float)height}, PNG_DENSITY,
               stream);
    cairo_t *cairo = image_cairo(im);
    set_source_colour(cairo, PAGE_BACKGROUND);
    cairo_paint(cairo);
    page_text(cairo, (page_font){17, PAGE_TEXT, .bold = true}, PAGE_MARGIN, 30, c->title);
    page_text(cairo, (page_font){12, .colour = PAGE_SOFT_TEXT}, PAGE_MARGIN, 53, c->subtitle);
    page_text(cairo, (page_font){10.5, .colour = PAGE_SOFT_TEXT}, PAGE_MARGIN, height - 18,
              c->footnote);
    return cairo;
}
