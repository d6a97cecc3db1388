/* When two moving pieces first touch, by conservative advancement (Mirtich). */
#pragma once

#include "geometry/placed.h"

/* A piece that, as time runs from 0 to 1, moves by `shift` and turns by `turn` about `pivot`. */
typedef struct sweep {
    placed piece;
    vec2 pivot, shift;
    float turn;
} sweep;

/* The first time that their distance is about `target`, or `limit` if that is sooner. It is never
 * late, but a fast spin close to the other piece can make it early. */
float time_of_approach(const sweep *a, const sweep *b, float target, float limit);

/* When `a` must be stopped to keep it out of `b`, or `limit` if that is sooner or never. Grazes are
 * left to the solver. So are pieces that start within `speculative`, unless a's middle would hit
 * b. */
float time_of_impact(const sweep *a, const sweep *b, float speculative, float limit);
