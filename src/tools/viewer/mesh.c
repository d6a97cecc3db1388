#include "viewer/mesh.h"

#include <limits.h>
#include <stdlib.h>

/* In points. An outline has four times the vertices of its polygon. */
static const float LEAST_OUTLINED = 16;

static bool grow(mesh *m)
{
    if (m->capacity > INT_MAX / 8)
        return false;
    int capacity = m->capacity ? 2 * m->capacity : 4096;
    SDL_Vertex *vertices = realloc(m->vertices, (size_t)capacity * sizeof *vertices);
    if (!vertices)
        return false;
    m->vertices = vertices;
    int *indices = realloc(m->indices, 3 * (size_t)capacity * sizeof *indices);
    if (!indices)
        return false;
    m->indices = indices;
    m->capacity = capacity;
    return true;
}

SDL_Vertex *mesh_add_fan(mesh *m, const vec2 *corners, int count, colour colour)
{
    int first = m->vertex_count;
    if (first + count > m->capacity && !grow(m)) {
        m->out_of_memory = true;
        return NULL;
    }
    SDL_Color rgba = {(Uint8)(colour >> 16), (Uint8)(colour >> 8), (Uint8)colour,
                      (Uint8)(255 - (colour >> 24))};
    SDL_Vertex *added = m->vertices + first;
    for (int i = 0; i < count; i++)
        added[i] = (SDL_Vertex){.position = {corners[i].x, corners[i].y}, .color = rgba};
    int *index = m->indices + m->index_count;
    for (int i = first + 2; i < first + count; i++) {
        *index++ = first;
        *index++ = i - 1;
        *index++ = i;
    }
    m->vertex_count += count;
    m->index_count = (int)(index - m->indices);
    return added;
}

static void fill(canvas *self, const vec2 *corners, int count, colour colour)
{
    mesh_add_fan((mesh *)self, corners, count, colour);
}

static void stroke(canvas *self, const vec2 *corners, int count, float width, colour colour)
{
    for (int i = 0, before = count - 1; i < count; before = i++) {
        vec2 quad[4];
        line_corners(corners[before], corners[i], width, quad);
        mesh_add_fan((mesh *)self, quad, 4, colour);
    }
}

void mesh_begin(mesh *m, vec2 size)
{
    m->canvas = (canvas){fill, stroke, size, LEAST_OUTLINED};
    mesh_clear(m);
}

void mesh_clear(mesh *m)
{
    m->vertex_count = m->index_count = 0;
}

void mesh_free(mesh *m)
{
    free(m->vertices);
    free(m->indices);
}
