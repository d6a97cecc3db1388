#include "geometry/convex.h"

#include "base/error.h"
#include "geometry/mass.h"

#include <float.h>

enum { WEDGE_EDGES = MAX_VERTICES - 2 };

/* Twice the area of the triangle; positive if it is anticlockwise. */
static double turn(vec2 a, vec2 b, vec2 c)
{
    return ((double)b.x - (double)a.x) * ((double)c.y - (double)a.y) -
           ((double)b.y - (double)a.y) * ((double)c.x - (double)a.x);
}

/* Whether b is on the line from a to c, to within the rounding of its coordinates. */
static bool is_straight(vec2 a, vec2 b, vec2 c)
{
    float rounding = FLT_EPSILON * (fabsf(b.x) * fabsf(c.y - a.y) + fabsf(b.y) * fabsf(c.x - a.x));
    return fabs(turn(a, b, c)) <= (double)rounding;
}

static uint32_t drop_straight(vec2 *ring, uint32_t count)
{
    uint32_t end = 0;
    for (uint32_t i = 0; i < count; i++) {
        while (end >= 2 && is_straight(ring[end - 2], ring[end - 1], ring[i]))
            end--;
        ring[end++] = ring[i];
    }
    uint32_t begin = 0;
    while (end - begin >= 3) {
        if (is_straight(ring[end - 2], ring[end - 1], ring[begin]))
            end--;
        else if (is_straight(ring[end - 1], ring[begin], ring[begin + 1]))
            begin++;
        else
            break;
    }
    for (uint32_t i = begin; i < end; i++)
        ring[i - begin] = ring[i];
    return end - begin;
}

scree_status convex_tidy(vec2 *ring, uint32_t *count, scree_error *error)
{
    uint32_t n = *count = drop_straight(ring, *count);
    double area = 0;
    for (uint32_t i = 2; i < n; i++)
        area += turn(ring[0], ring[i - 1], ring[i]);
    if (area == 0)
        return FAIL(error, SCREE_INVALID, "points enclose no area");
    for (uint32_t i = 0; area < 0 && i < n / 2; i++) {
        vec2 held = ring[i];
        ring[i] = ring[n - 1 - i];
        ring[n - 1 - i] = held;
    }
    for (uint32_t i = 0; i < n; i++) {
        vec2 at = ring[i];
        vec2 next = ring[(i + 1) % n];
        /* The second test catches a ring that winds round twice. */
        if (turn(ring[(i + n - 1) % n], at, next) < 0 || turn(ring[0], at, next) < 0)
            return FAIL(error, SCREE_INVALID, "points are not convex at (%g, %g)", (double)at.x,
                        (double)at.y);
    }
    return SCREE_OK;
}

uint32_t convex_piece_count(uint32_t vertices)
{
    if (vertices <= MAX_VERTICES)
        return 1;
    uint32_t wedges = (vertices + WEDGE_EDGES - 1) / WEDGE_EDGES;
    return wedges < 4 ? 4 : wedges;
}

scree_convex convex_piece(const vec2 *ring, uint32_t count, vec2 inside, uint32_t index)
{
    scree_convex piece = {0};
    uint64_t pieces = convex_piece_count(count);
    uint32_t first = (uint32_t)(count * (uint64_t)index / pieces);
    uint32_t last = pieces == 1 ? count - 1 : (uint32_t)(count * (index + (uint64_t)1) / pieces);
    for (uint32_t i = first; i <= last; i++)
        piece.vertices[piece.count++] = ring[i % count];
    /* A wedge of half a turn or more is closed by its chord, which already takes in the hub. */
    if (pieces > 1 && turn(ring[last % count], inside, ring[first]) > 0)
        piece.vertices[piece.count++] = inside;
    return piece;
}

hull hull_of(const scree_convex *convex)
{
    hull hull;
    for (uint32_t i = 0; i < MAX_VERTICES; i++) {
        uint32_t from = i < convex->count ? i : 0;
        uint32_t to = from + 1 < convex->count ? from + 1 : 0;
        hull.vertex[i] = convex->vertices[from];
        hull.normal[i] = edge_normal(hull.vertex[i], convex->vertices[to]);
    }
    return hull;
}

aabb convex_bounds(scree_convex convex)
{
    aabb box = NO_BOX;
    float r = convex.radius;
    for (const vec2 *at = convex.vertices; at < convex.vertices + convex.count; at++)
        box = enclose_both(box, (aabb){at->x - r, at->y - r, at->x + r, at->y + r});
    return box;
}
