/* Queries by brute force, in doubles, on the outlines that a world draws. */
#pragma once

#include "support.h"

#include <string.h>

static inline bool same_bits(const void *a, const void *b, size_t bytes)
{
    return memcmp(a, b, bytes) == 0;
}

/* A ray or a point is a probe of one vertex. */
typedef struct brute_answer {
    double least_gap; /* over the whole path; negative in overlap */
    double fraction;  /* at which it first touches, if it does */
} brute_answer;

/* The probe's vertices must be in world coordinates: `at` is not read. */
brute_answer brute_meet(const scree_probe *probe, const scree_convex *piece);

/* How far a point is outside a piece. */
double brute_gap(scree_vec2 point, const scree_convex *piece);
