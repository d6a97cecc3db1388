/* Whether and when two shapes hit on the legs that their bodies are on. */
#pragma once

#include "collision/continuous/path.h"

/* What meets in a hit: the two pieces, the middle of the first, or one face of the second. */
enum { HIT_PIECES, HIT_CORE, HIT_FIRST_FACE };

typedef struct pair_hit {
    float time; /* 1 if there is none */
    uint32_t feature;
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

/* The shapes must be solid, and must collide; see shapes_collide. */
pair_hit pair_sweep(const continuous_input *input, const swept_pair *pair);

/* Replaces a piece by the point at its middle. */
static inline void reduce_to_core(placed *piece)
{
    piece->count = 1;
    piece->radius = 0;
    piece->vertex[0] = piece->middle;
}

/* Replaces a piece by one of its faces, longer at each end by the width of the body that hits it,
 * so that its corners are out of the way. */
static inline void reduce_to_face(const continuous_input *input, const swept_pair *pair,
                                  uint32_t face, placed *piece)
{
    vec2 normal = piece->normal[face];
    vec2 extra = vec2_scale(vec2_perp(normal), 2 * input->bodies->traits[pair->body[0]].reach);
    const vec2 ends[2] = {vec2_sub(piece->vertex[face], extra),
                          vec2_add(face_end(piece, face), extra)};
    piece->count = 2;
    for (uint32_t i = 0; i < MAX_VERTICES; i++) {
        piece->vertex[i] = ends[i == 1];
        piece->normal[i] = vec2_scale(normal, i == 1 ? -1 : 1);
    }
}
