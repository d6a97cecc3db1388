#include "collision/narrow/own_edges.h"

#include "geometry/placed.h"

uint32_t edges_alone(const shapes *shapes, const geometries *geometries, uint32_t row,
                     surface_edge *out)
{
    uint32_t count = 0;
    const surface_edge *own = shape_own_edges(shapes, geometries, row);
    FOR_SURFACE_EDGES (edge, own)
        out[count++] = *edge;
    if (own)
        return count;
    placed piece;
    place_in_core(shapes, geometries, row, &piece);
    for (; count < placed_faces(&piece); count++) {
        vec2 normal = piece.normal[count];
        vec2 along = vec2_perp(normal);
        out[count] =
            (surface_edge){normal,
                           corner_turn(normal, vec2_scale(along, -1),
                                       piece.normal[(count ? count : piece.count) - 1]),
                           corner_turn(normal, along, piece.normal[(count + 1) % piece.count]),
                           piece.vertex[count],
                           vec2_dot(vec2_sub(face_end(&piece, count), piece.vertex[count]), along),
                           0};
    }
    return count;
}

uint32_t edges_facing_up(const shapes *shapes, const geometries *geometries, uint32_t row,
                         float up_y, surface_edge *edges, uint32_t count)
{
    const float sine = sqrtf(1 - ONE_WAY_COSINE * ONE_WAY_COSINE);
    const vec2 up = {0, up_y};
    const vec2 first_normal = vec2_scale((vec2){sine, ONE_WAY_COSINE}, up_y);
    const vec2 last_normal = vec2_scale((vec2){-sine, ONE_WAY_COSINE}, up_y);
    bool has_top = shapes->kind[row] == KIND_CIRCLE ||
                   edges_admit(edges_linked(edges, count), up, -INFINITY, INFINITY, 0);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        surface_edge edge = edges[i];
        vec2 along = vec2_perp(edge.normal);
        edge.start_turn =
            lesser(edge.start_turn, corner_turn(edge.normal, vec2_scale(along, -1), first_normal));
        edge.end_turn = lesser(edge.end_turn, corner_turn(edge.normal, along, last_normal));
        if (edge.normal.y * up_y >= ONE_WAY_COSINE)
            edges[kept++] = edge;
    }
    if (kept || !has_top)
        return kept;
    /* A circle or a spike holds on its top point. */
    placed piece;
    place_in_core(shapes, geometries, row, &piece);
    piece.radius = 0;
    edges[0] = (surface_edge){up, sine, sine, placed_support(&piece, up), 0, 0};
    return 1;
}
