/* Bars in named rows: a row's series side by side, or end to end as shares of their sum. */
#include "draw/page.h"

#include <math.h>

enum { LEFT = 120, RIGHT = PAGE_WIDTH - 120, TOP = PAGE_TOP + 22, FOOT = 44 };
enum { THIN = 13, THICK = 22, SPACE = 12 };

static int row_pitch(const chart *c)
{
    return SPACE + (c->stacked ? THICK : THIN * (int)c->count);
}

static void draw_bar(cairo_t *cairo, const chart_series *s, double x, double y, double length,
                     double thickness)
{
    set_source_colour(cairo, series_colour(s));
    cairo_rectangle(cairo, x, y, length, thickness);
    cairo_fill(cairo);
}

static void draw_legend(cairo_t *cairo, const chart *c)
{
    double x = PAGE_MARGIN;
    for (const chart_series *s = c->series; s < c->series + c->count; s++) {
        draw_bar(cairo, s, x, PAGE_TOP - 7, 10, 10);
        x += 28 + page_text(cairo, (page_font){11.5, .colour = PAGE_TEXT}, x + 14, PAGE_TOP - 2,
                            s->name);
    }
}

static void draw_shares(cairo_t *cairo, const chart *c, uint32_t row, double y)
{
    double sum = 0;
    for (uint32_t i = 0; i < c->count; i++)
        sum += c->series[i].y[row];
    double x = LEFT;
    for (const chart_series *s = c->series; s < c->series + c->count && sum > 0; s++) {
        double length = (RIGHT - LEFT) * s->y[row] / sum;
        draw_bar(cairo, s, x, y, fmax(length - 1, 0), THICK);
        if (length > 30)
            page_text(cairo, (page_font){10.5, PAGE_BACKGROUND, 0.5, true}, x + length / 2,
                      y + THICK / 2.0, page_number(round(100 * s->y[row] / sum), "%").text);
        x += length;
    }
    page_text(cairo, (page_font){12, .colour = PAGE_TEXT}, RIGHT + 8, y + THICK / 2.0,
              page_number(sum, c->unit).text);
}

/* Each row has its own scale, so that it shows ratios. */
static void draw_group(cairo_t *cairo, const chart *c, uint32_t row, double top)
{
    double longest = 0;
    for (uint32_t i = 0; i < c->count; i++)
        longest = fmax(longest, c->series[i].y[row]);
    for (uint32_t i = 0; i < c->count; i++) {
        const chart_series *s = &c->series[i];
        double y = top + i * (double)THIN;
        if (!(s->y[row] > 0))
            continue;
        double length = (RIGHT - LEFT) * s->y[row] / longest;
        draw_bar(cairo, s, LEFT, y, length, THIN - 2);
        page_text(cairo, (page_font){10.5, .colour = PAGE_TEXT}, LEFT + length + 6,
                  y + THIN / 2.0 - 1, page_number(s->y[row], c->unit).text);
    }
}

static void draw_rows(cairo_t *cairo, const chart *c)
{
    draw_legend(cairo, c);
    for (uint32_t row = 0; row < c->row_count; row++) {
        double y = TOP + row_pitch(c) * (double)row;
        page_text(cairo, (page_font){12.5, PAGE_TEXT, 1, true}, LEFT - 12,
                  y + (row_pitch(c) - SPACE) / 2.0, c->rows[row]);
        (c->stacked ? draw_shares : draw_group)(cairo, c, row, y);
    }
}

const char *chart_write_rows(const chart *c, FILE *stream)
{
    image im;
    draw_rows(page_open(&im, c, TOP + row_pitch(c) * (int)c->row_count + FOOT, stream), c);
    return image_close(&im);
}
