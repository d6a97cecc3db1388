/* Tests of two convex shapes, each with its own transform. Nothing is checked. */
#pragma once

#include "geometry/sat.h"

/* Shapes that touch overlap. Neither test branches. */
static inline bool boxes_overlap(scree_aabb a, scree_aabb b)
{
    return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) &
           (b.min.y <= a.max.y);
}

static inline bool discs_overlap(scree_disc a, scree_disc b)
{
    vec2 between = vec2_sub(b.center, a.center);
    float reach = a.radius + b.radius;
    return vec2_dot(between, between) <= reach * reach;
}

/* `log` may be null. */
scree_collision convex_pair_collide(const scree_convex *a, scree_transform at_a,
                                    const scree_convex *b, scree_transform at_b, axis_log *log);

/* For shapes that overlap, the distance and the normal are zero, and both points are one that the
 * shapes share. */
scree_closest convex_pair_closest(const scree_convex *a, scree_transform at_a,
                                  const scree_convex *b, scree_transform at_b);
