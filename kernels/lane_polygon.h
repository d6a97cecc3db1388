/* Convex pieces, one to a lane, placed in the world. */
#pragma once

#include "lane_records.h"
#include "narrow_kernels.h"

/* One side of the pairs. Positions are from the centre of mass of side a's body, which keeps
 * them small however far the pair is from the origin. */
typedef struct lane_side {
    lane_core core;
    lanes2 rotation;
    /* The body's centre of mass is at center + residue. The residue is the rounding error, and
     * matters when the centre of a huge ground is far from its surface. */
    lanes2 center, residue;
} lane_side;

typedef struct lane_polygon {
    int count;
    lanes radius;
    lanes2 vertex[MAX_VERTICES], normal[MAX_VERTICES];
} lane_polygon;

typedef struct lane_point_pair {
    lanes2 first, second;
} lane_point_pair;
DEFINE_RECORD(point_pair, first.x, first.y, second.x, second.y)

/* `points` is the vertices or the normals of hull 0. */
INLINE void gather_points(const vec2 *points, const uint32_t *hull_index, int count, lanes2 *out)
{
    UNROLLED for (int i = 0; i < count; i += 2)
    {
        lane_point_pair two = gather_point_pair(points + i, sizeof(hull), hull_index);
        out[i] = two.first;
        out[i + 1] = two.second;
    }
}

/* Any other kind has a hull's number there, which as a float is subnormal, and slow to work on. */
INLINE lanes2 box_half(lane_core core, lanes kind)
{
    return (lanes2){core.half.x, when(same_bits(kind, splat_bits(KIND_BOX)), core.half.y)};
}

INLINE lanes2 core_origin(const lane_side *side)
{
    return add2(rotate(side->rotation, side->core.origin), side->center);
}

INLINE void place_box(const lane_side *side, lane_polygon *out)
{
    lanes2 center = core_origin(side);
    lanes2 right = side->rotation;
    lanes2 up = perp(right);
    lanes2 rising = add2(scale(right, side->core.half.x), scale(up, side->core.half.y));
    lanes2 falling = sub2(scale(right, side->core.half.x), scale(up, side->core.half.y));
    out->count = 4;
    out->radius = zero();
    out->vertex[0] = add2(center, falling);
    out->vertex[1] = add2(center, rising);
    out->vertex[2] = sub2(center, falling);
    out->vertex[3] = sub2(center, rising);
    out->normal[0] = right;
    out->normal[1] = up;
    out->normal[2] = perp(up);
    out->normal[3] = perp(perp(up));
}

INLINE void place_hull(const shape_view *shapes, const lane_side *side, int count,
                       lane_polygon *out)
{
    uint32_t hull_index[LANES];
    store_indices(&hull_index, side->core.hull);
    out->count = count;
    out->radius = side->core.radius;
    gather_points(shapes->hull->vertex, hull_index, count, out->vertex);
    gather_points(shapes->hull->normal, hull_index, count, out->normal);
    UNROLLED for (int i = 0; i < count; i++)
    {
        lanes2 lever = rotate(side->rotation, add2(out->vertex[i], side->core.origin));
        out->vertex[i] = add2(add2(lever, side->center), side->residue);
        out->normal[i] = rotate(side->rotation, out->normal[i]);
    }
}
