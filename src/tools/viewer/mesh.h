/* Triangles for SDL_RenderGeometry, in points. */
#pragma once

#include "draw/vec2.h"
#include "viewer/ink.h"

#include <SDL_render.h>
#include <stdbool.h>

enum { MAX_CORNERS = 128 };

typedef struct mesh {
    SDL_Vertex *vertices;
    int *indices; /* with room for three to a vertex */
    int vertex_count, index_count, capacity;
    vec2 size;          /* of the window */
    bool out_of_memory; /* something that was added is missing */
} mesh;

/* Adds a convex polygon whole, and returns its vertices, or null if there is no memory. */
SDL_Vertex *mesh_add_fan(mesh *m, const vec2 *corners, int count, ink colour);

/* Adds the part of a convex polygon that is in the window. */
void mesh_fill(mesh *m, const vec2 *corners, int count, ink colour);

void mesh_clear(mesh *m);
void mesh_free(mesh *m);
