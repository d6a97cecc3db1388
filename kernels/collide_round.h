/* A circle against a circle or a polygon. */
#pragma once

#include "lane_manifold.h"
#include "lane_polygon.h"

/* Below this a squared length has no direction. */
#define TINY_SQUARE 1e-30F

INLINE lane_manifold collide_circles(lanes2 a, lanes radius_a, lanes2 b, lanes radius_b)
{
    lanes2 between = sub2(b, a);
    lanes squared = dot(between, between);
    lanes distance = root(squared);
    lanes2 normal = pick2(greater(squared, splat(TINY_SQUARE)),
                          scale(between, divide(splat(1), distance)), (lanes2){zero(), splat(1)});
    return point_contact(normal, a, radius_a, sub(distance, add(radius_a, radius_b)));
}

typedef struct lane_face {
    lanes separation;
    lanes2 normal, start, end;
} lane_face;

INLINE lane_face face_of(const lane_polygon *polygon, int i, lanes separation)
{
    return (lane_face){separation, polygon->normal[i], polygon->vertex[i],
                       polygon->vertex[i + 1 < polygon->count ? i + 1 : 0]};
}

INLINE lane_face pick_face(lanes mask, lane_face yes, lane_face no)
{
    return (lane_face){pick(mask, yes.separation, no.separation),
                       pick2(mask, yes.normal, no.normal), pick2(mask, yes.start, no.start),
                       pick2(mask, yes.end, no.end)};
}

/* Ties keep the earlier face, so padding is never chosen. */
INLINE lane_face better_face(lane_face best, lane_face next)
{
    return pick_face(greater(next.separation, best.separation), next, best);
}

INLINE lane_face face_below(const lane_polygon *polygon, int i, lanes2 point)
{
    return face_of(polygon, i, dot(polygon->normal[i], sub2(point, polygon->vertex[i])));
}

/* The normal points from the circle to the polygon. */
INLINE lane_manifold collide_circle_polygon(lanes2 center, lanes radius,
                                            const lane_polygon *polygon)
{
    lane_face face = face_below(polygon, 0, center);
    for (int i = 1; i < polygon->count; i++)
        face = better_face(face, face_below(polygon, i, center));

    /* Past either end of that face, the nearest point is the corner. */
    lanes position = cross(face.normal, center);
    lanes past = sub(position,
                     clamp(position, cross(face.normal, face.start), cross(face.normal, face.end)));
    lanes2 from_corner = {max(face.separation, zero()), past};
    lanes to_corner = root(dot(from_corner, from_corner));
    /* From inside, only rounding can put the centre past an end. */
    lanes corner = greater(absolute(past), max(mul(face.separation, splat(-16)), splat(1e-15F)));

    lanes2 slant = rotate(face.normal, scale(from_corner, divide(splat(1), to_corner)));
    lanes2 outward = pick2(corner, slant, face.normal);
    lanes separation = sub(pick(corner, to_corner, face.separation), add(radius, polygon->radius));
    return point_contact(perp(perp(outward)), center, radius, separation);
}
