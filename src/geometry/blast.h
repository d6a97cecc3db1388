/* What a blast at the origin does to one shape, taken as a front of parallel rays. */
#pragma once

#include "geometry/placed.h"

#include <scree/body.h>

typedef struct blast {
    float radius, falloff, impulse; /* see scree_explosion_def */
} blast;

/* How a blast meets a piece. */
typedef struct blast_front {
    vec2 direction;
    float distance; /* negative from inside */
    float share;    /* of the impulse: 1 outside, and 0 from the middle */
} blast_front;

blast_front blast_front_at(const placed *piece);

/* The stretch of the front that a piece covers, as a key that sorts by where it begins. */
uint64_t blast_projection(blast_front front, const placed *piece);

/* The impulse on the union of sorted projections, with its moment about the origin. */
scree_push blast_impulse(blast blast, blast_front front, const uint64_t *projections,
                         uint32_t count);
