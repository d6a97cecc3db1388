/* The canvas backend for the window: triangles for SDL_RenderGeometry. */
#pragma once

#include "draw/canvas.h"

#include <SDL_render.h>
#include <stdbool.h>

typedef struct mesh {
    canvas canvas;
    SDL_Vertex *vertices;
    int *indices; /* with room for three to a vertex */
    int vertex_count, index_count, capacity;
    bool out_of_memory; /* something that was added is missing */
} mesh;

/* Adds a convex polygon unclipped, and returns its vertices, or null if there is no memory. */
SDL_Vertex *mesh_add_fan(mesh *m, const vec2 *corners, int count, colour colour);

/* Empties a mesh, which may be all zero, and makes it a canvas of that size. */
void mesh_begin(mesh *m, vec2 size);

void mesh_clear(mesh *m);
void mesh_free(mesh *m);
