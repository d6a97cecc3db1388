/* What every chart is drawn on: the surface, the headings, and the inks. */
#pragma once

#include "draw/chart.h"

#include <cairo.h>

enum { PAGE_WIDTH = 760, PAGE_MARGIN = 28, PAGE_TOP = 84 };
enum {
    INK = 0x1c2430,
    SOFT_INK = 0x667085,
    RULE = 0xd9dee6,
    FAINT_RULE = 0xf0f2f6,
    PAPER = 0xffffff
};

typedef struct pen {
    double size;
    uint32_t rgb;
    double align; /* 0 to start at x, 0.5 to centre on it, 1 to end there */
    bool bold;
} pen;

typedef struct number_text {
    char text[64];
} number_text;

/* Draws the headings and the footnote, and has `draw` fill the rest. */
const char *page_write(const chart *c, int height, void (*draw)(cairo_t *, const chart *),
                       FILE *stream);

void page_ink(cairo_t *cairo, uint32_t rgb);
void page_rule(cairo_t *cairo, uint32_t rgb, double x0, double y0, double x1, double y1);
/* Centres the text on `y`, and returns its width. */
double page_text(cairo_t *cairo, pen p, double x, double y, const char *text);
uint32_t page_colour(const chart_series *series);

/* Three significant digits or the nearest whole number, with thousands separators. */
number_text page_number(double value, const char *unit);
