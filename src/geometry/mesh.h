/* Faces in the plane, as loops of half-edges. Half-edges h and h ^ 1 are the two sides of an edge,
 * and each has its face on its left. */
#pragma once

#include "base/arena.h"
#include "base/vec2.h"

#define NO_HALF UINT32_MAX

/* One that borders no face has no `next`. */
typedef struct half_edge {
    vec2 from;
    uint32_t next, previous;
} half_edge;

typedef struct mesh {
    half_edge *half;
    uint32_t count;
} mesh;

/* Adds an edge that is in no loop yet, and returns its half from `a` to `b`. */
static inline uint32_t mesh_add(mesh *m, vec2 a, vec2 b)
{
    m->half[m->count++] = (half_edge){a, NO_HALF, NO_HALF};
    m->half[m->count++] = (half_edge){b, NO_HALF, NO_HALF};
    return m->count - 2;
}

/* Either may be NO_HALF, which leaves the other with an open end. */
static inline void mesh_link(mesh *m, uint32_t first, uint32_t second)
{
    if (first != NO_HALF)
        m->half[first].next = second;
    if (second != NO_HALF)
        m->half[second].previous = first;
}

static inline bool mesh_is_diagonal(const mesh *m, uint32_t h)
{
    return m->half[h].next != NO_HALF && m->half[h ^ 1].next != NO_HALF;
}

/* Ear clipping along an open chain that a sweep has passed. Every point that could lie in an ear
 * there is on the chain, so a corner that turns left is an ear with no further test. Each clips all
 * the ears at `tip`, and returns the half-edge that now leaves it, or that now arrives at it. */
uint32_t mesh_clip_after(mesh *m, uint32_t leaving, vec2 tip);
uint32_t mesh_clip_before(mesh *m, uint32_t arriving, vec2 tip);

/* Each of these is false if there is no memory. */

/* Flips the diagonals between triangles towards the Delaunay triangulation, which has the fewest
 * slivers. */
bool mesh_flip(mesh *m, arena *arena);

/* Hertel and Mehlhorn: removes each diagonal that leaves a convex face of at most MAX_VERTICES. */
bool mesh_merge(mesh *m, arena *arena);
