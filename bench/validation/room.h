/* Frictionless discs in a square room with elastic walls and no gravity. A disc's diameter is 1.
 * Temperatures, momenta and pressures are given for a mass of 1, and Boltzmann's constant is 1. */
#pragma once

#include "simulator.h"

#define DISC_AREA (M_PI / 4)
#define FIRST_TEMPERATURE 4.0

typedef struct room_plan {
    uint32_t rows;   /* it has the square of this many discs */
    double fraction; /* of the room's area that they cover */
    double restitution;
    uint16_t seed;
} room_plan;

typedef struct room {
    const simulator *sim;
    void *simulation;
    uint32_t count;
    double half_side; /* the room is centred on the origin */
    reading *discs;   /* as of the last room_advance */
} room;

/* The discs start on a lattice and all at one speed, so any other order is the engine's doing. */
room room_open(const simulator *sim, room_plan plan);
void room_close(room *r);

void room_advance(room *r, uint32_t steps);
double room_temperature(const room *r);

/* Enskog's collisions per disc and second, with Henderson's pair correlation at contact. */
double collision_rate(double fraction, double temperature);

/* Long enough for ten collisions each, by when the lattice is forgotten. */
uint32_t mixing_steps(double fraction);
