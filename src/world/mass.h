/* All that follows from a body's shapes: its mass, its centre, and its size.
 *
 * Working those out visits every piece. A body with many could take quadratic time over a series of
 * edits, so until the next step it keeps a running sum of its mass. Its pieces are then placed
 * about the new centre only when something needs them. */
#pragma once

#include "world/world.h"

/* Moments are about the first centroid, so that they do not cancel. */
typedef struct mass_sum {
    double mass, x, y, polar;
    vec2 base;
} mass_sum;

void mass_add(mass_sum *sum, area_moments moments, double density);

/* About the centre of mass. The sum must have some mass. */
double mass_inertia(const mass_sum *sum);

/* Only a body with more has a running sum. */
enum { MANY_PIECES = 32 };

typedef struct running_mass {
    mass_sum sum;
    double peak_mass, peak_polar; /* which bound its rounding error */
    uint32_t body;                /* a slot */
} running_mass;

/* Makes room for the running sums of a world with that many pieces. */
bool running_masses_reserve(list *running, heap *heap, uint32_t pieces);

/* These two work a body out afresh. They keep its origin and the velocity of every point. */
void body_assemble(scree_world *world, uint32_t body_row);
void body_assemble_as(scree_world *world, uint32_t body_row, scree_body_mass mass);

/* The same, after a shape with those moments has come, gone or changed. */
void body_reassemble(scree_world *world, uint32_t body_row, area_moments moments,
                     double density_change);

/* Places a body's pieces about its centre of mass, and sets its size. */
void body_measure(scree_world *world, uint32_t body_row);

/* Call this before reading a piece's core or a body's size. Const calls may overlap in it. */
void world_place_pieces(const scree_world *world);

void body_drop_running_mass(scree_world *world, uint32_t body_row);
void world_drop_running_masses(scree_world *world);
