/* A gas of hard discs: elastic and in equilibrium, or inelastic and cooling. */
#pragma once

#include "estimate.h"
#include "room.h"

/* A run is cut into blocks, whose scatter gives the errors. */
enum { GAS_BLOCKS = 20, SPEED_BINS = 24 };
#define SPEED_BIN_WIDTH 0.125 /* of the root-mean-square speed */

typedef struct gas_result {
    /* Over the first energy: once mixed, and after each block. */
    double energy[GAS_BLOCKS + 1];
    double speed_shares[SPEED_BINS];
    estimate kurtosis; /* <v^4> / <v^2>^2, which is 2 for Maxwell's distribution */
    double bulk_fraction;
    estimate compressibility; /* Z = P / (n T), with the n of the bulk */
} gas_result;

/* `steps` follow the mixing. */
gas_result measure_gas(const simulator *sim, uint32_t rows, double fraction, uint32_t steps);

double henderson_compressibility(double fraction);

/* The share of discs below this multiple of the root-mean-square speed. */
double maxwell_share_below(double speed);

/* The most that the measured share below the end of a bin differs from Maxwell's. */
double distance_from_maxwell(const gas_result *gas);

enum { COOLING_SAMPLES = 16, MAX_COOLING_RUNS = 16 };

/* Haff's law is T = T0 / (1 + t / tau)^2, and Enskog's collision rate gives tau. */
typedef struct cooling_result {
    double time[COOLING_SAMPLES];        /* t / tau */
    double temperature[COOLING_SAMPLES]; /* T / T0 */
    estimate rate;                       /* the measured 1 / tau, over Enskog's */
    estimate exponent;                   /* of T against 1 + t / tau */
} cooling_result;

/* The mean of runs with different seeds. */
cooling_result measure_cooling(const simulator *sim, room_plan plan, uint32_t runs, uint32_t steps);
