#include "gas.h"
#include "reports.h"

#include <math.h>

enum { ROWS = 32, STEPS = 10000, FRACTIONS = 4, CHARTED = 1 };
static const double fractions[FRACTIONS] = {0.1, 0.2, 0.3, 0.4};

typedef gas_result gas_runs[FRACTIONS][MAX_SIMULATORS];

static double constant_energy(double step)
{
    (void)step;
    return 100;
}

static void report_energy(gas_runs runs)
{
    FILE *out = table_with_engines("Area fraction | Theory");
    for (uint32_t f = 0; f < FRACTIONS; f++) {
        fprintf(out, "\n| %g | 100%% |", fractions[f]);
        for (uint32_t e = 0; e < simulator_count; e++)
            fprintf(out, " %.2f%% |", 100 * runs[f][e].energy[GAS_BLOCKS]);
    }
    table_finish(out, "energy");

    chart c = plot_begin("Energy of an elastic gas", "1,024 discs cover a fifth of the room.",
                         "Step", "Kinetic energy, % of the first", "Conserved");
    uint32_t mixed = mixing_steps(fractions[CHARTED]);
    plot_theory(&c, constant_energy, 0, mixed + STEPS);
    for (uint32_t e = 0; e < simulator_count; e++)
        for (uint32_t i = 0; i <= GAS_BLOCKS; i++)
            plot_point(&c.series[e], mixed + (double)i * STEPS / GAS_BLOCKS,
                       100 * runs[CHARTED][e].energy[i]);
    picture_save("gas-energy", &c, chart_write_lines);
}

static double maxwell_density(double speed)
{
    return 2 * speed * exp(-speed * speed);
}

static void report_speeds(gas_runs runs)
{
    FILE *out = table_with_engines("Area fraction | Theory");
    for (uint32_t f = 0; f < FRACTIONS; f++) {
        fprintf(out, "\n| %g | 2; 0%% |", fractions[f]);
        for (const gas_result *r = runs[f]; r < runs[f] + simulator_count; r++)
            fprintf(out, " %.3f ± %.3f; %.2f%% |", r->kurtosis.value, r->kurtosis.error,
                    100 * distance_from_maxwell(r));
    }
    table_finish(out, "speeds");

    chart c = plot_begin("Speeds in an elastic gas",
                         "1,024 discs cover a fifth of the room. They all began at one speed.",
                         "Speed over the root-mean-square speed", "Probability density", "Maxwell");
    plot_theory(&c, maxwell_density, 0, SPEED_BINS * SPEED_BIN_WIDTH);
    for (uint32_t e = 0; e < simulator_count; e++)
        for (uint32_t i = 0; i < SPEED_BINS; i++)
            plot_point(&c.series[e], (i + 0.5) * SPEED_BIN_WIDTH,
                       runs[CHARTED][e].speed_shares[i] / SPEED_BIN_WIDTH);
    picture_save("gas-speeds", &c, chart_write_lines);
}

static void report_pressure(gas_runs runs)
{
    chart c =
        plot_begin("Pressure of an elastic gas", "1,024 discs. An ideal gas would have Z = 1.",
                   "Area fraction in the bulk", "Z = P / nkT", "Henderson");
    plot_theory(&c, henderson_compressibility, 0, 0.42);
    FILE *out = table_begin();
    fputs("| Area fraction | Engine | In the bulk | Henderson's Z | Measured | Difference |\n"
          "|---|---|--:|--:|--:|--:|",
          out);
    for (uint32_t f = 0; f < FRACTIONS; f++) {
        for (uint32_t e = 0; e < simulator_count; e++) {
            double bulk = runs[f][e].bulk_fraction, theory = henderson_compressibility(bulk);
            estimate z = runs[f][e].compressibility;
            fprintf(out, "\n| %g | %s | %.4f | %.3f | %.3f | %+.1f ± %.1f%% |", fractions[f],
                    simulators[e]->name, bulk, theory, z.value, percent_off(z.value, theory),
                    100 * z.error / theory);
            plot_point(&c.series[e], bulk, z.value);
        }
    }
    table_finish(out, "pressure");
    picture_save("gas-pressure", &c, chart_write_lines);
}

void report_gas(void)
{
    gas_runs runs;
    for (uint32_t f = 0; f < FRACTIONS; f++)
        for (uint32_t e = 0; e < simulator_count; e++)
            runs[f][e] = measure_gas(simulators[e], ROWS, fractions[f], STEPS);
    report_energy(runs);
    report_speeds(runs);
    report_pressure(runs);
}

static double haff_temperature(double stretched_time)
{
    return pow(stretched_time, -2);
}

void report_cooling(void)
{
    enum { RUNS = 8 };
    const room_plan plan = {.rows = 20, .fraction = 0.1, .restitution = 0.95, .seed = 1};
    chart c =
        plot_begin("Cooling of an inelastic gas",
                   "400 discs with restitution 0.95; the mean of eight runs. Nothing is fitted.",
                   "1 + t / τ", "Temperature over the first", "Haff");
    c.linear = false;
    cooling_result results[MAX_SIMULATORS];
    double end = 0;
    for (uint32_t e = 0; e < simulator_count; e++) {
        results[e] = measure_cooling(simulators[e], plan, RUNS, STEPS);
        for (uint32_t i = 0; i < COOLING_SAMPLES; i++)
            plot_point(&c.series[e], 1 + results[e].time[i], results[e].temperature[i]);
        end = fmax(end, results[e].time[COOLING_SAMPLES - 1]);
    }
    plot_theory(&c, haff_temperature, 1, 1 + end);
    picture_save("cooling", &c, chart_write_lines);

    FILE *out = table_with_engines(" | Theory");
    fputs("\n| Rate of cooling, over Enskog's | 1 |", out);
    for (uint32_t e = 0; e < simulator_count; e++)
        fprintf(out, " %.3f ± %.3f |", results[e].rate.value, results[e].rate.error);
    fputs("\n| Exponent | -2 |", out);
    for (uint32_t e = 0; e < simulator_count; e++)
        fprintf(out, " %.3f ± %.3f |", results[e].exponent.value, results[e].exponent.error);
    table_finish(out, "cooling");
}
