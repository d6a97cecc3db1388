/* When two moving pieces come to a given distance, by conservative advancement (Mirtich). */
#pragma once

#include "geometry/separation.h"

/* A piece that, as time runs from 0 to 1, moves by `shift` and turns by `turn` about `pivot`. */
typedef struct sweep {
    placed piece;
    vec2 pivot, shift;
    float turn;
    float lever; /* from the pivot to the farthest vertex; 0 if it does not turn */
} sweep;

/* The piece must be in place. The turn of a centred circle moves nothing, and is dropped. */
static inline void sweep_set_motion(sweep *sweep, vec2 pivot, vec2 shift, float turn)
{
    float squared = 0;
    for (uint32_t i = 0; turn != 0 && i < sweep->piece.count; i++) {
        vec2 lever = vec2_sub(sweep->piece.vertex[i], pivot);
        squared = larger(squared, vec2_dot(lever, lever));
    }
    sweep->pivot = pivot;
    sweep->shift = shift;
    sweep->turn = squared > 0 ? turn : 0;
    sweep->lever = sqrtf(squared);
}

/* The same as rotation_of, and quicker for the small angles of most steps. */
vec2 rotation_by(float angle);

/* Two sweeps at one time. */
typedef struct approach {
    float time;
    separation apart;
} approach;

approach approach_at(const sweep *a, const sweep *b, float time);

/* The first time from `from` on that their distance is within `slack` of `level`, which may be
 * negative. The time is `limit` or more if there is none before that, and then nothing else is set.
 * It is never late, but hundreds of turns close to the other piece can make it early. */
approach approach_until(const sweep *a, const sweep *b, approach from, float level, float slack,
                        float limit);

/* A quick test: whether one face keeps them more than `gap` apart until `time`. It can be false of
 * pieces that do stay apart. */
bool stay_apart(const sweep *a, const sweep *b, float gap, float time);

/* How fast their nearest points are closing, in a unit of time. */
float closing_rate(const sweep *a, const sweep *b, const approach *at);
