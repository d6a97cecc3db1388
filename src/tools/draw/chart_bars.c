#include "draw/page.h"

#include <math.h>

enum { LEFT = 120, RIGHT = PAGE_WIDTH - 120, PITCH = 36, THICKNESS = 22, FOOT = 40 };

/* One bar far longer than the rest would flatten them, so it is cut short. */
static double full_scale(const chart *c)
{
    double longest = 0, second = 0;
    for (uint32_t i = 0; i < c->count; i++) {
        second = fmax(second, fmin(longest, c->series[i].y[0]));
        longest = fmax(longest, c->series[i].y[0]);
    }
    return c->count > 2 && second > 0 && longest > 4 * second ? 1.5 * second : longest;
}

static void draw_break(cairo_t *cairo, double x, double y)
{
    set_source_colour(cairo, PAGE_BACKGROUND);
    cairo_set_line_width(cairo, 4);
    for (int i = 0; i < 2; i++) {
        cairo_move_to(cairo, x + 9 * i + 5, y - PITCH / 2.0 + 3);
        cairo_rel_line_to(cairo, -10, PITCH - 6);
    }
    cairo_stroke(cairo);
}

static void draw_bars(cairo_t *cairo, const chart *c)
{
    double scale = full_scale(c);
    for (uint32_t i = 0; i < c->count; i++) {
        const chart_series *s = &c->series[i];
        double y = PAGE_TOP + PITCH * (i + 0.5);
        double length = s->y[0] > 0 ? (RIGHT - LEFT) * fmin(1, s->y[0] / scale) : 0;
        set_source_colour(cairo, series_colour(s));
        cairo_rectangle(cairo, LEFT, y - THICKNESS / 2.0, length, THICKNESS);
        cairo_fill(cairo);
        if (s->y[0] > scale)
            draw_break(cairo, RIGHT - 40, y);
        page_text(cairo, (page_font){12.5, PAGE_TEXT, 1, true}, LEFT - 12, y, s->name);
        page_text(cairo, (page_font){12, .colour = PAGE_TEXT}, LEFT + length + 8, y,
                  page_number(s->y[0], c->unit).text);
    }
    page_rule(cairo, PAGE_SOFT_TEXT, LEFT, PAGE_TOP, LEFT, PAGE_TOP + PITCH * c->count);
}

const char *chart_write_bars(const chart *c, FILE *stream)
{
    image im;
    draw_bars(page_open(&im, c, PAGE_TOP + PITCH * (int)c->count + FOOT, stream), c);
    return image_close(&im);
}
