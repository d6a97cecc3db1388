/* The kernels that hold contacts to the outer edges of a surface. */
#pragma once

#include "data/edges.h"
#include "isa.h"
#include "narrow_kernels.h"

/* One manifold, and one of its two pieces. */
typedef struct edge_item {
    const surface_edge *edges; /* not null */
    manifold *contact;
    float leeway; /* see FIXED_LEEWAY */
    /* Only collide_edges reads these two. */
    float radius;
    uint32_t holds; /* 1 if it holds the other piece even with that one's middle behind an edge */
    uint32_t result;
} edge_item;

/* `side` is 0 for piece a, and 1 for piece b. Sets each result to whether the edges admit the
 * manifold; see edges_admit. */
typedef void check_edges_kernel(const collide_input *input, uint32_t side, edge_item *items,
                                uint32_t count);

/* Replaces each manifold by that of the best edge against the other piece, which is of kind
 * `other`. If no edge has one, both separations are NO_POINT. Sets each result to whether the old
 * manifold was so deep that the other's middle may be inside. */
typedef void collide_edges_kernel(const collide_input *input, uint32_t side, piece_kind other,
                                  edge_item *items, uint32_t count);

check_edges_kernel EIGHT_LANE_KERNEL(check_edges);
collide_edges_kernel EIGHT_LANE_KERNEL(collide_edges);
