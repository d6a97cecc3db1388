/* Where a ray or a convex shape first hits one piece. */
#pragma once

#include "geometry/placed.h"

#include <scree/geometry.h>

typedef struct piece_hit {
    float fraction;
    vec2 point; /* from the query's origin */
    vec2 normal;
    bool initial; /* they overlap from the start */
} piece_hit;

/* Each is false for a miss. The ray is in the piece's own coordinates, and so is the normal. */
bool ray_hits(const piece_core *core, piece_kind kind, uint32_t role, const hull *hulls,
              vec2 origin, vec2 translation, piece_hit *out);

/* These have both shapes measured from one nearby origin. */
bool convex_overlaps(const scree_convex *convex, const placed *piece, piece_hit *out);
bool convex_cast_hits(const scree_convex *convex, vec2 translation, const placed *piece,
                      piece_hit *out);

/* Whether the mean of its vertices is on the link's open side, and moves towards it. If not, a cast
 * misses. */
bool convex_faces_link(const scree_convex *convex, vec2 translation, const placed *link);
