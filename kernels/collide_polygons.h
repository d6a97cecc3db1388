/* Polygons against polygons, by separating axes and clipping. A capsule is a polygon of two
 * vertices with a radius. */
#pragma once

#include "collide_round.h"

/* How far `other` lies outside each lane's face; positive means that the face separates them. */
INLINE lanes face_separation(lanes2 normal, lanes2 on_face, const lane_polygon *other)
{
    lanes even = dot(normal, other->vertex[0]);
    lanes odd = dot(normal, other->vertex[1]);
    UNROLLED for (int i = 2; i < other->count; i += 2)
    {
        even = min(even, dot(normal, other->vertex[i]));
        odd = min(odd, dot(normal, other->vertex[i + 1]));
    }
    return sub(min(even, odd), dot(normal, on_face));
}

INLINE lane_face max_separation_face(const lane_polygon *polygon, const lane_polygon *other)
{
    lane_face best =
        face_of(polygon, 0, face_separation(polygon->normal[0], polygon->vertex[0], other));
    for (int i = 1; i < polygon->count; i++) {
        lanes separation = face_separation(polygon->normal[i], polygon->vertex[i], other);
        best = better_face(best, face_of(polygon, i, separation));
    }
    return best;
}

/* The face whose normal is most opposed to `normal`. */
INLINE lane_face incident_face(const lane_polygon *polygon, lanes2 normal)
{
    lanes2 against = perp(perp(normal));
    lane_face best = face_of(polygon, 0, dot(against, polygon->normal[0]));
    for (int i = 1; i < polygon->count; i++)
        best = better_face(best, face_of(polygon, i, dot(against, polygon->normal[i])));
    return best;
}

/* Rounded polygons may meet corner to corner, along an axis that is no face's normal. That is so
 * when the nearest ends of the two faces are also their nearest points. */
INLINE lane_manifold with_round_corners(lane_manifold flat, lane_face face, lanes radius,
                                        lane_face other, lanes other_radius, lanes tolerance)
{
    const lanes2 ends[2] = {face.start, face.end};
    const lanes2 other_ends[2] = {other.start, other.end};
    lanes nearest = splat(INFINITY);
    lanes2 from = face.start;
    lanes2 to = other.start;
    UNROLLED for (int i = 0; i < 4; i++)
    {
        lanes2 between = sub2(other_ends[i & 1], ends[i >> 1]);
        lanes squared = dot(between, between);
        lanes nearer = less(squared, nearest);
        nearest = min(squared, nearest);
        from = pick2(nearer, ends[i >> 1], from);
        to = pick2(nearer, other_ends[i & 1], to);
    }
    lane_manifold corners = collide_circles(from, radius, to, other_radius);
    lanes2 axis = corners.normal;
    lanes apart = sub(min(dot(axis, other.start), dot(axis, other.end)),
                      max(dot(axis, face.start), dot(axis, face.end)));
    lanes are_nearest = greater(apart, sub(root(nearest), tolerance));
    lanes clipped_away =
        greater(min(flat.separation[0], flat.separation[1]), add(corners.separation[0], tolerance));
    lanes beats_face = either(greater(apart, add(face.separation, tolerance)), clipped_away);
    lanes cores_clear = greater(face.separation, negate(tolerance));
    lanes rounded = greater(add(radius, other_radius), zero());
    return pick_manifold(both(both(are_nearest, beats_face), both(cores_clear, rounded)), corners,
                         flat);
}

/* The part of the incident face that lies over the reference face. */
INLINE lane_manifold clip_incident(lane_face face, lanes radius, lane_face other,
                                   lanes other_radius)
{
    /* The two faces run opposite ways, so the incident face's end comes first along the tangent. */
    lanes2 start = unrotate(face.normal, face.start);
    lanes2 low = unrotate(face.normal, other.end);
    lanes2 high = unrotate(face.normal, other.start);
    high.y = max(high.y, low.y); /* rounding can reverse an upright capsule's */
    lanes plane = add(start.x, radius);
    lane_edge edge = {.through = {{sub(sub(low.x, plane), other_radius), low.y},
                                  {sub(sub(high.x, plane), other_radius), high.y}},
                      .slope = divide(sub(high.x, low.x), max(sub(high.y, low.y), splat(1e-15F))),
                      .low = low.y,
                      .high = high.y};
    return clip(face.normal, plane, start.y, cross(face.normal, face.end), edge);
}

INLINE lane_manifold collide_polygons(const lane_polygon *a, const lane_polygon *b, lanes tolerance)
{
    lane_face face_a = max_separation_face(a, b);
    lane_face face_b = max_separation_face(b, a);
    lanes flip = greater(face_b.separation, sub(face_a.separation, tolerance));
    lane_face face = pick_face(flip, face_b, face_a);
    lane_face other =
        pick_face(flip, incident_face(a, face_b.normal), incident_face(b, face_a.normal));
    lanes radius = pick(flip, b->radius, a->radius);
    lanes other_radius = pick(flip, a->radius, b->radius);

    lane_manifold contact = clip_incident(face, radius, other, other_radius);
    /* Corner into corner, the two faces can miss each other though the pieces overlap. */
    lanes slipped_past = both(at_least(contact.separation[0], splat(NO_POINT)),
                              less(face.separation, negate(tolerance)));
    if (mask_bits(slipped_past)) {
        lanes past_end = greater(cross(face.normal, other.end), cross(face.normal, face.start));
        lanes2 corner = pick2(past_end, face.end, face.start);
        lanes separation = sub(face.separation, add(radius, other_radius));
        contact = pick_manifold(slipped_past,
                                point_contact(face.normal, corner, radius, separation), contact);
    }
    if (mask_bits(greater(add(radius, other_radius), zero())))
        contact = with_round_corners(contact, face, radius, other, other_radius, tolerance);
    return reversed(contact, flip);
}

typedef struct lane_box {
    lanes2 center, rotation, half;
} lane_box;

INLINE lane_box pick_box(lanes mask, lane_box yes, lane_box no)
{
    return (lane_box){pick2(mask, yes.center, no.center), pick2(mask, yes.rotation, no.rotation),
                      pick2(mask, yes.half, no.half)};
}

/* The separations along a box's two axes from another box, which is `offset` away and turned by
 * `turn` or its inverse. */
INLINE lanes2 box_separations(lane_box box, lanes2 offset, lanes2 turn, lanes2 other_half)
{
    lanes2 local = unrotate(box.rotation, offset);
    lanes2 distance = {absolute(local.x), absolute(local.y)};
    return sub2(sub2(distance, box.half), turned_extent(turn, other_half));
}

/* The same test for two boxes, whose symmetry leaves four axes and no vertices to visit. */
INLINE lane_manifold collide_boxes(lane_box a, lane_box b, lanes tolerance)
{
    lanes2 offset = sub2(b.center, a.center);
    lanes2 turn = unrotate(a.rotation, b.rotation);
    lanes2 separations_a = box_separations(a, offset, turn, b.half);
    lanes2 separations_b = box_separations(b, offset, turn, a.half);
    lanes flip = greater(max(separations_b.x, separations_b.y),
                         sub(max(separations_a.x, separations_a.y), tolerance));
    lane_box box = pick_box(flip, b, a);
    lane_box other = pick_box(flip, a, b);
    offset = flip_sign2(offset, flip);

    lanes use_y = pick(flip, greater(separations_b.y, separations_b.x),
                       greater(separations_a.y, separations_a.x));
    lanes2 normal = pick2(use_y, perp(box.rotation), box.rotation);
    normal = flip_sign2(normal, dot(normal, offset));
    lanes2 half = pick2(use_y, (lanes2){box.half.y, box.half.x}, box.half);

    /* From here on, x is along the normal and y along the face. */
    lanes2 axis = unrotate(normal, other.rotation);
    lanes other_y = greater(absolute(axis.y), absolute(axis.x));
    axis = pick2(other_y, perp(axis), axis);
    axis = flip_sign2(axis, axis.x);
    lanes2 other_half = pick2(other_y, (lanes2){other.half.y, other.half.x}, other.half);

    lanes2 center = unrotate(normal, box.center);
    lanes2 middle = sub2(unrotate(normal, offset), scale(axis, other_half.x));
    lanes position = add(middle.y, center.y);
    lanes cover = mul(axis.x, other_half.y);
    lanes2 through = {sub(middle.x, half.x), position};
    lane_edge edge = {.through = {through, through},
                      .slope = divide(negate(axis.y), axis.x),
                      .low = sub(position, cover),
                      .high = add(position, cover)};
    return reversed(
        clip(normal, add(center.x, half.x), sub(center.y, half.y), add(center.y, half.y), edge),
        flip);
}
