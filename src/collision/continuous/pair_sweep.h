/* Whether and when two shapes hit on the legs that their bodies are on. */
#pragma once

#include "collision/continuous/path.h"

typedef struct pair_hit {
    float time;   /* 1 if there is none */
    bool of_core; /* it is the middle of the first shape that must be stopped */
} pair_hit;

/* Two shapes that may hit. The first is on a dynamic body, and is the thinner if both are. */
typedef struct swept_pair {
    uint32_t shape[2], body[2];
} swept_pair;

/* The same pair, whichever row comes first. */
swept_pair swept_pair_of(const continuous_input *input, uint32_t one, uint32_t other);

/* Whether a hit can still change a body's path. */
static inline bool can_deflect(const continuous_input *input, uint32_t body)
{
    return body < input->bodies->dynamic &&
           !((input->outcomes.flags[body] & OUTCOME_DEFLECTED) && input->legs[body].stopped);
}

/* The shapes must be solid, and their filters must collide. */
pair_hit pair_sweep(const continuous_input *input, const swept_pair *pair);

/* Replaces a piece by the point at its middle. */
static inline void reduce_to_core(placed *piece)
{
    piece->count = 1;
    piece->radius = 0;
    piece->vertex[0] = piece->middle;
}
