/* What other fixed shapes leave exposed of a piece.
 *
 * An edge is shortened from each end for as long as neighbours cover it. Cover in its middle is
 * left alone: nothing can reach that part without first meeting what covers it. */
#pragma once

#include "collision/narrow/own_edges.h"

typedef void neighbour_visitor(void *context, uint32_t row, precise_pose pose);

/* Where neighbours come from. `find` visits at least the fixed pieces within the box that may hide
 * something, in any order and any number of times. */
typedef struct neighbour_source {
    void (*find)(const void *context, aabb box, neighbour_visitor *visit, void *visit_context);
    const void *context;
} neighbour_source;

typedef struct exposure_input {
    const shapes *shapes;
    const geometries *geometries;
    neighbour_source neighbours;
    float slack;       /* pieces this close are flush */
    float uncertainty; /* of the position of the piece's body */
} exposure_input;

/* A chain has no inside, but hides what it meets to this many times the slack, as bodies sink. */
#define LINK_DEPTH 20

/* Nothing further from a piece than this can hide any of it. */
static inline float exposure_reach(float slack)
{
    return (2 * LINK_DEPTH + 4) * slack;
}

/* What the result relied on. */
typedef struct exposure {
    uint32_t count; /* of edges */
    bool changed;   /* by a neighbour; if not, the rest is unset */
    bool cracked;   /* it took a gap or a step for flush that is more than rounding */
    bool one_way;   /* a neighbour is */
    bool grouped;   /* a neighbour has a negative group */
    /* The neighbours' bits: any of them, and all of them. One that is solid by its group alone
     * leaves a mask of 0. */
    uint64_t categories, mask;
} exposure;

/* Writes up to MAX_EDGES, not yet linked. The result depends on the shapes alone. */
exposure exposure_find(const exposure_input *input, uint32_t row, precise_pose pose,
                       surface_edge *out);
