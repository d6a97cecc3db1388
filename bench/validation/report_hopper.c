#include "hopper.h"
#include "reports.h"

#include <math.h>

enum { OPENINGS = 7 };
static const double openings[OPENINGS] = {8, 10, 12, 14, 16, 19, 22};

static double worst_residual(beverloo law, const double *flows)
{
    double worst = 0;
    for (uint32_t i = 0; i < OPENINGS; i++)
        worst = fmax(worst, fabs(percent_off(flows[i], beverloo_flow(law, openings[i]))));
    return worst;
}

static void report_fits(double flows[][OPENINGS], const beverloo *laws)
{
    FILE *out = table_with_engines("");
    for (uint32_t i = 0; i < OPENINGS; i++) {
        fprintf(out, "\n| Discs a second, D = %g |", openings[i]);
        for (uint32_t e = 0; e < simulator_count; e++)
            fprintf(out, " %.1f |", flows[e][i]);
    }
    fputs("\n| With the exponent 1.5: C; k |", out);
    for (uint32_t e = 0; e < simulator_count; e++)
        fprintf(out, " %.2f; %.2f |", laws[e].factor, laws[e].offset);
    fputs("\n| The furthest flow from that fit |", out);
    for (uint32_t e = 0; e < simulator_count; e++)
        fprintf(out, " %.1f%% |", worst_residual(laws[e], flows[e]));
    fputs("\n| With the exponent free: exponent; k |", out);
    for (uint32_t e = 0; e < simulator_count; e++) {
        beverloo law = fit_power_law(openings, flows[e], OPENINGS);
        fprintf(out, " %.2f ± %.2f; %.2f |", law.exponent, law.exponent_error, law.offset);
    }
    table_finish(out, "hopper");
}

static double ideal_flow(double width)
{
    return pow(width, 1.5);
}

void report_hopper(void)
{
    chart c = plot_begin("Flow from a hopper",
                         "C and k are fitted for each engine, and the exponent is not.",
                         "Opening less the offset, D - k, in diameters",
                         "Discs a second, over C √g", "Exponent 1.5");
    c.linear = false;
    plot_theory(&c, ideal_flow, 5, 22);
    double flows[MAX_SIMULATORS][OPENINGS];
    beverloo laws[MAX_SIMULATORS];
    for (uint32_t e = 0; e < simulator_count; e++) {
        for (uint32_t i = 0; i < OPENINGS; i++)
            flows[e][i] =
                measure_flow(simulators[e], (silo){48, 140, openings[i], 15, (uint16_t)i});
        laws[e] = fit_beverloo(openings, flows[e], OPENINGS);
        for (uint32_t i = 0; i < OPENINGS; i++)
            plot_point(&c.series[e], openings[i] - laws[e].offset,
                       flows[e][i] / laws[e].factor / sqrt(GRAVITY));
    }
    report_fits(flows, laws);
    picture_save("beverloo", &c, chart_write_lines);
}
