#include "mechanics.h"
#include "reports.h"

#include <math.h>

static const double DEGREE = M_PI / 180;

static void report_block_table(void)
{
    static const double ratios[] = {0.5, 0.99, 1.001, 1.01, 1.1, 2};
    FILE *out = table_with_engines("tan θ / μ | Theory");
    for (size_t i = 0; i < sizeof ratios / sizeof *ratios; i++) {
        double slope = atan(ratios[i] * SLOPE_FRICTION);
        bool sticks = ratios[i] < 1;
        fprintf(out, "\n| %g |", ratios[i]);
        if (sticks)
            fputs(" 0 mm |", out);
        else
            fprintf(out, " %.4f m/s² |", block_acceleration(slope));
        for (uint32_t e = 0; e < simulator_count; e++) {
            descent d = measure_block(simulators[e], slope, sticks ? 100 : 2);
            if (sticks)
                fprintf(out, " %.3f mm |", 1000 * fabs(d.distance));
            else
                fprintf(out, " %.4f m/s² |", d.acceleration);
        }
    }
    table_finish(out, "block");
}

static void report_disc_table(void)
{
    static const double slopes[] = {5, 30, 55, 60, 75};
    FILE *out = table_with_engines("θ | Theory");
    for (size_t i = 0; i < sizeof slopes / sizeof *slopes; i++) {
        double slope = slopes[i] * DEGREE;
        fprintf(out, "\n| %g° | %.3f; %.3f |", slopes[i], disc_acceleration(slope),
                disc_rim_acceleration(slope));
        for (uint32_t e = 0; e < simulator_count; e++) {
            descent d = measure_disc(simulators[e], slope, 2);
            fprintf(out, " %.3f; %.3f |", d.acceleration, d.rim_acceleration);
        }
    }
    table_finish(out, "disc");
}

static double block_law(double degrees)
{
    return block_acceleration(degrees * DEGREE);
}

static double disc_law(double degrees)
{
    return disc_acceleration(degrees * DEGREE);
}

static void chart_slope(const char *name, const char *title, double (*law)(double),
                        descent (*measure)(const simulator *, double, double))
{
    chart c = plot_begin(title, "The coefficient of friction is 0.5.", "Slope, degrees",
                         "Acceleration, m/s²", "Coulomb");
    plot_theory(&c, law, 0, 80);
    for (uint32_t e = 0; e < simulator_count; e++)
        for (int degrees = 0; degrees <= 80; degrees += 4)
            plot_point(&c.series[e], degrees,
                       measure(simulators[e], degrees * DEGREE, 2).acceleration);
    picture_save(name, &c, chart_write_lines);
}

void report_slope(void)
{
    report_block_table();
    report_disc_table();
    chart_slope("slope-block", "A block on a slope", block_law, measure_block);
    chart_slope("slope-disc", "A disc on a slope", disc_law, measure_disc);
}

static double pendulum_law(double degrees)
{
    return pendulum_period(degrees * DEGREE);
}

void report_pendulum(void)
{
    static const double amplitudes[] = {5, 30, 60, 90, 120, 150};
    FILE *out = table_with_engines("Amplitude | Theory, s");
    for (size_t i = 0; i < sizeof amplitudes / sizeof *amplitudes; i++) {
        double theory = pendulum_law(amplitudes[i]);
        fprintf(out, "\n| %g° | %.4f |", amplitudes[i], theory);
        for (uint32_t e = 0; e < simulator_count; e++) {
            double period = measure_period(simulators[e], amplitudes[i] * DEGREE);
            fprintf(out, " %.4f (%+.2f%%) |", period, percent_off(period, theory));
        }
    }
    table_finish(out, "pendulum");

    chart c = plot_begin("Period of a pendulum", "A bob on a rod of 2 m, in its first full swing.",
                         "Amplitude, degrees", "Period, s", "Exact");
    plot_theory(&c, pendulum_law, 0, 160);
    for (uint32_t e = 0; e < simulator_count; e++)
        for (int degrees = 10; degrees <= 160; degrees += 10)
            plot_point(&c.series[e], degrees, measure_period(simulators[e], degrees * DEGREE));
    picture_save("pendulum", &c, chart_write_lines);
}

static const double CHARTED_HERTZ = 2, CHARTED_DAMPING = 0.05;

static double spring_law(double time)
{
    return spring_stretch(CHARTED_HERTZ, CHARTED_DAMPING, time);
}

void report_spring(void)
{
    static const struct {
        double hertz, damping_ratio;
    } springs[] = {{2, 0}, {2, 0.05}, {2, 0.5}, {10, 0}, {10, 0.05}};
    FILE *out = table_with_engines("Hertz; damping ratio");
    for (size_t i = 0; i < sizeof springs / sizeof *springs; i++) {
        fprintf(out, "\n| %g; %g |", springs[i].hertz, springs[i].damping_ratio);
        for (uint32_t e = 0; e < simulator_count; e++) {
            ringing r = measure_spring(simulators[e], springs[i].hertz, springs[i].damping_ratio);
            fprintf(out, " %.3f; %.4f |", r.hertz, r.damping_ratio);
        }
    }
    table_finish(out, "spring");

    chart c = plot_begin("A damped spring", "2 Hz, with a damping ratio of 0.05.", "Time, s",
                         "Stretch over the first", "Exact");
    plot_theory(&c, spring_law, 0, (SPRING_SAMPLES - 1) * TIME_STEP);
    for (uint32_t e = 0; e < simulator_count; e++) {
        ringing r = measure_spring(simulators[e], CHARTED_HERTZ, CHARTED_DAMPING);
        for (uint32_t i = 0; i < SPRING_SAMPLES; i += 3)
            plot_point(&c.series[e], i * TIME_STEP, r.stretch[i]);
    }
    picture_save("spring", &c, chart_write_lines);
}
