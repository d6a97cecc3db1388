/* An outline and its holes, cleaned, in one array. */
#pragma once

#include <scree/geometry.h>

#include "base/arena.h"
#include "base/vec2.h"

/* As the caller gave it, with finite coordinates. */
typedef struct outline {
    scree_ring outer;
    const scree_ring *holes;
    uint64_t hole_count;
} outline;

/* Where a point came from. Ring 0 is the outer one, and ring i + 1 is hole i. */
typedef struct point_source {
    uint32_t ring, index;
} point_source;

/* Each ring has the solid on its left. One that cleaning has left nothing of is empty. */
typedef struct rings {
    vec2 *point;
    point_source *source;
    uint32_t *start; /* of each ring, and then the number of points */
    uint32_t count;
} rings;

/* Drops the points at which a ring does not turn: repeats, straight runs and spikes of no width.
 * False if there is no memory. */
bool rings_clean(rings *out, const outline *outline, arena *arena);

/* Whether a clean ring turns left throughout, and goes round once. */
bool ring_is_convex(const vec2 *ring, uint32_t count);

static inline uint32_t rings_next(const rings *rings, uint32_t point)
{
    uint32_t ring = rings->source[point].ring;
    return point + 1 < rings->start[ring + 1] ? point + 1 : rings->start[ring];
}
