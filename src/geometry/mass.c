#include "geometry/mass.h"

#include "base/trig.h"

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

static point pushed_out(point at, vec2 normal, double radius)
{
    return (point){at.x + radius * (double)normal.x, at.y + radius * (double)normal.y};
}

/* The sector about `at` that runs anticlockwise from one normal to the next. */
static void add_sector(integrals *sum, point at, vec2 from, vec2 to, double radius)
{
    double angle = fabs((double)angle_of(vec2_unrotate(from, to)));
    double area = angle * radius * radius / 2;
    double x = radius * radius * radius / 3 * (double)(to.y - from.y);
    double y = radius * radius * radius / 3 * (double)(from.x - to.x);
    sum->area += area;
    sum->x += x + area * at.x;
    sum->y += y + area * at.y;
    sum->polar +=
        area * (radius * radius / 2 + at.x * at.x + at.y * at.y) + 2 * (x * at.x + y * at.y);
}

area_moments convex_moments(const vec2 *vertices, uint32_t count, float radius)
{
    vec2 base = vertices[0];
    double r = (double)radius;
    if (count == 1)
        return (area_moments){(float)(PI * r * r), base, (float)(r * r / 2)};

    /* Each edge is pushed out by the radius, and a sector fills the notch at each vertex. */
    integrals sum = {0};
    vec2 before = edge_normal(vertices[count - 1], base);
    for (uint32_t i = 0; i < count; i++) {
        vec2 next = vertices[(i + 1) % count];
        vec2 normal = edge_normal(vertices[i], next);
        point a = from_base(vertices[i], base);
        point b = from_base(next, base);
        add_edge(&sum, pushed_out(a, normal, r), pushed_out(b, normal, r));
        if (r > 0) {
            add_edge(&sum, a, pushed_out(a, normal, r));
            add_edge(&sum, pushed_out(b, normal, r), b);
            add_sector(&sum, a, before, normal, r);
        }
        before = normal;
    }
    point centroid = {sum.x / sum.area, sum.y / sum.area};
    return (area_moments){
        .area = (float)sum.area,
        .centroid = {(float)(centroid.x + (double)base.x), (float)(centroid.y + (double)base.y)},
        .gyration =
            (float)(sum.polar / sum.area - centroid.x * centroid.x - centroid.y * centroid.y)};
}
