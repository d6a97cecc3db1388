/* The outer edges of a scene's static polygons, for a peer that catches on the inner ones. */
#pragma once

#include "model.h"

/* In the world. The solid is on the left of the way from `from` to `to`. */
typedef struct outer_edge {
    scree_vec2 from, to;
    scree_vec2 before, after; /* the boundary's previous and next corners */
    const scree_shape_def *shape;
} outer_edge;

/* Whether a piece is a static polygon with sharp corners. */
bool is_tile(const model *m, const model_piece *piece);

/* Tiles join only where their coordinates agree exactly, as on a grid. The caller frees the edges.
 */
outer_edge *trace_tiles(const model *m, size_t *count);
