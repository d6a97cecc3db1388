#include "draw/strip_chart.h"

#include "draw/axis.h"

#include <stdlib.h>

enum { COLUMNS = 1024 };
enum { LEFT = 116, RIGHT = PAGE_WIDTH - 100, PANEL_HEIGHT = 124, PANEL_GAP = 18, FOOT = 46 };

typedef struct range {
    double low, high;
} range;

typedef struct column {
    range x, y[STRIP_MAX_LINES];
} column;

struct strip_chart {
    const char *const *panel_labels;
    const strip_line *lines;
    uint32_t panel_count, line_count;
    uint64_t samples, per_column;
    column columns[COLUMNS];
};

static const range NO_RANGE = {HUGE_VAL, -HUGE_VAL};

static range joined(range a, range b)
{
    return (range){fmin(a.low, b.low), fmax(a.high, b.high)};
}

static column merged(column a, const column *b)
{
    a.x = joined(a.x, b->x);
    for (uint32_t line = 0; line < STRIP_MAX_LINES; line++)
        a.y[line] = joined(a.y[line], b->y[line]);
    return a;
}

strip_chart *strip_chart_create(const char *const *panel_labels, uint32_t panel_count,
                                const strip_line *lines, uint32_t line_count)
{
    strip_chart *s = malloc(sizeof *s);
    if (s)
        *s = (strip_chart){panel_labels, lines, panel_count, line_count, .per_column = 1};
    return s;
}

void strip_chart_add(strip_chart *s, double x, const double *values)
{
    if (s->samples == COLUMNS * s->per_column) {
        for (size_t i = 0; i < COLUMNS / 2; i++)
            s->columns[i] = merged(s->columns[2 * i], &s->columns[2 * i + 1]);
        s->per_column *= 2;
    }
    column sample = {.x = {x, x}};
    for (uint32_t line = 0; line < s->line_count; line++)
        sample.y[line] = isfinite(values[line]) ? (range){values[line], values[line]} : NO_RANGE;
    column *last = &s->columns[s->samples / s->per_column];
    *last = s->samples++ % s->per_column ? merged(sample, last) : sample;
}

static const column *end_of(const strip_chart *s)
{
    return s->columns + (s->samples + s->per_column - 1) / s->per_column;
}

/* Out along the greatest values and back along the least, which makes a band where they differ. */
static void draw_line(cairo_t *cairo, const strip_chart *s, uint32_t line, axis across, axis up)
{
    ptrdiff_t count = end_of(s) - s->columns;
    for (ptrdiff_t i = 0; i < 2 * count; i++) {
        const column *c = &s->columns[i < count ? i : 2 * count - 1 - i];
        if (c->y[line].low <= c->y[line].high)
            cairo_line_to(cairo, axis_place(across, (c->x.low + c->x.high) / 2),
                          axis_place(up, i < count ? c->y[line].high : c->y[line].low));
    }
    cairo_close_path(cairo);
    cairo_set_line_width(cairo, count > 1 ? 1.3 : 5);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_fill_preserve(cairo);
    cairo_stroke(cairo);
}

static void draw_panel(cairo_t *cairo, const strip_chart *s, uint32_t panel, const char *x_label)
{
    range x = NO_RANGE, y = NO_RANGE;
    for (const column *c = s->columns; c < end_of(s); c++) {
        x = joined(x, c->x);
        for (uint32_t line = 0; line < s->line_count; line++)
            y = s->lines[line].panel == panel ? joined(y, c->y[line]) : y;
    }
    double top = PAGE_TOP + panel * (PANEL_HEIGHT + PANEL_GAP);
    axis across = axis_fit(true, x.low, x.high, LEFT, RIGHT);
    axis up = axis_fit(true, fmin(y.low, 0), fmax(y.high, 0), top + PANEL_HEIGHT, top);
    axes_draw(cairo, across, up, x_label, s->panel_labels[panel]);
    for (uint32_t line = 0, place = 0; line < s->line_count; line++) {
        if (s->lines[line].panel != panel)
            continue;
        colour colour = series_colour(&(chart_series){.style = place});
        set_source_colour(cairo, colour);
        draw_line(cairo, s, line, across, up);
        page_text(cairo, (page_font){12, colour, .bold = true}, RIGHT + 12, top + 8 + 18 * place++,
                  s->lines[line].name);
    }
}

const char *strip_chart_write(const strip_chart *s, const chart *page, FILE *stream)
{
    image im;
    int height = PAGE_TOP + (int)s->panel_count * (PANEL_HEIGHT + PANEL_GAP) + FOOT;
    cairo_t *cairo = page_open(&im, page, height, stream);
    for (uint32_t panel = 0; panel < s->panel_count; panel++)
        draw_panel(cairo, s, panel, panel + 1 == s->panel_count ? page->x_label : NULL);
    return image_close(&im);
}
