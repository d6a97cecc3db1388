/* A manifold in each lane, and the ways that the pair tests make them. */
#pragma once

#include "data/pairs.h"
#include "plane.h"

/* See `manifold`. */
typedef struct lane_manifold {
    lanes2 normal;
    lanes reach;
    lanes along[2], separation[2];
} lane_manifold;

/* One point, midway between the surfaces. `normal` points out of a disc of that centre and
 * radius. */
INLINE lane_manifold point_contact(lanes2 normal, lanes2 center, lanes radius, lanes separation)
{
    lanes2 at = unrotate(normal, center);
    return (lane_manifold){.normal = normal,
                           .reach = add(add(at.x, radius), mul(separation, splat(0.5F))),
                           .along = {at.y, at.y},
                           .separation = {separation, splat(NO_POINT)}};
}

/* The incident edge in the reference face's frame: x is the height above the face, and y the
 * position along it. */
typedef struct lane_edge {
    /* Points on its line, from which the low and the high end are measured. An edge that is
     * perpendicular to the face has no usable slope, so these must then be its ends. */
    lanes2 through[2];
    lanes slope;     /* of height against position */
    lanes low, high; /* the positions that it covers */
} lane_edge;

/* Clips the edge to the reference face, which spans `low` to `high` at `plane` along its normal. If
 * they do not overlap, both separations are NO_POINT. */
INLINE lane_manifold clip(lanes2 normal, lanes plane, lanes low, lanes high, lane_edge edge)
{
    lane_manifold out = {.normal = normal, .along = {max(edge.low, low), min(edge.high, high)}};
    lanes missed = greater(out.along[0], out.along[1]);
    UNROLLED for (int i = 0; i < 2; i++)
    {
        lanes2 from = edge.through[i];
        lanes height = add(from.x, mul(edge.slope, sub(out.along[i], from.y)));
        out.separation[i] = pick(missed, splat(NO_POINT), height);
    }
    out.reach = add(plane, mul(min(out.separation[0], out.separation[1]), splat(0.5F)));
    return out;
}

/* The same contact with the normal reversed where `flip` holds. The tangent reverses too, so two
 * points change places. */
INLINE lane_manifold reversed(lane_manifold m, lanes flip)
{
    lanes swap = both(flip, less(m.separation[1], splat(NO_POINT)));
    return (lane_manifold){.normal = flip_sign2(m.normal, flip),
                           .reach = flip_sign(m.reach, flip),
                           .along = {flip_sign(pick(swap, m.along[1], m.along[0]), flip),
                                     flip_sign(pick(swap, m.along[0], m.along[1]), flip)},
                           .separation = {pick(swap, m.separation[1], m.separation[0]),
                                          pick(swap, m.separation[0], m.separation[1])}};
}

INLINE lane_manifold pick_manifold(lanes mask, lane_manifold yes, lane_manifold no)
{
    return (lane_manifold){
        .normal = pick2(mask, yes.normal, no.normal),
        .reach = pick(mask, yes.reach, no.reach),
        .along = {pick(mask, yes.along[0], no.along[0]), pick(mask, yes.along[1], no.along[1])},
        .separation = {pick(mask, yes.separation[0], no.separation[0]),
                       pick(mask, yes.separation[1], no.separation[1])}};
}
