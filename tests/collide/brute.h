/* Random convex shapes, and their geometry by brute force in double. */
#pragma once

#include "support.h"

typedef struct placed {
    scree_convex shape;
    scree_transform at;
} placed;

typedef enum form { CIRCLE, BOX, CAPSULE, POLYGON, ROUND_POLYGON, FORMS } form;

double uniform(double low, double high);

/* About a unit across, near the origin. On a grid, faces line up and corners coincide. */
placed any_shape(form form, bool on_grid);
placed dot_at(scree_vec2 at);

/* From the origin to the boundary of the Minkowski difference; negative inside it. */
double signed_distance(const placed *a, const placed *b);

/* The least that the shape reaches along an axis, with `sign` -1, or the most, with 1. */
double shadow_end(const placed *shape, scree_vec2 axis, double sign);

/* Expects the collision to be the shortest way out, with its points where the shapes meet. */
void expect_collision(const placed *a, const placed *b, const scree_collision *found);
