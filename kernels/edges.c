/* Each lane walks the edge list of its own piece. One that has reached the end repeats its last
 * edge, which changes nothing, until all eight have. */
#include "collide_polygons.h"
#include "edge_kernels.h"
#include "isa.h"
#include "lane_sides.h"

/* Eight items. Spare lanes repeat the last. */
typedef struct lane_items {
    edge_item *item[LANES];
    const surface_edge *edge[LANES];
    uint32_t pair[LANES];
    lanes leeway, radius, holds;
    lane_manifold contact;
} lane_items;

typedef struct lane_surface_edge {
    lanes2 normal, start;
    lanes start_turn, end_turn, length;
} lane_surface_edge;

/* The records at `offset` from eight addresses. */
#define GATHER_AT(addresses, offset)                                       \
    transpose((lanes4){load_apart((addresses)[0], (addresses)[4], offset), \
                       load_apart((addresses)[1], (addresses)[5], offset), \
                       load_apart((addresses)[2], (addresses)[6], offset), \
                       load_apart((addresses)[3], (addresses)[7], offset)})

INLINE lanes load_apart(const void *low, const void *high, size_t offset)
{
    return join(low_half(load_record((const char *)low + offset)),
                low_half(load_record((const char *)high + offset)));
}

INLINE void fetch_items(edge_item *items, uint32_t count, lane_items *out)
{
    const manifold *contact[LANES];
    UNROLLED for (uint32_t i = 0; i < LANES; i++)
    {
        out->item[i] = &items[i < count ? i : count - 1];
        out->edge[i] = out->item[i]->edges;
        contact[i] = out->item[i]->contact;
        out->pair[i] = contact[i]->pair;
    }
    lanes4 numbers = GATHER_AT(out->item, offsetof(edge_item, leeway));
    lanes4 plane = GATHER_AT(contact, 0);
    lanes4 points = GATHER_AT(contact, offsetof(manifold, along));
    out->leeway = numbers.x;
    out->radius = numbers.y;
    out->holds = same_bits(numbers.z, splat_bits(1));
    out->contact =
        (lane_manifold){{plane.x, plane.y}, plane.z, {points.x, points.y}, {points.z, points.w}};
}

/* Fetches each lane's edge and moves on. False if every lane was at its last. */
INLINE bool next_edges(lane_items *items, lane_surface_edge *out)
{
    lanes4 turns = GATHER_AT(items->edge, 0);
    lanes4 place = GATHER_AT(items->edge, offsetof(surface_edge, start));
    *out = (lane_surface_edge){{turns.x, turns.y}, {place.x, place.y}, turns.z, turns.w, place.z};
    UNROLLED for (int i = 0; i < LANES; i++) items->edge[i] += items->edge[i]->next;
    return mask_bits(same_bits(place.w, zero())) != 0xFF;
}

INLINE void write_results(const lane_items *items, lanes mask)
{
    uint32_t bits = mask_bits(mask);
    UNROLLED for (int i = 0; i < LANES; i++) items->item[i]->result = bits >> i & 1;
}

INLINE void check_eight(const collide_input *input, uint32_t side, edge_item *first, uint32_t count)
{
    lane_items items;
    lane_side sides[2];
    fetch_items(first, count, &items);
    fetch_sides(input, items.pair, false, &sides[0], &sides[1]);
    const lane_side *own = &sides[side];
    lanes reverse = splat_bits(side ? UINT32_MAX : 0);
    lanes2 outward = flip_sign2(items.contact.normal, reverse);
    lanes2 normal = unrotate(own->rotation, outward);

    lanes2 origin = core_origin(own);
    lanes offset = cross(outward, origin);
    lanes slack = add(splat(input->tolerance),
                      mul(add(absolute(origin.x), absolute(origin.y)), splat(0x1p-20F)));
    lanes first_point = sub(flip_sign(items.contact.along[0], reverse), offset);
    lanes second_point = sub(flip_sign(items.contact.along[1], reverse), offset);
    lanes low = sub(min(first_point, second_point), slack);
    lanes high = add(max(first_point, second_point), slack);

    lanes admitted = zero();
    for (bool more = true; more && mask_bits(admitted) != 0xFF;) {
        lane_surface_edge edge;
        more = next_edges(&items, &edge);
        lanes2 turn = unrotate(edge.normal, normal);
        lanes start = cross(normal, edge.start);
        lanes in_range = both(at_least(turn.y, sub(negate(edge.start_turn), items.leeway)),
                              at_most(turn.y, add(edge.end_turn, items.leeway)));
        lanes in_place =
            both(at_least(high, start), at_most(low, add(start, mul(edge.length, turn.x))));
        admitted = either(admitted,
                          both(both(in_range, in_place), at_least(turn.x, negate(items.leeway))));
    }
    write_results(&items, admitted);
}

void KERNEL(check_edges)(const collide_input *input, uint32_t side, edge_item *items,
                         uint32_t count)
{
    for (uint32_t first = 0; first < count; first += LANES)
        check_eight(input, side, items + first, count - first);
}

/* The least and the greatest of a polygon's vertices along an axis. */
INLINE lanes2 projection(const lane_polygon *polygon, lanes2 axis)
{
    lanes2 range = {dot(axis, polygon->vertex[0]), dot(axis, polygon->vertex[0])};
    UNROLLED for (int i = 1; i < polygon->count; i++)
    {
        lanes along = dot(axis, polygon->vertex[i]);
        range = (lanes2){min(range.x, along), max(range.y, along)};
    }
    return range;
}

/* The separation along the last normal that a corner admits. `sine` is negative at an edge's start.
 */
INLINE lanes separation_at_limit(const lane_polygon *other, lanes2 normal, lanes sine,
                                 lanes2 corner)
{
    lanes2 axis = rotate(normal, (lanes2){root(max(sub(splat(1), square(sine)), zero())), sine});
    return sub(projection(other, axis).x, dot(axis, corner));
}

/* How far the other piece's own faces keep it from an edge. */
INLINE lanes clearance(const lane_polygon *other, lanes2 start, lanes2 end)
{
    lanes most = splat(-INFINITY);
    if (other->count == 1)
        return most;
    UNROLLED for (int i = 0; i < other->count; i++)
    {
        lanes2 normal = other->normal[i];
        most = max(most,
                   sub(min(dot(normal, start), dot(normal, end)), dot(normal, other->vertex[i])));
    }
    return sub(most, other->radius);
}

/* An edge is a candidate if the other piece lies across it, with its middle in front. It yields if
 * the other piece comes out sooner round either corner, which is then a neighbour's contact. */
INLINE lane_face best_edge(lane_items *items, const lane_side *own, const lane_polygon *other,
                           const collide_input *input)
{
    lanes tolerance = splat(input->tolerance);
    lane_face best = {.separation = splat(-INFINITY), .normal = {splat(1), zero()}};
    for (bool more = true; more;) {
        lane_surface_edge edge;
        more = next_edges(items, &edge);
        lanes2 normal = rotate(own->rotation, edge.normal);
        lanes2 start =
            add2(add2(rotate(own->rotation, add2(edge.start, own->core.origin)), own->center),
                 own->residue);
        lanes2 end = add2(start, scale(perp(normal), edge.length));
        lanes plane = dot(normal, start);
        lanes2 heights = projection(other, normal);
        lanes2 places = projection(other, perp(normal));
        lane_face face = {.normal = normal, .separation = sub(heights.x, plane)};

        /* Flush pieces may be a little apart. And a tip that is pressed into a hollow corner sinks
         * past the end of both its edges, which therefore go on inside the surface. */
        lanes crack = add(tolerance, tolerance);
        lanes sunk = sub(add(items->radius, other->radius), face.separation);
        lanes beyond = clamp(add(sunk, sunk), zero(), splat(input->speculative));
        face.start = sub2(
            start, scale(perp(normal), add(crack, when(at_most(edge.start_turn, zero()), beyond))));
        face.end = add2(
            end, scale(perp(normal), add(crack, when(at_most(edge.end_turn, zero()), beyond))));
        lanes reaches = at_most(clearance(other, face.start, face.end),
                                add(items->radius, mul(tolerance, splat(8))));
        lanes in_front = either(
            items->holds, both(reaches, at_least(add(heights.x, heights.y), add(plane, plane))));
        lanes over = both(at_least(places.y, cross(normal, face.start)),
                          at_most(places.x, cross(normal, face.end)));
        lanes round_a_corner =
            max(separation_at_limit(other, normal, negate(edge.start_turn), start),
                separation_at_limit(other, normal, edge.end_turn, end));
        lanes valid = both(both(in_front, over),
                           both(at_least(edge.length, zero()),
                                at_least(add(face.separation, tolerance), round_a_corner)));
        best = pick_face(both(valid, greater(face.separation, best.separation)), face, best);
    }
    return best;
}

INLINE void collide_eight(const collide_input *input, uint32_t side, piece_kind kind, int vertices,
                          edge_item *first, uint32_t count)
{
    lane_items items;
    lane_side sides[2];
    lane_polygon other;
    fetch_items(first, count, &items);
    fetch_sides(input, items.pair, true, &sides[0], &sides[1]);
    if (vertices == 1) {
        other.count = 1;
        other.radius = sides[!side].core.radius;
        other.vertex[0] = core_origin(&sides[!side]);
    } else {
        place(&input->shapes, &sides[!side], kind, vertices, &other);
    }
    lanes2 extent = projection(&other, items.contact.normal);
    lanes width = add(sub(extent.y, extent.x), add(other.radius, other.radius));
    lanes deep = less(min(items.contact.separation[0], items.contact.separation[1]),
                      mul(width, splat(-0.25F)));

    lane_face face = best_edge(&items, &sides[side], &other, input);
    lane_manifold m;
    if (vertices == 1) {
        lanes separation = sub(face.separation, add(items.radius, other.radius));
        m = reversed(
            point_contact(perp(perp(face.normal)), other.vertex[0], other.radius, separation),
            splat_bits(UINT32_MAX));
    } else {
        m = clip_incident(face, items.radius, incident_face(&other, face.normal), other.radius);
    }
    m = reversed(m, splat_bits(side ? UINT32_MAX : 0));
    lanes none = at_most(face.separation, splat(-INFINITY));
    manifold found[LANES];
    scatter_manifold_plane(found, sizeof *found, IN_ORDER,
                           (lane_manifold_plane){m.normal, m.reach, load(items.pair)});
    scatter_manifold_points(found->along, sizeof *found, IN_ORDER,
                            (lane_manifold_points){{m.along[0], m.along[1]},
                                                   {pick(none, splat(NO_POINT), m.separation[0]),
                                                    pick(none, splat(NO_POINT), m.separation[1])}});
    UNROLLED for (int i = 0; i < LANES; i++) * items.item[i]->contact = found[i];
    write_results(&items, deep);
}

void KERNEL(collide_edges)(const collide_input *input, uint32_t side, piece_kind other,
                           edge_item *items, uint32_t count)
{
    for (uint32_t first = 0; first < count; first += LANES) {
        if (other == KIND_CIRCLE)
            collide_eight(input, side, other, 1, items + first, count - first);
        else if (other == KIND_OCT)
            collide_eight(input, side, other, 8, items + first, count - first);
        else
            collide_eight(input, side, other, 4, items + first, count - first);
    }
}
