/* Charts of measurements, as SVG or PNG. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { CHART_MAX_SERIES = 16, CHART_MAX_POINTS = 128 };

typedef enum chart_look {
    CHART_MARKED_LINE,
    CHART_LINE,
    CHART_MARKERS,
    CHART_OUTLINES /* larger, hollow markers, which another series cannot hide */
} chart_look;

typedef struct chart_series {
    const char *name;
    uint32_t style;  /* chooses the colour and the marker, so that they can last across charts */
    chart_look look; /* for chart_write_lines */
    uint32_t count;
    double x[CHART_MAX_POINTS], y[CHART_MAX_POINTS]; /* in order of x */
} chart_series;

/* Any text may be null. */
typedef struct chart {
    const char *title, *subtitle, *footnote;
    const char *x_label, *y_label;
    const char *unit; /* of y, written after a value */
    bool png;
    uint32_t count;
    chart_series series[CHART_MAX_SERIES];
    /* For chart_write_lines. */
    bool linear; /* both axes */
    bool legend; /* in place of a name and a value at the end of each line */
    /* For chart_write_rows. */
    const char *rows[CHART_MAX_POINTS];
    uint32_t row_count;
    bool stacked;
} chart;

/* All return null, or a static text that says what failed. */

/* A line for each series. The axes are logarithmic unless the chart says otherwise, and points
 * that they cannot hold are skipped. */
const char *chart_write_lines(const chart *c, FILE *stream);

/* A bar for the first y of each series. */
const char *chart_write_bars(const chart *c, FILE *stream);

/* Row i has a bar for y[i] of each series. */
const char *chart_write_rows(const chart *c, FILE *stream);
