#include "boundary.h"

#include "support.h"

#include <math.h>
#include <stdlib.h>

typedef struct edge_list {
    outer_edge *at;
    size_t count, capacity;
} edge_list;

static void append(edge_list *list, outer_edge edge)
{
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 64;
        list->at = reallocate(list->at, list->capacity, sizeof *list->at);
    }
    list->at[list->count++] = edge;
}

static int compare_points(scree_vec2 a, scree_vec2 b)
{
    return a.x != b.x ? (a.x > b.x) - (a.x < b.x) : (a.y > b.y) - (a.y < b.y);
}

static int by_ends(const void *left, const void *right)
{
    const outer_edge *a = left, *b = right;
    int order = compare_points(a->from, b->from);
    return order ? order : compare_points(a->to, b->to);
}

static void sort(edge_list *list)
{
    if (list->count)
        qsort(list->at, list->count, sizeof *list->at, by_ends);
}

/* The first edge of a sorted list that does not start before `point`. */
static size_t first_from(const edge_list *list, scree_vec2 point)
{
    size_t low = 0, high = list->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (compare_points(list->at[middle].from, point) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool is_tile(const model *m, const model_piece *piece)
{
    return m->scene.bodies[piece->body].def.type == SCREE_BODY_STATIC && piece->convex.count > 2 &&
           piece->convex.radius == 0;
}

static scree_vec2 corner(const model *m, const model_piece *piece, uint32_t index)
{
    const scree_body_def *body = &m->scene.bodies[piece->body].def;
    scree_vec2 v = piece->convex.vertices[index % piece->convex.count];
    float c = cosf(body->angle), s = sinf(body->angle);
    return (scree_vec2){body->position.x + c * v.x - s * v.y, body->position.y + s * v.x + c * v.y};
}

/* Cuts an edge at every corner that lies on it, so that each part is wholly covered or not at all.
 */
static void append_parts(edge_list *parts, const edge_list *all, outer_edge edge)
{
    bool rises = compare_points(edge.from, edge.to) < 0;
    scree_vec2 low = rises ? edge.from : edge.to, high = rises ? edge.to : edge.from, last = low;
    for (size_t i = first_from(all, low); compare_points(last, high) < 0; i++) {
        scree_vec2 p = all->at[i].from;
        if (compare_points(p, last) == 0 ||
            (p.x - low.x) * (high.y - low.y) != (p.y - low.y) * (high.x - low.x))
            continue;
        append(parts, (outer_edge){rises ? last : p, rises ? p : last, .shape = edge.shape});
        last = p;
    }
}

outer_edge *trace_tiles(const model *m, size_t *count)
{
    edge_list all = {0}, parts = {0}, outer = {0};
    for (const model_piece *piece = m->pieces; piece < m->pieces + m->piece_count; piece++)
        for (uint32_t i = 0; is_tile(m, piece) && i < piece->convex.count; i++)
            append(&all, (outer_edge){corner(m, piece, i), corner(m, piece, i + 1),
                                      .shape = piece->shape});
    sort(&all);
    for (size_t i = 0; i < all.count; i++)
        append_parts(&parts, &all, all.at[i]);
    sort(&parts);
    for (size_t i = 0; i < parts.count; i++) {
        outer_edge edge = parts.at[i], reverse = {.from = edge.to, .to = edge.from};
        edge.before = (scree_vec2){2 * edge.from.x - edge.to.x, 2 * edge.from.y - edge.to.y};
        if (!bsearch(&reverse, parts.at, parts.count, sizeof reverse, by_ends))
            append(&outer, edge);
    }
    for (size_t i = 0; i < outer.count; i++) {
        outer_edge *next = &outer.at[first_from(&outer, outer.at[i].to) % outer.count];
        outer.at[i].after = next->to;
        next->before = outer.at[i].from;
    }
    free(all.at);
    free(parts.at);
    *count = outer.count;
    return outer.at;
}
