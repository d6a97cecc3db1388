/* Gilbert, Johnson and Keerthi (1988): the distance between two cores is that from the origin to
 * their Minkowski difference b - a, whose vertices are visited only as needed.
 *
 * The sums are in double, where differences of floats lose next to nothing. The search then needs
 * no tolerance, and the normal is accurate at the smallest separation. */
#include "geometry/distance.h"

typedef struct simplex_vertex {
    double x, y; /* b's vertex less a's */
    uint32_t a, b;
} simplex_vertex;

/* The point nearest the origin on a segment of the difference. At a vertex, both ends are that
 * vertex. */
typedef struct nearest {
    simplex_vertex from, to;
    double share; /* of the way from one to the other */
    double x, y;  /* its direction, at any length */
    double squared;
} nearest;

static simplex_vertex difference_vertex(convex_view a, uint32_t i, convex_view b, uint32_t j)
{
    return (simplex_vertex){(double)b.vertices[j].x - (double)a.vertices[i].x,
                            (double)b.vertices[j].y - (double)a.vertices[i].y, i, j};
}

static uint32_t support(convex_view shape, double x, double y)
{
    uint32_t best = 0;
    double most = -(double)INFINITY;
    for (uint32_t i = 0; i < shape.count; i++) {
        double reach = x * (double)shape.vertices[i].x + y * (double)shape.vertices[i].y;
        best = reach > most ? i : best;
        most = reach > most ? reach : most;
    }
    return best;
}

static double cross(simplex_vertex p, simplex_vertex q)
{
    return p.x * q.y - p.y * q.x;
}

static nearest at_vertex(simplex_vertex p)
{
    return (nearest){p, p, 0, p.x, p.y, p.x * p.x + p.y * p.y};
}

static nearest on_segment(simplex_vertex p, simplex_vertex q)
{
    double x = q.x - p.x;
    double y = q.y - p.y;
    double past_p = -(p.x * x + p.y * y);
    if (past_p <= 0)
        return at_vertex(p);
    if (q.x * x + q.y * y <= 0)
        return at_vertex(q);
    /* The segment's normal is exact however near the origin it passes; the direction of the nearest
     * point is not. */
    double inverse = 1 / (x * x + y * y);
    double side = cross(p, q);
    return (nearest){p, q, past_p * inverse, side * y, -side * x, side * side * inverse};
}

static vec2 lerp(vec2 from, vec2 to, double share)
{
    return (vec2){(float)((double)from.x + share * ((double)to.x - (double)from.x)),
                  (float)((double)from.y + share * ((double)to.y - (double)from.y))};
}

static closest_points overlap_at(vec2 shared, float radii)
{
    return (closest_points){
        .distance = -radii, .on_a = shared, .on_b = shared, .cores_overlap = true};
}

closest_points view_distance(convex_view a, convex_view b)
{
    nearest best = at_vertex(difference_vertex(a, 0, b, 0));
    /* Every pass comes strictly nearer and the segments are finite in number, so this ends. */
    while (best.squared > 0) {
        simplex_vertex p = best.from;
        simplex_vertex q = best.to;
        simplex_vertex next =
            difference_vertex(a, support(a, best.x, best.y), b, support(b, -best.x, -best.y));
        if ((next.a == p.a && next.b == p.b) || (next.a == q.a && next.b == q.b))
            break;

        /* The origin's barycentric weights in the triangle of the three. */
        double of_p = cross(q, next);
        double of_q = cross(next, p);
        double of_next = cross(p, q);
        if (of_p * of_next > 0 && of_q * of_next > 0) {
            vec2 base = lerp(a.vertices[p.a], a.vertices[q.a], of_q / (of_p + of_q));
            return overlap_at(lerp(base, a.vertices[next.a], of_next / (of_p + of_q + of_next)),
                              a.radius + b.radius);
        }
        nearest by_p = on_segment(p, next);
        nearest by_q = of_next == 0 ? by_p : on_segment(q, next);
        nearest found = by_q.squared < by_p.squared ? by_q : by_p;
        if (!(found.squared < best.squared))
            break;
        best = found;
    }
    vec2 on_a = lerp(a.vertices[best.from.a], a.vertices[best.to.a], best.share);
    vec2 on_b = lerp(b.vertices[best.from.b], b.vertices[best.to.b], best.share);
    if (!(best.squared > 0))
        return overlap_at(on_a, a.radius + b.radius);
    double unit = 1 / sqrt(best.x * best.x + best.y * best.y);
    vec2 normal = {(float)(best.x * unit), (float)(best.y * unit)};
    return (closest_points){.distance =
                                (float)(sqrt(best.squared) - (double)a.radius - (double)b.radius),
                            .normal = normal,
                            .on_a = vec2_add(on_a, vec2_scale(normal, a.radius)),
                            .on_b = vec2_sub(on_b, vec2_scale(normal, b.radius))};
}
