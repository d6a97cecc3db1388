/* A few numbers for each sampled step of a run: as CSV, and as a chart. */
#pragma once

#include "cli/output.h"
#include "cli/source.h"
#include "draw/strip_chart.h"
#include "lab/timings.h"

typedef struct series_sample {
    const timed_step *step;
    double time;
    scree_measures measures;
} series_sample;

/* Of the step that the scene has just taken. */
series_sample series_measure(const live_scene *live, const timed_step *step);

void series_write_header(const output *out, const timed_step *any);
outcome series_write_row(const output *out, const series_sample *sample);

/* Null if there is no memory. The caller frees it. */
strip_chart *series_chart_create(void);
/* The potential energy is drawn from `datum`, as one that is far from 0 would flatten the lines. */
void series_chart_add(strip_chart *chart, const series_sample *sample, double datum);
/* As SVG if that is how the name ends, or else as PNG. */
outcome series_chart_write(const strip_chart *strips, const live_scene *live, const output *out);
