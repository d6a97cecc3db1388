/* Single bodies whose motion has a closed form. Angles are in radians. */
#pragma once

#include "simulator.h"

#define SLOPE_FRICTION 0.5

typedef struct descent {
    double distance;
    double acceleration;
    double rim_acceleration; /* the angular one times the radius; 0 for a block */
} descent;

/* Both start at rest, and are measured for `seconds` after the first. */
descent measure_block(const simulator *sim, double slope, double seconds);
descent measure_disc(const simulator *sim, double slope, double seconds);

double block_acceleration(double slope);
double disc_acceleration(double slope);
double disc_rim_acceleration(double slope);

#define PENDULUM_LENGTH 2.0

/* From its first pass through the bottom to its third; not a number if there is no third. */
double measure_period(const simulator *sim, double amplitude);
double pendulum_period(double amplitude);

enum { SPRING_SAMPLES = 121 };

typedef struct ringing {
    double stretch[SPRING_SAMPLES]; /* at each step, over the first */
    double hertz, damping_ratio;    /* of the oscillator that fits those best */
} ringing;

/* A mass on a spring is let go from rest. The damping ratio is below 1. */
ringing measure_spring(const simulator *sim, double hertz, double damping_ratio);
double spring_stretch(double hertz, double damping_ratio, double time);
