/* A piece as one visitor meets it: which of its edges are outer, and solid to that visitor. Any
 * number of threads may call these, and none fails. */
#pragma once

#include "collision/narrow/input.h"

/* Room for edges that no cache holds. */
typedef struct surface_room {
    surface_entry entry;
    surface_edge edges[MAX_EDGES];
} surface_room;

/* The roles of the pieces that may have edges. */
enum { ROLES_OF_SURFACES = ROLE_FIXED | ROLE_PIECE | ROLE_LINK | ROLE_ONE_WAY };

/* Null if the piece stands alone. The list may lie in `room`. */
const surface_edge *surface_edges(const narrow_input *input, uint32_t row, uint32_t visitor_row,
                                  surface_room *room);

/* Starts to fetch the edges of these manifolds' fixed pieces, which lie anywhere in the cache. */
void surface_prefetch(const narrow_input *input, const manifold *contacts, uint32_t count);

/* False for a hidden edge or corner, the back of a chain, or the open sides of a one-way shape. The
 * normal points out of the piece, and `pose` is its body's. */
bool surface_admits(const narrow_input *input, uint32_t row, uint32_t visitor_row, body_pose pose,
                    vec2 point, vec2 normal);

/* Visits the fixed pieces in a box that are solid to a visitor. The input must have a cache. */
void surface_visit_near(const narrow_input *input, uint32_t visitor_row, aabb box,
                        neighbour_visitor *visit, void *context);
