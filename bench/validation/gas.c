#include "gas.h"
#include "gauge.h"
#include "support.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct block {
    double density, compressibility, kurtosis;
} block;

/* Adds `weight` in all to the bins, and returns the kurtosis. */
static double bin_speeds(const room *r, double temperature, double weight, double *shares)
{
    double fourth_powers = 0;
    for (const reading *d = r->discs; d < r->discs + r->count; d++) {
        double square = (d->vx * d->vx + d->vy * d->vy) / (2 * temperature);
        double bin = sqrt(square) / SPEED_BIN_WIDTH;
        if (bin < SPEED_BINS)
            shares[(int)bin] += weight / r->count;
        fourth_powers += square * square;
    }
    return fourth_powers / r->count;
}

/* Each step is set against its own temperature, so that an engine which loses energy is not
 * blamed for that a second time. */
static block run_block(room *r, uint32_t steps, double *speed_shares)
{
    reading *before = allocate(r->count, sizeof *before);
    double pressure_over_temperature = 0;
    block b = {0};
    for (uint32_t i = 0; i < steps; i++) {
        memcpy(before, r->discs, r->count * sizeof *before);
        room_advance(r, 1);
        double temperature = room_temperature(r);
        pressure_over_temperature += wall_pressure(r, before) / temperature / steps;
        b.density += bulk_density(r) / steps;
        b.kurtosis += bin_speeds(r, temperature, 1.0 / steps / GAS_BLOCKS, speed_shares) / steps;
    }
    b.compressibility = pressure_over_temperature / b.density;
    free(before);
    return b;
}

gas_result measure_gas(const simulator *sim, uint32_t rows, double fraction, uint32_t steps)
{
    room r = room_open(sim, (room_plan){rows, fraction, .restitution = 1, .seed = 1});
    room_advance(&r, mixing_steps(fraction));
    gas_result result = {.energy = {room_temperature(&r) / FIRST_TEMPERATURE}};
    double compressibilities[GAS_BLOCKS], kurtoses[GAS_BLOCKS];
    for (uint32_t i = 0; i < GAS_BLOCKS; i++) {
        block b = run_block(&r, steps / GAS_BLOCKS, result.speed_shares);
        result.energy[i + 1] = room_temperature(&r) / FIRST_TEMPERATURE;
        result.bulk_fraction += b.density * DISC_AREA / GAS_BLOCKS;
        compressibilities[i] = b.compressibility;
        kurtoses[i] = b.kurtosis;
    }
    result.compressibility = estimate_mean(compressibilities, GAS_BLOCKS);
    result.kurtosis = estimate_mean(kurtoses, GAS_BLOCKS);
    room_close(&r);
    return result;
}

double henderson_compressibility(double fraction)
{
    return (1 + fraction * fraction / 8) / pow(1 - fraction, 2);
}

double maxwell_share_below(double speed)
{
    return 1 - exp(-speed * speed);
}

double distance_from_maxwell(const gas_result *gas)
{
    double below = 0, distance = 0;
    for (uint32_t i = 0; i < SPEED_BINS; i++) {
        below += gas->speed_shares[i];
        distance = fmax(distance, fabs(below - maxwell_share_below((i + 1) * SPEED_BIN_WIDTH)));
    }
    return distance;
}

static cooling_result cool_once(const simulator *sim, room_plan plan, uint32_t steps)
{
    room r = room_open(sim, plan);
    room_advance(&r, mixing_steps(plan.fraction));
    double first = room_temperature(&r);
    double tau = 4 / (1 - pow(plan.restitution, 2)) / collision_rate(plan.fraction, first);
    uint32_t interval = steps / (COOLING_SAMPLES - 1);
    double slowness[COOLING_SAMPLES], log_time[COOLING_SAMPLES], log_temperature[COOLING_SAMPLES];
    cooling_result run = {0};
    for (uint32_t i = 0; i < COOLING_SAMPLES; i++) {
        room_advance(&r, i ? interval : 0);
        run.time[i] = i * interval * TIME_STEP / tau;
        run.temperature[i] = room_temperature(&r) / first;
        slowness[i] = 1 / sqrt(run.temperature[i]);
        log_time[i] = log(1 + run.time[i]);
        log_temperature[i] = log(run.temperature[i]);
    }
    run.rate.value = fit_line(run.time, slowness, COOLING_SAMPLES).slope;
    run.exponent.value = fit_line(log_time, log_temperature, COOLING_SAMPLES).slope;
    room_close(&r);
    return run;
}

cooling_result measure_cooling(const simulator *sim, room_plan plan, uint32_t runs, uint32_t steps)
{
    cooling_result result = {0};
    double rates[MAX_COOLING_RUNS], exponents[MAX_COOLING_RUNS];
    for (uint32_t i = 0; i < runs; i++, plan.seed++) {
        cooling_result run = cool_once(sim, plan, steps);
        for (uint32_t k = 0; k < COOLING_SAMPLES; k++) {
            result.time[k] += run.time[k] / runs;
            result.temperature[k] += run.temperature[k] / runs;
        }
        rates[i] = run.rate.value;
        exponents[i] = run.exponent.value;
    }
    result.rate = estimate_mean(rates, runs);
    result.exponent = estimate_mean(exponents, runs);
    return result;
}
