/* The outer edges of a convex piece that is part of a larger surface: an outline, a chain, or flush
 * tiles. A contact with such a piece must have a normal that one of them admits. */
#pragma once

#include "data/records.h"

/* Two 16-byte records, in the frame of the piece's core. An edge runs anticlockwise, along the
 * quarter turn of its normal. */
typedef struct surface_edge {
    vec2 normal;
    /* The sines of how far a normal may turn at the corner where it starts, and where it ends. They
     * are 0 where the surface goes on flat or hollow, and stop at 1: the next edge has the rest. */
    float start_turn, end_turn;
    vec2 start;
    float length;
    int32_t next; /* how many records on the piece's next edge is; 0 after the last */
} surface_edge;

enum { MAX_EDGES = MAX_VERTICES };

/* The list of a piece that has no outer edge. It admits nothing. */
static const surface_edge NO_EDGES = {.start_turn = -1, .end_turn = -1, .length = -1};

/* A null list means that the piece stands alone, and admits everything. */
#define FOR_SURFACE_EDGES(edge, first)                                        \
    for (const surface_edge *(edge) = (first); (edge) && (edge)->length >= 0; \
         (edge) = (edge)->next ? (edge) + (edge)->next : NULL)

static inline vec2 edge_end(const surface_edge *edge)
{
    return vec2_add(edge->start, vec2_scale(vec2_perp(edge->normal), edge->length));
}

/* The sine of a turn from one normal towards another, held to a quarter turn. `towards` is the
 * direction past the corner. */
static inline float corner_turn(vec2 normal, vec2 towards, vec2 next_normal)
{
    float sine = vec2_dot(next_normal, towards);
    return vec2_dot(next_normal, normal) > 0 || sine < -1e-3F ? larger(sine, 0) : 1;
}

/* Links an array of edges, and returns the list. */
static inline const surface_edge *edges_linked(surface_edge *edges, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        edges[i].next = i + 1 < count;
    return count ? edges : &NO_EDGES;
}

/* The sine by which a normal may miss. A fixed surface is held to rounding. A dynamic one gets
 * more, since a loaded plank of several pieces must rest on all of them while it tilts. */
#define FIXED_LEEWAY 1e-4F
#define DYNAMIC_LEEWAY 0.05F

/* Whether a list admits a normal, for a contact that spans `low` to `high` along its quarter turn.
 * The kernel `check_edges` is this in lanes. */
static inline bool edges_admit(const surface_edge *edges, vec2 normal, float low, float high,
                               float leeway)
{
    FOR_SURFACE_EDGES (edge, edges) {
        vec2 turn = vec2_unrotate(edge->normal, normal);
        float start = vec2_cross(normal, edge->start);
        bool in_range = turn.x >= -leeway && turn.y >= -edge->start_turn - leeway &&
                        turn.y <= edge->end_turn + leeway;
        if (in_range && high >= start && low <= start + edge->length * turn.x)
            return true;
    }
    return !edges;
}
