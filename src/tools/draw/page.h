/* What every chart is drawn on: the image, the headings and the colours. */
#pragma once

#include "draw/chart.h"
#include "draw/image.h"

enum { PAGE_WIDTH = 760, PAGE_MARGIN = 28, PAGE_TOP = 84 };
enum {
    PAGE_TEXT = 0x1c2430,
    PAGE_SOFT_TEXT = 0x667085,
    PAGE_RULE = 0xd9dee6,
    PAGE_FAINT_RULE = 0xf0f2f6,
    PAGE_BACKGROUND = 0xffffff
};

typedef struct page_font {
    double size;
    colour colour;
    double align; /* 0 to start at x, 0.5 to centre on it, 1 to end there */
    bool bold;
} page_font;

typedef struct number_text {
    char text[64];
} number_text;

/* Opens the image, and draws the headings and the footnote. Finish it with image_close. */
cairo_t *page_open(image *im, const chart *c, int height, FILE *stream);

void page_rule(cairo_t *cairo, colour colour, double x0, double y0, double x1, double y1);
/* Centres the text on `y`, and returns its width. */
double page_text(cairo_t *cairo, page_font p, double x, double y, const char *text);
colour series_colour(const chart_series *series);

/* Three significant digits or the nearest whole number, with thousands separators. */
number_text page_number(double value, const char *unit);
