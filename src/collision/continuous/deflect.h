/* What a hit does to two bodies. */
#pragma once

#include "collision/continuous/pair_sweep.h"

/* A body that has had this many hits in a step stays at the last for the rest of it. */
enum { MOST_HITS = 16 };

typedef struct deflection {
    swept_hit hit;   /* with no impulse if only the paths were changed */
    bool has_parted; /* the two shapes now part in a straight line, and so cannot hit again */
    bool has_leg[2]; /* the body's path has changed */
    leg leg[2];      /* to this one, whose `previous` and `serial` are not set */
} deflection;

/* Writes the velocities, but not the paths. */
void deflect(const continuous_input *input, const swept_pair *pair, pair_hit hit, deflection *out);
