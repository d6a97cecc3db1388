#include "viewer/mesh.h"

#include <limits.h>
#include <stdlib.h>

/* Clipping is for the software renderer, whose integers overflow on triangles that reach far past
 * the window. Anything within this many points is left alone. */
static const float OVERHANG = 200;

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

SDL_Vertex *mesh_add_fan(mesh *m, const vec2 *corners, int count, ink colour)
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

/* One pass of Sutherland and Hodgman's clipping: keeps what has dot(normal, p) <= limit. */
static int clip(const vec2 *in, int count, vec2 normal, float limit, vec2 *out)
{
    int kept = 0;
    for (int i = 0; i < count && kept < 2 * MAX_CORNERS - 1; i++) {
        vec2 p = in[i], q = in[(i + 1) % count];
        float past_p = vec2_dot(normal, p) - limit, past_q = vec2_dot(normal, q) - limit;
        if (past_p <= 0)
            out[kept++] = p;
        if ((past_p <= 0) != (past_q <= 0))
            out[kept++] = vec2_add(p, vec2_scale(vec2_sub(q, p), past_p / (past_p - past_q)));
    }
    return kept;
}

static void fill_clipped(mesh *m, const vec2 *corners, int count, ink colour)
{
    vec2 a[2 * MAX_CORNERS], b[2 * MAX_CORNERS];
    count = clip(corners, count, (vec2){-1, 0}, 0, a);
    count = clip(a, count, (vec2){0, -1}, 0, b);
    count = clip(b, count, (vec2){1, 0}, m->size.x, a);
    count = clip(a, count, (vec2){0, 1}, m->size.y, b);
    if (count >= 3)
        mesh_add_fan(m, b, count, colour);
}

void mesh_fill(mesh *m, const vec2 *corners, int count, ink colour)
{
    vec2 middle = vec2_scale(m->size, 0.5F), reach = {0, 0};
    for (int i = 0; i < count; i++) {
        reach.x = larger(reach.x, fabsf(corners[i].x - middle.x));
        reach.y = larger(reach.y, fabsf(corners[i].y - middle.y));
    }
    if (reach.x < middle.x + OVERHANG && reach.y < middle.y + OVERHANG)
        mesh_add_fan(m, corners, count, colour);
    else
        fill_clipped(m, corners, count, colour);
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
