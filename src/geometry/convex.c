#include "geometry/convex.h"

#include "geometry/mass.h"
#include "geometry/turn.h"

#include <float.h>

enum { WEDGE_EDGES = MAX_VERTICES - 2 };

/* Whether b is on the line from a to c, to within the rounding of its coordinates. */
static bool is_straight(vec2 a, vec2 b, vec2 c)
{
    float rounding = FLT_EPSILON * (fabsf(b.x) * fabsf(c.y - a.y) + fabsf(b.y) * fabsf(c.x - a.x));
    return fabs(twice_area(a, b, c)) <= (double)rounding;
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

uint32_t convex_tidy(vec2 *ring, uint32_t count)
{
    uint32_t n = drop_straight(ring, count);
    bool clockwise = n >= 3 && turn_sign(ring[0], ring[1], ring[2]) < 0;
    for (uint32_t i = 0; clockwise && i < n / 2; i++) {
        vec2 held = ring[i];
        ring[i] = ring[n - 1 - i];
        ring[n - 1 - i] = held;
    }
    return n;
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
    if (pieces > 1 && twice_area(ring[last % count], inside, ring[first]) > 0)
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
