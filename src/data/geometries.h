/* The geometry that a world's shapes share. */
#pragma once

#include "base/table.h"
#include "data/edges.h"

/* At density 1. */
typedef struct area_moments {
    float area;
    vec2 centroid;
    float gyration; /* inertia about the centroid over mass: the radius of gyration, squared */
} area_moments;

/* A geometry is a list of convex pieces, named by the slot of the first. */
typedef struct piece {
    piece_core core;
    uint32_t next;
    uint8_t kind;
    uint8_t vertex_count;
    uint8_t one_sided; /* a link of a chain: only face 0 is solid */
    /* The rest is set in the first piece only, and describes the whole. */
    uint8_t held; /* the caller has a handle */
    uint32_t users;
    uint32_t piece_count;
    area_moments moments;
} piece;

typedef struct piece_pool {
    table table;
    piece *piece;
} piece_pool;

typedef struct hull_pool {
    table table;
    hull *hull;
    uint32_t *first_edge; /* of a link, or of one of several pieces; NO_SLOT if it has none */
} hull_pool;

typedef struct edge_pool {
    table table;
    surface_edge *edge;
} edge_pool;

typedef struct geometries {
    piece_pool pieces;
    hull_pool hulls;
    edge_pool edges;
} geometries;

geometries geometries_make(void);
void geometries_free(geometries *geometries, heap *heap);

/* Frees a geometry if no handle or shape names it. */
void geometries_collect(geometries *geometries, uint32_t first);
