/* Checking the convex shapes that callers pass without a world. */
#pragma once

#include "api/check.h"
#include "geometry/distance.h"

/* In the caller's units. Fourth powers of these, as in an inertia, still fit a float. */
#define MAX_LENGTH 1e9F
#define LEAST_LENGTH 1e-9F
/* How far a unit vector's squared length may be from 1. */
#define UNIT_SLACK 1e-3F

/* `name` may be empty. */
scree_status check_ring(scree_error *error, const char *name, convex_view ring, uint32_t most);
scree_status check_convex(scree_error *error, const char *name, const scree_convex *convex);
scree_status check_unit(scree_error *error, const char *name, const char *field, vec2 direction);
scree_status check_transform(scree_error *error, const char *name, scree_transform at);
