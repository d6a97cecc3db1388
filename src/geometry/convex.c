#include "geometry/convex.h"

#include "base/trig.h"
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

/* By more than the rounding of coordinates the size of `at`. */
static bool turns_right(vec2 in, vec2 at, vec2 out)
{
    float turn = vec2_cross(in, out);
    float sides = vec2_taxicab(in) + vec2_taxicab(out);
    return turn < 0 && -turn > 2 * FLT_EPSILON * (vec2_taxicab(at) + sides) * sides;
}

convex_defect convex_find_defect(const vec2 *ring, uint32_t count, uint32_t *vertex)
{
    float area = 0;
    vec2 in = vec2_sub(ring[0], ring[count - 1]);
    for (uint32_t i = 0; count > 1 && i < count; i++) {
        vec2 out = vec2_sub(ring[i + 1 < count ? i + 1 : 0], ring[i]);
        vec2 spoke = vec2_sub(ring[i], ring[0]);
        *vertex = i;
        if (vec2_taxicab(out) < FLT_MIN)
            return DEFECT_REPEATED_VERTEX;
        /* The second test catches a ring that winds round twice. */
        if (turns_right(in, ring[i], out) || turns_right(spoke, ring[i], out))
            return DEFECT_RIGHT_TURN;
        area += vec2_cross(spoke, out);
        in = out;
    }
    return count > 2 && !(area > 0) ? DEFECT_NO_AREA : DEFECT_NONE;
}

scree_convex convex_box(float width, float height)
{
    float x = width / 2;
    float y = height / 2;
    return (scree_convex){4, 0, {{-x, -y}, {x, -y}, {x, y}, {-x, y}}};
}

scree_convex convex_capsule(float length, float radius)
{
    if (length == 0)
        return (scree_convex){.count = 1, .radius = radius};
    return (scree_convex){2, radius, {{-length / 2, 0}, {length / 2, 0}}};
}

void convex_regular_ring(uint32_t sides, float radius, vec2 *ring)
{
    for (uint32_t i = 0; i < sides; i++)
        ring[i] = vec2_scale(rotation_of(2 * PI * i / sides), radius);
}

void convex_place(const scree_convex *convex, scree_transform at, vec2 origin, scree_convex *out)
{
    vec2 offset = vec2_sub(at.position, origin);
    out->count = convex->count;
    out->radius = convex->radius;
    for (uint32_t i = 0; i < convex->count; i++)
        out->vertices[i] = vec2_add(offset, vec2_rotate(at.rotation, convex->vertices[i]));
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
    /* A wedge of half a turn or more is closed by its chord, and already contains `inside`. */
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

scree_disc convex_bounding_disc(const scree_convex *convex, aabb bounds)
{
    vec2 center = {(bounds.min_x + bounds.max_x) / 2, (bounds.min_y + bounds.max_y) / 2};
    float reach = 0;
    for (uint32_t i = 0; i < convex->count; i++)
        reach = larger(reach, vec2_length(vec2_sub(convex->vertices[i], center)));
    return (scree_disc){center, reach + convex->radius};
}
