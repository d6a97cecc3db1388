/* One sweep both checks the rings (Shamos and Hoey, 1976) and clips ears behind it (Hertel and
 * Mehlhorn, 1983), so holes need no bridges and every input takes O(n log n).
 *
 * Where the solid lies between two edges on the line, what is not yet in triangles is bounded by
 * an open chain of half-edges: back along the upper edge, down past the sites that still have no
 * ear, and out along the lower edge. */
#include "geometry/triangulate.h"

#include "base/error.h"
#include "geometry/sweep_line.h"
#include "geometry/turn.h"

#include <stdio.h>

/* A planar graph has under three edges to a site, and each chain leaves one spare as it closes. */
enum { HALF_EDGES_PER_SITE = 10 };

typedef struct ring_name {
    char text[24];
} ring_name;

static ring_name name_of(uint32_t ring)
{
    ring_name name = {"points"};
    if (ring)
        (void)snprintf(name.text, sizeof name.text, "holes[%u]", ring - 1);
    return name;
}

typedef struct edge_name {
    char text[48];
} edge_name;

static edge_name edge_name_of(const rings *rings, uint32_t point)
{
    uint32_t a = rings->source[point].index, b = rings->source[rings_next(rings, point)].index;
    edge_name name;
    (void)snprintf(name.text, sizeof name.text, "from point %u to %u", a < b ? a : b,
                   a < b ? b : a);
    return name;
}

static bool straddles(const sweep_line *line, uint32_t e, uint32_t other)
{
    int left = sweep_line_side(line, other, line->edge[e].left);
    return left * sweep_line_side(line, other, line->edge[e].right) < 0;
}

static scree_status check_apart(const sweep_line *line, const rings *rings, uint32_t e, uint32_t f,
                                scree_error *error)
{
    if (!e || !f || !straddles(line, e, f) || !straddles(line, f, e))
        return SCREE_OK;
    vec2 a = line->site[line->edge[e].left], b = line->site[line->edge[e].right];
    vec2 c = line->site[line->edge[f].left], d = line->site[line->edge[f].right];
    double before = fabs(twice_area(c, d, a)), after = fabs(twice_area(c, d, b));
    double share = before / (before + after + DBL_MIN);
    double x = (double)a.x + share * (double)(b.x - a.x);
    double y = (double)a.y + share * (double)(b.y - a.y);

    uint32_t p = line->edge[e].point, q = line->edge[f].point;
    point_source s = rings->source[p], t = rings->source[q];
    bool p_is_later = s.ring != t.ring ? s.ring > t.ring : s.index > t.index;
    uint32_t later = p_is_later ? p : q, earlier = p_is_later ? q : p;
    uint32_t ring = rings->source[later].ring, other = rings->source[earlier].ring;
    ring_name owner = other ? name_of(other) : (ring_name){"the outline"};
    return FAIL(error, SCREE_INVALID, "%s: the edge %s crosses the edge %s%s%s at (%.7g, %.7g)",
                name_of(ring).text, edge_name_of(rings, later).text,
                edge_name_of(rings, earlier).text, ring == other ? "" : " of ",
                ring == other ? "" : owner.text, x, y);
}

/* This also catches rings that cross just where they have a point. */
static scree_status check_winding(const sweep_edge *edge, const rings *rings, vec2 at,
                                  scree_error *error)
{
    winding w = edge->above;
    /* A hole and the twisted loop of another add up to none, but their numbers do not. */
    bool cancelled = w.holes == 0 && w.ring_sum != 0;
    if (w.holes >= 0 && w.holes <= w.outer && w.outer <= 1 && !cancelled)
        return SCREE_OK;
    uint32_t ring = rings->source[edge->point].ring, other = w.ring_sum - ring;
    double x = (double)at.x, y = (double)at.y;
    if (cancelled)
        return FAIL(error, SCREE_INVALID,
                    "holes: two overlap at (%.7g, %.7g), and one of them crosses itself", x, y);
    if (w.outer == 0 && w.holes == 1)
        return FAIL(error, SCREE_INVALID, "%s lies outside the outline at (%.7g, %.7g)",
                    name_of(w.ring_sum).text, x, y);
    if (w.holes == 2 && other != ring)
        return FAIL(error, SCREE_INVALID, "%s lies inside %s at (%.7g, %.7g)", name_of(ring).text,
                    name_of(other).text, x, y);
    if (w.holes > 2)
        return FAIL(error, SCREE_INVALID, "%s lies inside other holes at (%.7g, %.7g)",
                    name_of(ring).text, x, y);
    return FAIL(error, SCREE_INVALID, "%s: the ring crosses itself at (%.7g, %.7g)",
                name_of(w.outer < 0 || w.outer > 1 ? 0 : ring).text, x, y);
}

static bool solid_above(const sweep_edge *edge)
{
    return edge->above.outer > edge->above.holes;
}

/* The loose ends at a site: of the chain below it, and of the chain above. */
typedef struct chain_ends {
    uint32_t leaving, arriving;
} chain_ends;

/* Clips every ear that the site completes. */
static chain_ends arrive(mesh *m, const sweep_edge *edge, uint32_t below, uint32_t above, vec2 at)
{
    chain_ends ends = {NO_HALF, NO_HALF};
    if (edge[below].next == above && solid_above(&edge[below])) {
        /* The site is in the midst of the solid. It always sees the last site there. */
        uint32_t latest = edge[below].latest;
        uint32_t cut = mesh_add(m, at, m->half[latest].from);
        mesh_link(m, m->half[latest].previous, cut ^ 1);
        mesh_link(m, cut, latest);
        ends.leaving = mesh_clip_after(m, cut, at);
        ends.arriving = mesh_clip_before(m, cut ^ 1, at);
        return ends;
    }
    for (uint32_t under = below, e = edge[below].next; e != above; under = e, e = edge[e].next) {
        if (solid_above(&edge[under])) {
            uint32_t leaving = mesh_clip_after(m, edge[e].half, at);
            if (under == below)
                ends.leaving = leaving;
            else /* the chain has closed, and this is its outside */
                m->half[leaving].next = NO_HALF;
        } else if (edge[e].next == above && solid_above(&edge[e])) {
            ends.arriving = mesh_clip_before(m, edge[e].half, at);
        }
    }
    return ends;
}

/* Carries the chains on along the edges that leave the site. */
static void depart(mesh *m, sweep_edge *edge, uint32_t below, uint32_t above, vec2 at,
                   chain_ends ends)
{
    for (uint32_t e = edge[below].next; e != above; below = e, e = edge[e].next) {
        if (solid_above(&edge[below])) {
            edge[e].half = mesh_add(m, at, at);
            mesh_link(m, edge[e].half, ends.leaving);
            edge[below].latest = ends.leaving;
        } else if (solid_above(&edge[e])) {
            ends.leaving = edge[e].half = mesh_add(m, at, at);
        }
    }
    if (solid_above(&edge[below])) {
        mesh_link(m, ends.arriving, ends.leaving);
        edge[below].latest = ends.leaving;
    }
}

static scree_status visit(sweep_line *line, const rings *rings, uint32_t site, mesh *m,
                          scree_error *error)
{
    sweep_edge *edge = line->edge;
    vec2 at = line->site[site];
    uint32_t below = 0, above = 0;
    sweep_line_open(line, site, &below, &above);
    chain_ends ends = arrive(m, edge, below, above, at);
    sweep_line_close(line, site, below, above);

    /* Edges that cross are neighbours on the line before it gets to the crossing. */
    uint32_t top = below;
    while (edge[top].next != above)
        top = edge[top].next;
    TRY(check_apart(line, rings, below, edge[below].next, error));
    TRY(check_apart(line, rings, top, above, error));
    for (uint32_t e = edge[below].next; e != above; e = edge[e].next)
        TRY(check_winding(&edge[e], rings, at, error));
    depart(m, edge, below, above, at, ends);
    return SCREE_OK;
}

scree_status triangulate(const rings *rings, arena *arena, mesh *out, scree_error *error)
{
    size_t room = HALF_EDGES_PER_SITE * (size_t)rings->start[rings->count];
    *out = (mesh){.half = ARENA_ARRAY(arena, half_edge, room)};
    size_t mark = arena->used;
    sweep_line line;
    if (!out->half || !sweep_line_start(&line, rings, arena))
        return fail_no_memory(error);
    for (uint32_t site = 0; site < line.site_count; site++)
        TRY(visit(&line, rings, site, out, error));
    arena_rewind(arena, mark);
    return SCREE_OK;
}
