/* Panels of lines over one axis of time, for any number of samples in a fixed space.
 *
 * Neighbouring samples are merged into columns that keep their least and greatest values, so a
 * spike of one sample always shows. */
#pragma once

#include "draw/chart.h"

enum { STRIP_MAX_LINES = 8 };

typedef struct strip_line {
    const char *name;
    uint32_t panel;
} strip_line;

typedef struct strip_chart strip_chart;

/* The arrays must outlive the chart, which the caller frees. Null if there is no memory. */
strip_chart *strip_chart_create(const char *const *panel_labels, uint32_t panel_count,
                                const strip_line *lines, uint32_t line_count);

/* A value for each line. `x` must rise. */
void strip_chart_add(strip_chart *strips, double x, const double *values);

/* Takes the headings, `x_label` and the format from `page`. Returns null, or a static text that
 * says what failed. */
const char *strip_chart_write(const strip_chart *strips, const chart *page, FILE *stream);
