/* The axes of a plot: from values to places on the page, and the rules and numbers along them. */
#pragma once

#include "draw/page.h"

#include <math.h>

typedef struct axis {
    bool linear;
    double low, high; /* powers of ten, unless it is linear */
    double start, end;
    double last; /* the place of the greatest value */
} axis;

static inline double axis_scaled(bool linear, double value)
{
    return linear ? value : log10(value);
}

static inline double axis_place(axis a, double value)
{
    return a.start + (a.end - a.start) * (axis_scaled(a.linear, value) - a.low) / (a.high - a.low);
}

/* `low` and `high` are scaled, and the wrong way round if there is nothing to plot. */
axis axis_fit(bool linear, double low, double high, double start, double end);

/* With no `x_label`, the numbers along the bottom are left out too. */
void axes_draw(cairo_t *cairo, axis across, axis up, const char *x_label, const char *y_label);
