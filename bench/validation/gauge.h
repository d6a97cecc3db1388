/* What a gas does to its walls, from the velocities of its discs alone, so that it rests on no
 * engine's account of its own impulses. */
#pragma once

#include "room.h"

/* Discs lie in layers along a wall, and denser than in the bulk. At area fractions up to 0.4 the
 * layers have died out this far from it. */
#define WALL_MARGIN 4.0

/* The mean pressure in the last step, at which the discs were as in `before`. It leaves out the
 * margin at each corner: a flat wall feels exactly the pressure of the bulk, and a corner more. */
double wall_pressure(const room *r, const reading *before);

/* Discs per unit area, outside the margins. */
double bulk_density(const room *r);
