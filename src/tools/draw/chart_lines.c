#include "draw/axis.h"

#include <math.h>

enum { HEIGHT = 520, LEFT = 84, RIGHT = PAGE_WIDTH - 176, BOTTOM = HEIGHT - 84, LABEL_PITCH = 17 };

static bool is_plotted(bool linear, const chart_series *s, uint32_t i)
{
    return isfinite(axis_scaled(linear, s->x[i]) + axis_scaled(linear, s->y[i]));
}

static axis fit_axis(const chart *c, bool vertical)
{
    double low = HUGE_VAL, high = -HUGE_VAL;
    for (const chart_series *s = c->series; s < c->series + c->count; s++) {
        for (uint32_t i = 0; i < s->count; i++) {
            if (!is_plotted(c->linear, s, i))
                continue;
            double value = axis_scaled(c->linear, vertical ? s->y[i] : s->x[i]);
            low = fmin(low, value);
            high = fmax(high, value);
        }
    }
    return axis_fit(c->linear, low, high, vertical ? BOTTOM : LEFT, vertical ? PAGE_TOP : RIGHT);
}

/* Shapes as well as colours, for a page printed in grey. */
static void draw_marker(cairo_t *cairo, const chart_series *s, double x, double y)
{
    static const struct {
        int sides;
        double radius, turn;
    } shapes[] = {{24, 4.2, 0}, {4, 5.2, 0.125}, {3, 5.6, 0.75}, {4, 5.2, 0}, {3, 5.6, 0.25}};
    size_t k = s->style % (sizeof shapes / sizeof *shapes);
    double radius = shapes[k].radius * (s->look == CHART_OUTLINES ? 1.7 : 1);
    for (int i = 0; i < shapes[k].sides; i++) {
        double angle = 2 * M_PI * (shapes[k].turn + (double)i / shapes[k].sides);
        cairo_line_to(cairo, x + radius * cos(angle), y + radius * sin(angle));
    }
    cairo_close_path(cairo);
    if (s->look == CHART_OUTLINES) {
        set_source_colour(cairo, series_colour(s));
        cairo_set_line_width(cairo, 1.5);
        cairo_stroke(cairo);
        return;
    }
    set_source_colour(cairo, PAGE_BACKGROUND);
    cairo_set_line_width(cairo, 2);
    cairo_stroke_preserve(cairo);
    set_source_colour(cairo, series_colour(s));
    cairo_fill(cairo);
}

static bool has_line(const chart_series *s)
{
    return s->look == CHART_MARKED_LINE || s->look == CHART_LINE;
}

static double line_width(const chart_series *s)
{
    return s->look == CHART_LINE ? 1.5 : 2.2;
}

typedef struct label {
    const chart_series *series; /* null if it has no point to show */
    double value;
    double x, y; /* of the line's end */
} label;

static label draw_series(cairo_t *cairo, const chart_series *s, axis across, axis up)
{
    label end = {0};
    for (uint32_t i = 0; i < s->count; i++) {
        if (!is_plotted(up.linear, s, i))
            continue;
        end = (label){s, s->y[i], axis_place(across, s->x[i]), axis_place(up, s->y[i])};
        if (has_line(s))
            cairo_line_to(cairo, end.x, end.y);
    }
    set_source_colour(cairo, series_colour(s));
    cairo_set_line_width(cairo, line_width(s));
    cairo_stroke(cairo);
    for (uint32_t i = 0; i < s->count && s->look != CHART_LINE; i++)
        if (is_plotted(up.linear, s, i))
            draw_marker(cairo, s, axis_place(across, s->x[i]), axis_place(up, s->y[i]));
    return end;
}

static void draw_label(cairo_t *cairo, const chart *c, const label *l, double x, double y)
{
    page_font name = {12, series_colour(l->series), .bold = true};
    double width = page_text(cairo, name, x, y, l->series->name);
    page_text(cairo, (page_font){11, .colour = PAGE_SOFT_TEXT}, x + width + 7, y,
              page_number(l->value, c->unit).text);
}

/* Each name stands level with the end of its line, or as near as the others allow. `labels` run
 * from the top down. */
static void draw_labels(cairo_t *cairo, const chart *c, const label *labels, uint32_t count)
{
    double heights[CHART_MAX_SERIES];
    for (uint32_t i = 0; i < count; i++)
        heights[i] = fmax(labels[i].y, i ? heights[i - 1] + LABEL_PITCH : PAGE_TOP);
    for (uint32_t i = count; i-- > 0;)
        heights[i] = fmin(heights[i], i + 1 < count ? heights[i + 1] - LABEL_PITCH : BOTTOM);
    for (uint32_t i = 0; i < count; i++) {
        const label *l = &labels[i];
        set_source_colour(cairo, series_colour(l->series));
        cairo_set_line_width(cairo, 1);
        cairo_set_dash(cairo, (const double[]){1, 3}, 2, 0);
        cairo_move_to(cairo, l->x + 7, l->y);
        cairo_line_to(cairo, RIGHT - 4, l->y);
        cairo_line_to(cairo, RIGHT + 10, heights[i]);
        cairo_stroke(cairo);
        cairo_set_dash(cairo, NULL, 0, 0);
        draw_label(cairo, c, l, RIGHT + 14, heights[i]);
    }
}

static void draw_legend(cairo_t *cairo, const chart *c)
{
    for (uint32_t i = 0; i < c->count; i++) {
        const chart_series *s = &c->series[i];
        double y = PAGE_TOP + 8 + i * (LABEL_PITCH + 5);
        if (has_line(s)) {
            set_source_colour(cairo, series_colour(s));
            cairo_set_line_width(cairo, line_width(s));
            cairo_move_to(cairo, RIGHT + 14, y);
            cairo_line_to(cairo, RIGHT + 38, y);
            cairo_stroke(cairo);
        }
        if (s->look != CHART_LINE)
            draw_marker(cairo, s, RIGHT + 26, y);
        page_text(cairo, (page_font){12, series_colour(s), .bold = true}, RIGHT + 46, y, s->name);
    }
}

static void draw_lines(cairo_t *cairo, const chart *c)
{
    axis across = fit_axis(c, false), up = fit_axis(c, true);
    axes_draw(cairo, across, up, c->x_label, c->y_label);

    /* The first series is drawn last, on top of the others. */
    label labels[CHART_MAX_SERIES];
    uint32_t count = 0;
    for (uint32_t i = c->count; i-- > 0;) {
        label end = draw_series(cairo, &c->series[i], across, up);
        if (!end.series || c->legend)
            continue;
        /* In the margin, a line that stops short would seem to go on. */
        if (end.x < across.last - 1) {
            draw_label(cairo, c, &end, end.x + 11, end.y);
            continue;
        }
        uint32_t slot = count++;
        for (; slot && labels[slot - 1].y > end.y; slot--)
            labels[slot] = labels[slot - 1];
        labels[slot] = end;
    }
    draw_labels(cairo, c, labels, count);
    if (c->legend)
        draw_legend(cairo, c);
}

const char *chart_write_lines(const chart *c, FILE *stream)
{
    image im;
    draw_lines(page_open(&im, c, HEIGHT, stream), c);
    return image_close(&im);
}
