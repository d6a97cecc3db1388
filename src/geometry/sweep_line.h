/* The edges that a line meets as it sweeps from left to right, and those that wait ahead of it.
 *
 * The line stops at each site: a place where one or more points lie. Sites are numbered by x and
 * then by y, as if the line leant a little, so no edge is vertical to it. */
#pragma once

#include "geometry/rings.h"

/* How often the rings wind round a place; or, of an edge, what crossing it upwards adds to that. */
typedef struct winding {
    int32_t outer, holes;
    uint32_t ring_sum; /* of those holes' ring numbers, which names a lone one */
} winding;

/* Edge 0 ends every list, and is a floor below the others on the line. */
typedef struct sweep_edge {
    uint32_t left, right; /* sites */
    uint32_t next;        /* the edge above on the line, or another that waits at the same site */
    uint32_t child[2];    /* in a treap of the line, lower and higher */
    uint32_t point;       /* of the rings, at which it starts */
    winding step, above;
    uint32_t half;   /* its side in the mesh, if it borders the solid */
    uint32_t latest; /* if the solid is above: the half-edge that leaves the last site there */
} sweep_edge;

typedef struct sweep_line {
    vec2 *site;
    uint32_t *waiting; /* for each site, a list of the edges that start there */
    sweep_edge *edge;
    uint32_t site_count;
    uint32_t lower, upper; /* the treap, in two parts on either side of the current site */
} sweep_line;

/* False if there is no memory. */
bool sweep_line_start(sweep_line *line, const rings *rings, arena *arena);

/* Moves to a site and takes the edges that touch it out of the treap. They are still listed
 * between `below` and `above`. */
void sweep_line_open(sweep_line *line, uint32_t site, uint32_t *below, uint32_t *above);

/* Replaces those edges by the ones that leave the site, upwards. An edge that passes through is
 * cut there, and edges that lie along each other are summed into one. */
void sweep_line_close(sweep_line *line, uint32_t site, uint32_t below, uint32_t above);

static inline winding winding_add(winding a, winding b)
{
    return (winding){a.outer + b.outer, a.holes + b.holes, a.ring_sum + b.ring_sum};
}

/* 1 if the site is above the edge, -1 if it is below, and 0 if it is in line. */
int sweep_line_side(const sweep_line *line, uint32_t edge, uint32_t site);
