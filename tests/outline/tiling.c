#include "tiling.h"

#include <stdbool.h>
#include <stdlib.h>

scree_outline_def outline_of(scree_ring outer, const scree_ring *holes, uint32_t hole_count)
{
    scree_outline_def def;
    scree_outline_def_init(&def, sizeof def);
    def.points = outer.points;
    def.point_count = (uint32_t)outer.count;
    def.holes = holes;
    def.hole_count = hole_count;
    return def;
}

static double cross_to(scree_vec2 a, scree_vec2 b, double x, double y)
{
    return ((double)b.x - (double)a.x) * (y - (double)a.y) -
           ((double)b.y - (double)a.y) * (x - (double)a.x);
}

double cross_at(scree_vec2 a, scree_vec2 b, scree_vec2 c)
{
    return cross_to(a, b, (double)c.x, (double)c.y);
}

static double ring_area(scree_ring ring)
{
    double area = 0;
    for (uint32_t i = 2; i < ring.count; i++)
        area += cross_at(ring.points[0], ring.points[i - 1], ring.points[i]) / 2;
    return fabs(area);
}

double convex_area(const scree_convex *piece)
{
    uint32_t n = piece->count;
    bool convex = n >= 3 && n <= 8;
    for (uint32_t i = 0; convex && i < n; i++)
        for (uint32_t k = 2; k < n; k++)
            convex &= cross_at(piece->vertices[i], piece->vertices[(i + 1) % n],
                               piece->vertices[(i + k) % n]) > 0;
    if (!convex)
        cr_assert_fail("a piece of %u vertices is not strictly convex", n);
    return ring_area((scree_ring){piece->vertices, n});
}

static bool has_separating_edge(const scree_convex *a, const scree_convex *b)
{
    for (uint32_t i = 0; i < a->count; i++) {
        uint32_t k = 0;
        while (k < b->count &&
               cross_at(a->vertices[i], a->vertices[(i + 1) % a->count], b->vertices[k]) <= 0)
            k++;
        if (k == b->count)
            return true;
    }
    return false;
}

/* By the crossings of a ray from inside the piece. The uneven weights keep its start off any spike
 * between points of a grid. */
static bool encloses(scree_ring ring, const scree_convex *piece)
{
    const double weights[3] = {1 / M_PI, 1 / M_E, 1 - 1 / M_PI - 1 / M_E};
    double x = 0, y = 0;
    for (uint32_t i = 0; i < 3; i++) {
        x += weights[i] * (double)piece->vertices[i].x;
        y += weights[i] * (double)piece->vertices[i].y;
    }
    bool inside = false;
    for (uint32_t i = 0; i < ring.count; i++) {
        scree_vec2 a = ring.points[i], b = ring.points[(i + 1) % ring.count];
        if (((double)a.y > y) != ((double)b.y > y))
            inside ^= (a.y < b.y ? cross_to(a, b, x, y) : cross_to(b, a, x, y)) > 0;
    }
    return inside;
}

scree_outline_info assert_tiles(const scree_outline_def *def)
{
    scree_ring outer = {def->points, def->point_count};
    double area = ring_area(outer), covered = 0;
    uint32_t capacity = 2 * def->point_count;
    for (uint32_t i = 0; i < def->hole_count; i++) {
        area -= ring_area(def->holes[i]);
        capacity += 2 * (uint32_t)def->holes[i].count;
    }
    scree_convex *pieces = calloc(capacity, sizeof *pieces);
    scree_outline_info info;
    scree_error error;
    if (scree_outline_decompose(def, pieces, capacity, &info, sizeof info, &error) != SCREE_OK)
        cr_assert_fail("%s", error.message);
    cr_assert_leq(info.piece_count, capacity);
    for (const scree_convex *a = pieces; a < pieces + info.piece_count; a++) {
        covered += convex_area(a);
        bool sound = encloses(outer, a);
        for (uint32_t i = 0; i < def->hole_count; i++)
            sound &= !encloses(def->holes[i], a);
        for (const scree_convex *b = pieces; b < a; b++)
            sound &= has_separating_edge(a, b) || has_separating_edge(b, a);
        if (!sound)
            cr_assert_fail("piece %td is outside the solid, or overlaps another", a - pieces);
    }
    free(pieces);
    expect_within(covered, area, 1e-9);
    expect_within(info.area, area, 1e-6);
    return info;
}
