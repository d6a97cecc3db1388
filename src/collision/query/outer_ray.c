#include "collision/query/outer_ray.h"

/* The edge overhangs its ends by the slack. A glancing ray may come down between the planes of two
 * flush edges, so it also counts if it is barely below this one when it gets there. */
static bool crosses_edge(local_ray ray, const surface_edge *edge, piece_hit *out)
{
    /* In these, x is the height above the edge and y the distance along it. */
    vec2 from = vec2_unrotate(edge->normal, vec2_sub(ray.from, edge->start));
    vec2 move = vec2_unrotate(edge->normal, ray.translation);
    if (from.x < 0 || move.x >= 0)
        return false;
    float fraction = from.x / -move.x;
    float along = from.y + move.y * fraction;
    float short_by = larger(lesser(along, edge->length + ray.slack), -ray.slack) - along;
    if (short_by != 0) {
        if (short_by * move.y <= 0 || -move.x * fabsf(short_by) > ray.slack * fabsf(move.y))
            return false;
        fraction += short_by / move.y;
    }
    *out = (piece_hit){.fraction = fraction, .normal = edge->normal};
    return fraction <= 1;
}

static bool crosses_edges(local_ray ray, const surface_edge *edges, piece_hit *out)
{
    piece_hit first = {.fraction = INFINITY};
    FOR_SURFACE_EDGES (edge, edges) {
        piece_hit hit;
        if (crosses_edge(ray, edge, &hit) && hit.fraction < first.fraction)
            first = hit;
    }
    if (first.fraction <= 1)
        *out = first;
    return first.fraction <= 1;
}

static bool starts_in_joint(local_ray ray, const placed *piece, const surface_edge *edges)
{
    FOR_SURFACE_EDGES (edge, edges)
        if (vec2_dot(edge->normal, vec2_sub(ray.from, edge->start)) > 0)
            return false;
    return !piece->one_sided && placed_holds(piece, ray.from, ray.slack);
}

static bool grazes(local_ray ray, const placed *piece)
{
    vec2 left = vec2_scale(vec2_perp(ray.translation), 1 / vec2_length(ray.translation));
    vec2 right = vec2_scale(left, -1);
    return lesser(vec2_dot(left, vec2_sub(placed_support(piece, left), ray.from)),
                  vec2_dot(right, vec2_sub(placed_support(piece, right), ray.from))) <= ray.slack;
}

bool outer_ray_check(const query_pass *pass, uint32_t row, local_ray ray, bool found,
                     piece_hit *hit)
{
    const query_scene *scene = pass->scene;
    surface_edge room[MAX_EDGES];
    const surface_edge *edges = exposed_edges(scene, pass->query, row, ray.slack, room);
    if (!edges)
        return found;
    placed piece;
    place_in_core(scene->shapes, scene->geometries, row, &piece);
    /* Rounded pieces overlap where they meet, so they leave no gap to close. */
    bool is_sharp = piece.radius == 0;
    if (is_sharp && joins_neighbours(scene->shapes, row) && starts_in_joint(ray, &piece, edges)) {
        *hit = (piece_hit){.initial = true};
        return true;
    }
    if (!found)
        return is_sharp && crosses_edges(ray, edges, hit);
    float along =
        vec2_cross(hit->normal, vec2_add(ray.from, vec2_scale(ray.translation, hit->fraction)));
    float low = along - ray.slack;
    float high = along + ray.slack;
    return edges_admit(edges, hit->normal, low, high, FIXED_LEEWAY) ||
           (is_sharp && crosses_edges(ray, edges, hit)) ||
           (lists_hidden_hit(pass, row, hit->normal, low, high) && !grazes(ray, &piece));
}
