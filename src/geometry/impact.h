/* When two moving pieces first touch, by conservative advancement (Mirtich). */
#pragma once

#include "geometry/placed.h"

/* A piece that, as time runs from 0 to 1, moves by `shift` and turns by `turn` about `pivot`. */
typedef struct sweep {
    placed piece;
    vec2 pivot, shift;
    float turn;
} sweep;

/* The first time that they come within about `gap`, or `limit` if that is sooner. It is never
 * late, but a fast spin close to the other piece can make it early. */
float time_of_approach(const sweep *a, const sweep *b, float gap, float limit);

/* When `a` must be stopped lest it pass into `b`, or `limit` if that is sooner or never. Pieces
 * that start within `speculative` are in the solver's care, and a graze is left to it too. */
float time_of_impact(const sweep *a, const sweep *b, float speculative, float limit);
