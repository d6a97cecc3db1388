/* The shapes of one body: checking their definitions, weighing them, adding and removing them. */
#pragma once

#include "api/check.h"

enum {
    BODY_FLAGS =
        SCREE_BODY_FIXED_ROTATION | SCREE_BODY_BULLET | SCREE_BODY_NEVER_SLEEP | SCREE_BODY_DISABLED
};

/* A running total of mass. Moments are about the first centroid, so that they do not cancel. */
typedef struct mass_sum {
    double mass, x, y, polar;
    vec2 base;
} mass_sum;

void mass_add(mass_sum *sum, area_moments moments, float density);

/* The centre of mass, and the inertia about it. The sum must have some mass. */
vec2 mass_center(const mass_sum *sum);
double mass_inertia(const mass_sum *sum);

/* Reads and checks element i of the caller's array. */
scree_status shape_read_def(const scree_world *world, const scree_shape_def *defs, uint32_t i,
                            scree_shape_def *def, scree_error *error);

static inline const piece *shape_def_geometry(const scree_world *world, const scree_shape_def *def)
{
    return &world->geometries.pieces.piece[(uint32_t)def->geometry.id];
}

/* The body must be out of play for both of these.
 *
 * Adds a row for each piece, into reserved room, after slot `*last` in the body's list (NO_SLOT for
 * the start), and moves `*last` to the final one. */
void shape_attach(scree_world *world, uint32_t body_row, const scree_shape_def *def,
                  uint32_t *last);

void shapes_detach_all(scree_world *world, uint32_t body_row);
