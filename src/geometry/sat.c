#include "geometry/sat.h"

#include "geometry/mass.h"

#include <float.h>

typedef struct search {
    convex_view a, b;
    vec2 origin;
    axis_log *log;
    float depth; /* the least overlap so far */
    vec2 normal;
} search;

typedef struct projection {
    float min, max;
} projection;

static projection project(convex_view shape, vec2 axis)
{
    projection core = {INFINITY, -INFINITY};
    for (uint32_t i = 0; i < shape.count; i++) {
        float at = vec2_dot(axis, shape.vertices[i]);
        core = (projection){lesser(core.min, at), larger(core.max, at)};
    }
    return (projection){core.min - shape.radius, core.max + shape.radius};
}

static bool is_separated(const search *s)
{
    return s->depth <= 0 && !s->log;
}

/* The overlap is the shorter of the two moves that would separate the projections. Their common
 * length, or the order of their centres, would be wrong when one shape contains the other. */
static void try_axis(search *s, vec2 axis, scree_axis_source source)
{
    projection a = project(s->a, axis);
    projection b = project(s->b, axis);
    bool forwards = a.max - b.min <= b.max - a.min;
    float overlap = lesser(a.max - b.min, b.max - a.min);
    float shift = vec2_dot(axis, s->origin);
    if (fabsf(overlap) <= FLT_EPSILON * (2 * fabsf(forwards ? a.max : a.min) + fabsf(shift)))
        overlap = 0;
    if (overlap < s->depth) {
        s->depth = overlap;
        s->normal = forwards ? axis : vec2_sub((vec2){0, 0}, axis);
    }
    if (s->log && s->log->count++ < s->log->capacity)
        s->log->axes[s->log->count - 1] = (scree_axis){
            axis, {a.min + shift, a.max + shift}, {b.min + shift, b.max + shift}, overlap, source};
}

static uint32_t after(uint32_t i, uint32_t count)
{
    return i + 1 < count ? i + 1 : 0;
}

static bool is_parallel_to_opposite(const vec2 *ring, uint32_t count, uint32_t i)
{
    if (count % 2 || i < count / 2)
        return false;
    vec2 edge = vec2_sub(ring[after(i, count)], ring[i]);
    vec2 opposite = vec2_sub(ring[i - count / 2 + 1], ring[i - count / 2]);
    return fabsf(vec2_cross(edge, opposite)) <= 4 * FLT_EPSILON * fabsf(vec2_dot(edge, opposite));
}

static void try_faces(search *s, const sat_shape *shape, scree_axis_source source)
{
    const vec2 *ring = shape->unplaced;
    uint32_t count = shape->placed.count;
    for (uint32_t i = 0; count > 1 && i < count && !is_separated(s); i++) {
        if (!is_parallel_to_opposite(ring, count, i))
            try_axis(s, vec2_rotate(shape->rotation, edge_normal(ring[i], ring[after(i, count)])),
                     source);
    }
}

/* The edge of a core that is farthest along a direction. Here x is along that direction and y
 * across it; the ends are in order of y. */
typedef struct support_edge {
    vec2 low, high;
} support_edge;

static vec2 in_frame(vec2 point, vec2 ahead, vec2 across)
{
    return (vec2){vec2_dot(ahead, point), vec2_dot(across, point)};
}

static support_edge support_edge_of(convex_view shape, vec2 ahead, vec2 across)
{
    const vec2 *ring = shape.vertices;
    uint32_t first = 0;
    for (uint32_t i = 1; i < shape.count; i++)
        first = vec2_dot(ahead, ring[i]) > vec2_dot(ahead, ring[first]) ? i : first;
    vec2 tip = in_frame(ring[first], ahead, across);
    vec2 next = in_frame(ring[after(first, shape.count)], ahead, across);
    vec2 last = in_frame(ring[(first ? first : shape.count) - 1], ahead, across);
    bool next_is_flatter =
        (tip.x - next.x) * fabsf(last.y - tip.y) < (tip.x - last.x) * fabsf(next.y - tip.y);
    vec2 end = next_is_flatter ? next : last;
    return tip.y < end.y ? (support_edge){tip, end} : (support_edge){end, tip};
}

static float foremost(support_edge edge)
{
    return larger(edge.low.x, edge.high.x);
}

/* How far the edge has fallen behind its foremost point at `y`. */
static float setback(support_edge edge, float y)
{
    if (!(edge.high.y > edge.low.y))
        return 0;
    float share = (y - edge.low.y) / (edge.high.y - edge.low.y);
    return foremost(edge) - (edge.low.x + share * (edge.high.x - edge.low.x));
}

/* The contact points are the ends of the span that the two support edges share, where those
 * overlap. */
static scree_collision contact_of(const search *s)
{
    vec2 across = vec2_perp(s->normal);
    support_edge a = support_edge_of(s->a, s->normal, across);
    support_edge b = support_edge_of(s->b, vec2_scale(s->normal, -1), across);
    float y[2] = {larger(a.low.y, b.low.y), lesser(a.high.y, b.high.y)};
    float back[2] = {setback(a, y[0]) + setback(b, y[0]), setback(a, y[1]) + setback(b, y[1])};
    float reach = foremost(a) + s->a.radius - s->depth / 2;
    bool has_width = y[1] - y[0] > 4 * FLT_EPSILON * (fabsf(y[0]) + fabsf(reach));
    uint32_t deepest = back[1] < back[0];

    scree_collision out = {
        .depth = s->depth, .normal = s->normal, .mtv = vec2_scale(s->normal, s->depth)};
    for (uint32_t i = 0; i < 2; i++) {
        float depth = s->depth - (back[i] - back[deepest]);
        if (i != deepest && !(has_width && depth > 0))
            continue;
        out.point_depths[out.point_count] = depth;
        out.points[out.point_count++] =
            vec2_add(s->origin, vec2_rotate(s->normal, (vec2){reach, y[i]}));
    }
    return out;
}

scree_collision sat_collide(const sat_shape *a, const sat_shape *b, vec2 origin, axis_log *log)
{
    search s = {a->placed, b->placed, origin, log, .depth = INFINITY};
    try_faces(&s, a, SCREE_AXIS_FACE_A);
    try_faces(&s, b, SCREE_AXIS_FACE_B);

    /* A round corner has a normal in every direction, but only that through the cores' nearest
     * points can beat the faces. Points and segments may need it too, having too few faces. */
    bool faces_suffice = s.a.radius + s.b.radius == 0 && (s.a.count > 2 || s.b.count > 2);
    if (!faces_suffice && !is_separated(&s)) {
        closest_points nearest = view_distance(s.a, s.b);
        if (!nearest.cores_overlap)
            try_axis(&s, nearest.normal, SCREE_AXIS_NEAREST);
        else if (s.a.count + s.b.count == 2)
            try_axis(&s, (vec2){0, 1}, SCREE_AXIS_NEAREST); /* concentric: any way will do */
    }
    return s.depth > 0 ? contact_of(&s) : (scree_collision){0};
}
