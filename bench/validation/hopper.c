#include "hopper.h"
#include "estimate.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>

/* Discs of one size would crystallise. */
static const double SPREAD = 0.15, PITCH = 1.15;
static const float FRICTION = 0.5F;
enum { WALLS = 4, STARTING_STEPS = 360, STEPS_PER_COUNT = 15 };

static void *fill(const simulator *sim, silo s)
{
    uint32_t count = s.columns * s.rows;
    solid *solids = allocate(count + WALLS, sizeof *solids), *walls = solids + count;
    double side = (s.columns + 0.5) * PITCH / 2, top = s.rows * PITCH;
    unsigned short dice[3] = {0x330e, s.seed, 0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t column = i % s.columns, row = i / s.columns;
        solids[i].radius = (float)(0.5 + SPREAD * (erand48(dice) - 0.5));
        solids[i].position = point_at((column + 0.5 + 0.5 * (row % 2)) * PITCH - side,
                                      (row * sqrt(0.75) + 0.5) * PITCH);
    }
    walls[0] = wall_between(-side - 1, 0, -side, top);
    walls[1] = wall_between(side, 0, side + 1, top);
    walls[2] = wall_between(-side - 1, -1, -s.opening / 2, 0);
    walls[3] = wall_between(s.opening / 2, -1, side + 1, 0);
    for (uint32_t i = 0; i < count + WALLS; i++)
        solids[i].friction = FRICTION;
    void *simulation =
        sim->create(&(setup){.world = wakeful_world(), .solids = solids, .count = count + WALLS});
    free(solids);
    return simulation;
}

static uint32_t count_gone(const simulator *sim, const void *simulation, uint32_t count)
{
    uint32_t gone = 0;
    for (uint32_t i = 0; i < count; i++)
        gone += sim->read(simulation, i).y < -1;
    return gone;
}

double measure_flow(const simulator *sim, silo s)
{
    void *simulation = fill(sim, s);
    advance(sim, simulation, STARTING_STEPS);
    uint32_t count = s.columns * s.rows, first = count_gone(sim, simulation, count), gone = 0;
    double seconds = 0;
    do {
        advance(sim, simulation, STEPS_PER_COUNT);
        seconds += STEPS_PER_COUNT * TIME_STEP;
        gone = count_gone(sim, simulation, count);
    } while (seconds < s.seconds && gone < count / 2);
    sim->destroy(simulation);
    return (gone - first) / seconds;
}

double beverloo_flow(beverloo law, double opening)
{
    return law.factor * sqrt(GRAVITY) * pow(opening - law.offset, law.exponent);
}

beverloo fit_beverloo(const double *openings, const double *flows, uint32_t count)
{
    double roots[MAX_OPENINGS];
    for (uint32_t i = 0; i < count; i++)
        roots[i] = pow(flows[i] / sqrt(GRAVITY), 1 / 1.5);
    line_fit line = fit_line(openings, roots, count);
    return (beverloo){pow(line.slope, 1.5), -line.intercept / line.slope, 1.5, 0};
}

/* For each offset the law is a line on logarithmic axes. The offsets that add no more than one
 * variance to the least sum of squares bound the error. `openings` ascend. */
beverloo fit_power_law(const double *openings, const double *flows, uint32_t count)
{
    enum { TRIALS = 1000 };
    double offsets[TRIALS];
    line_fit lines[TRIALS];
    uint32_t best = 0;
    for (uint32_t t = 0; t < TRIALS; t++) {
        double x[MAX_OPENINGS], y[MAX_OPENINGS];
        offsets[t] = openings[0] * (2.0 * t / TRIALS - 1);
        for (uint32_t i = 0; i < count; i++) {
            x[i] = log(openings[i] - offsets[t]);
            y[i] = log(flows[i] / sqrt(GRAVITY));
        }
        lines[t] = fit_line(x, y, count);
        if (lines[t].squares < lines[best].squares)
            best = t;
    }
    beverloo law = {exp(lines[best].intercept), offsets[best], lines[best].slope, 0};
    for (uint32_t t = 0; t < TRIALS; t++)
        if (lines[t].squares <= lines[best].squares * (1 + 1.0 / (count - 3)))
            law.exponent_error = fmax(law.exponent_error, fabs(lines[t].slope - law.exponent));
    return law;
}
