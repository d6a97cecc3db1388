#include "reports.h"

const simulator *const simulators[] = {
    &scree_simulator,
#ifdef HAVE_BOX2D
    &box2d_simulator,
#endif
};
const uint32_t simulator_count = sizeof simulators / sizeof simulators[0];

FILE *table_with_engines(const char *columns)
{
    FILE *out = table_begin();
    fprintf(out, "| %s |", columns);
    for (uint32_t e = 0; e < simulator_count; e++)
        fprintf(out, " %s |", simulators[e]->name);
    fputs("\n|---|", out);
    for (const char *c = columns; *c; c++)
        if (*c == '|')
            fputs("--:|", out);
    for (uint32_t e = 0; e < simulator_count; e++)
        fputs("--:|", out);
    return out;
}

void table_finish(FILE *out, const char *name)
{
    fputc('\n', out);
    table_end(PAGE, name);
}

double percent_off(double value, double theory)
{
    return 100 * (value / theory - 1);
}

chart plot_begin(const char *title, const char *subtitle, const char *x_label, const char *y_label,
                 const char *theory)
{
    enum { BLACK = 7 };
    chart c = {title,          subtitle,      .x_label = x_label, .y_label = y_label,
               .linear = true, .legend = true};
    for (; c.count < simulator_count; c.count++)
        c.series[c.count] = (chart_series){simulators[c.count]->name, c.count,
                                           .look = c.count ? CHART_OUTLINES : CHART_MARKERS};
    c.series[c.count++] = (chart_series){theory, BLACK, .look = CHART_LINE};
    return c;
}

void plot_point(chart_series *series, double x, double y)
{
    series->x[series->count] = x;
    series->y[series->count++] = y;
}

void plot_theory(chart *c, double (*law)(double), double from, double to)
{
    for (uint32_t i = 0; i < CHART_MAX_POINTS; i++) {
        double x = from + (to - from) * i / (CHART_MAX_POINTS - 1);
        plot_point(&c->series[simulator_count], x, law(x));
    }
}
