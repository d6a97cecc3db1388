/* The signed distance between two placed pieces, and where they touch. */
#pragma once

#include "geometry/placed.h"

typedef struct separation {
    float distance; /* negative in overlap. Between sharp corners it may be too small */
    vec2 normal;    /* from a to b; along it, the pieces are `distance` apart */
    vec2 point;     /* midway between them */
    int owner;      /* 0 or 1 if the normal is that of a face of a or of b, else -1 */
    uint32_t face;
} separation;

separation separation_of(const placed *a, const placed *b);

/* Writes the two ends of their contact if both are within `slack` of the nearest point, or else
 * that point. Returns how many. */
uint32_t touching_points(const placed *a, const placed *b, const separation *apart, float slack,
                         vec2 points[2]);
