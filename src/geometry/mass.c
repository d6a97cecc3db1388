#include "geometry/mass.h"

#include "base/trig.h"
#include "geometry/turn.h"

/* Integrals of 1, of position and of squared distance, about a point of the outline. Taken about a
 * distant origin, they would cancel away every digit. */
typedef struct integrals {
    double area, x, y, polar;
} integrals;

typedef struct point {
    double x, y;
} point;

static point from_base(vec2 vertex, vec2 base)
{
    return (point){(double)vertex.x - (double)base.x, (double)vertex.y - (double)base.y};
}

vec2 edge_normal(vec2 from, vec2 to)
{
    point edge = from_base(to, from);
    double length = sqrt(edge.x * edge.x + edge.y * edge.y);
    return (vec2){(float)(edge.y / length), (float)((0 - edge.x) / length)};
}

/* One term of the shoelace sums: the signed triangle from the base to an edge. */
static void add_edge(integrals *sum, point a, point b)
{
    double twice = a.x * b.y - a.y * b.x;
    sum->area += twice / 2;
    sum->x += twice * (a.x + b.x) / 6;
    sum->y += twice * (a.y + b.y) / 6;
    sum->polar +=
        twice * (a.x * a.x + a.x * b.x + b.x * b.x + a.y * a.y + a.y * b.y + b.y * b.y) / 12;
}

static point offset_point(point at, vec2 normal, double radius)
{
    return (point){at.x + radius * (double)normal.x, at.y + radius * (double)normal.y};
}

/* The sector about `at` from one normal to the next. At a reflex vertex it is subtracted. */
static void add_sector(integrals *sum, point at, vec2 from, vec2 to, double radius, bool reflex)
{
    double angle = (reflex ? -1 : 1) * fabs((double)angle_of(vec2_unrotate(from, to)));
    double area = angle * radius * radius / 2;
    double x = radius * radius * radius / 3 * (double)(to.y - from.y);
    double y = radius * radius * radius / 3 * (double)(from.x - to.x);
    sum->area += area;
    sum->x += x + area * at.x;
    sum->y += y + area * at.y;
    sum->polar +=
        area * (radius * radius / 2 + at.x * at.x + at.y * at.y) + 2 * (x * at.x + y * at.y);
}

/* Each edge is pushed out by the radius, and a sector fills the notch at each vertex. */
static void add_ring(integrals *sum, const vec2 *vertices, uint32_t count, vec2 base, double r)
{
    vec2 previous = vertices[count - 1];
    vec2 before = edge_normal(previous, vertices[0]);
    for (uint32_t i = 0; i < count; i++) {
        vec2 next = vertices[(i + 1) % count];
        vec2 normal = edge_normal(vertices[i], next);
        point a = from_base(vertices[i], base);
        point b = from_base(next, base);
        add_edge(sum, offset_point(a, normal, r), offset_point(b, normal, r));
        if (r > 0) {
            add_edge(sum, a, offset_point(a, normal, r));
            add_edge(sum, offset_point(b, normal, r), b);
            add_sector(sum, a, before, normal, r, turn_sign(previous, vertices[i], next) < 0);
        }
        previous = vertices[i];
        before = normal;
    }
}

static area_moments moments_of(integrals sum, vec2 base)
{
    point centroid = {sum.x / sum.area, sum.y / sum.area};
    return (area_moments){
        .area = (float)sum.area,
        .centroid = {(float)(centroid.x + (double)base.x), (float)(centroid.y + (double)base.y)},
        .gyration =
            (float)(sum.polar / sum.area - centroid.x * centroid.x - centroid.y * centroid.y)};
}

area_moments convex_moments(const vec2 *vertices, uint32_t count, float radius)
{
    double r = (double)radius;
    if (count == 1)
        return (area_moments){(float)(PI * r * r), vertices[0], (float)(r * r / 2)};
    integrals sum = {0};
    add_ring(&sum, vertices, count, vertices[0], r);
    return moments_of(sum, vertices[0]);
}

scree_convex_mass convex_mass(const scree_convex *convex, float density)
{
    area_moments moments = convex_moments(convex->vertices, convex->count, convex->radius);
    if (!(moments.area > 0))
        moments = (area_moments){
            .centroid = vec2_scale(
                vec2_add(convex->vertices[0], convex->vertices[convex->count - 1]), 0.5F)};
    float mass = density * moments.area;
    return (scree_convex_mass){moments.area, mass, moments.centroid, mass * moments.gyration};
}

/* No disc of the radius fits in a hole whose perimeter is shorter than the disc's. */
static bool closes_up(const vec2 *hole, uint32_t count, double radius)
{
    double perimeter = 0;
    for (uint32_t i = 0; i < count && perimeter < 2 * PI * radius; i++)
        perimeter += (double)vec2_length(vec2_sub(hole[i], hole[(i + 1) % count]));
    return perimeter < 2 * PI * radius;
}

area_moments rings_moments(const rings *rings, float radius)
{
    integrals sum = {0};
    for (uint32_t r = 0; r < rings->count; r++) {
        const vec2 *ring = rings->point + rings->start[r];
        uint32_t count = rings->start[r + 1] - rings->start[r];
        if (r == 0 || !closes_up(ring, count, (double)radius))
            add_ring(&sum, ring, count, rings->point[0], (double)radius);
    }
    return moments_of(sum, rings->point[0]);
}
