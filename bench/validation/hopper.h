/* Discs drain through an opening in the flat floor of a silo. Their mean diameter is 1. */
#pragma once

#include "simulator.h"

typedef struct silo {
    uint32_t columns, rows; /* of discs, at the start */
    double opening;
    double seconds; /* the longest that the flow is counted; it also ends when half have gone */
    uint16_t seed;
} silo;

/* Discs a second, once the flow is steady. */
double measure_flow(const simulator *sim, silo s);

/* Beverloo's law: flow = factor * sqrt(g) * (opening - offset)^exponent. */
typedef struct beverloo {
    double factor, offset, exponent;
    double exponent_error; /* standard, if it was fitted */
} beverloo;

enum { MAX_OPENINGS = 16 };

double beverloo_flow(beverloo law, double opening);

/* The first keeps the exponent at 1.5, and the second fits all three to four or more openings. */
beverloo fit_beverloo(const double *openings, const double *flows, uint32_t count);
beverloo fit_power_law(const double *openings, const double *flows, uint32_t count);
