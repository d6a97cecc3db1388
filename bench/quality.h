/* How good a simulation's final state is. No engine grades itself: this is plain double-precision
 * code that sees only poses and velocities. */
#pragma once

#include "engine.h"

/* In metres, whatever the scene's units. */
typedef struct quality {
    double mean_overlap, p99_overlap; /* over pairs of pieces that are within 1 mm of touching */
    double deepest_overlap;
    double mean_speed;    /* of the dynamic bodies */
    double center_height; /* of their centre of mass */
} quality;

quality quality_of(const model *m, const body_sample *samples);

/* The mean distance, in metres, of anchors from where their joints allow. */
double joint_separation(const model *m, const body_sample *samples);
