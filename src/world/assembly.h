/* A body as a list of shapes: adding and removing them, and all that follows from them. */
#pragma once

#include "world/world.h"

/* In body_detail.flags, beside the public ones. */
#define BODY_OWN_MASS 0x80000000U

#define LEAST_MASS 1e-18
#define MOST_MASS 1e24
#define LEAST_INERTIA 1e-28
#define MOST_INERTIA 1e32

/* A running total of mass. Moments are about the first centroid, so that they do not cancel. */
typedef struct mass_sum {
    double mass, x, y, polar;
    vec2 base;
} mass_sum;

void mass_add(mass_sum *sum, area_moments moments, float density);

/* About the centre of mass. The sum must have some mass. */
double mass_inertia(const mass_sum *sum);

/* Adds a row for each piece, out of play, into reserved room, and returns the slot of the first. */
uint32_t shape_attach(scree_world *world, uint32_t body_row, const scree_shape_def *def);

/* The shape must be out of play. */
void shape_detach(scree_world *world, uint32_t body_row, uint32_t slot);

void piece_set_material(shapes *shapes, uint32_t row, scree_material material);

/* Sets a row's roles from its own flags and its body's. */
void piece_assign_roles(scree_world *world, uint32_t body_row, uint32_t row);

/* Works out a body's mass, centre and size afresh, keeping its origin and the velocity of every
 * point. */
void body_assemble(scree_world *world, uint32_t body_row);

/* The same, but for a mass that the caller gave. */
void body_assemble_as(scree_world *world, uint32_t body_row, scree_body_mass mass);
