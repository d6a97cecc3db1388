#include "geometry/pieces.h"

#include "base/error.h"
#include "base/trig.h"
#include "geometry/cloud.h"
#include "geometry/convex.h"
#include "geometry/decompose.h"
#include "geometry/mass.h"

#include <string.h>

/* The box kernel measures from centres, which loses precision on anything larger, in body sizes. */
static const float LARGEST_BOX = 128;

static void box_corners(vec2 half, vec2 *ring)
{
    ring[0] = (vec2){-half.x, -half.y};
    ring[1] = (vec2){half.x, -half.y};
    ring[2] = half;
    ring[3] = (vec2){-half.x, half.y};
}

static uint32_t vertex_count(const scree_geometry_def *def)
{
    switch (def->type) {
    case SCREE_GEOMETRY_CIRCLE:
        return 1;
    case SCREE_GEOMETRY_CAPSULE:
        return def->length > 0 ? 2 : 1;
    case SCREE_GEOMETRY_BOX:
        return 4;
    default:
        return def->sides;
    }
}

static void primitive_vertices(const scree_geometry_def *def, vec2 *ring, uint32_t count)
{
    if (count == 1) {
        ring[0] = (vec2){0, 0};
    } else if (def->type == SCREE_GEOMETRY_CAPSULE) {
        ring[0] = (vec2){-def->length / 2, 0};
        ring[1] = (vec2){def->length / 2, 0};
    } else if (def->type == SCREE_GEOMETRY_BOX) {
        box_corners((vec2){def->width / 2, def->height / 2}, ring);
    } else {
        convex_regular_ring(count, def->radius, ring);
    }
    vec2 rotation = rotation_of((double)def->angle);
    for (uint32_t i = 0; i < count; i++)
        ring[i] = vec2_rotate(rotation, ring[i]);
}

/* A circle, box, capsule or regular polygon. */
static scree_status cut_primitive(const scree_geometry_def *def, arena *arena, decomposition *out,
                                  scree_error *error)
{
    uint32_t vertices = vertex_count(def);
    vec2 *ring = ARENA_ARRAY(arena, vec2, vertices);
    out->count = convex_piece_count(vertices);
    out->pieces = ARENA_ARRAY(arena, scree_convex, out->count);
    if (!ring || !out->pieces)
        return fail_no_memory(error);
    primitive_vertices(def, ring, vertices);
    bool has_radius = def->type == SCREE_GEOMETRY_CIRCLE || def->type == SCREE_GEOMETRY_CAPSULE;
    float radius = def->round + (has_radius ? def->radius : 0);
    out->moments = convex_moments(ring, vertices, radius);
    out->moments.centroid = (vec2){0, 0};
    for (uint32_t i = 0; i < out->count; i++) {
        out->pieces[i] = convex_piece(ring, vertices, out->moments.centroid, i);
        out->pieces[i].radius = radius;
    }
    return SCREE_OK;
}

/* Most polygons are one piece as they stand. False if this one is not. `ring` is scratch. */
static bool take_whole(scree_ring points, vec2 rotation, vec2 *ring, scree_convex *piece)
{
    memcpy(ring, points.points, points.count * sizeof *ring);
    piece->count = convex_tidy(ring, (uint32_t)points.count);
    if (piece->count > MAX_VERTICES)
        return false;
    for (uint32_t i = 0; i < piece->count; i++)
        piece->vertices[i] = vec2_rotate(rotation, ring[i]);
    return ring_is_convex(piece->vertices, piece->count);
}

/* A polygon or a hull. */
static scree_status cut_outline(const scree_geometry_def *def, arena *arena, decomposition *out,
                                scree_error *error)
{
    outline outline = {{def->points, def->point_count}, def->holes, def->hole_count};
    if (def->type == SCREE_GEOMETRY_HULL)
        outline.outer = cloud_hull_in(arena, outline.outer);
    vec2 *ring = ARENA_ARRAY(arena, vec2, outline.outer.count);
    scree_convex *whole = ARENA_ARRAY(arena, scree_convex, 1);
    if (!outline.outer.points || !ring || !whole)
        return fail_no_memory(error);
    vec2 rotation = rotation_of((double)def->angle);
    *whole = (scree_convex){.radius = def->round};
    if (outline.hole_count || !take_whole(outline.outer, rotation, ring, whole))
        return decompose(&outline, rotation, def->round, arena, out, error);
    *out = (decomposition){whole, 1, convex_moments(whole->vertices, whole->count, def->round)};
    return SCREE_OK;
}

static piece make_piece(geometries *store, const scree_geometry_def *def,
                        const scree_convex *convex, bool plain_box)
{
    piece piece = {.core.origin = def->offset, .vertex_count = (uint8_t)convex->count};
    piece.core.radius = convex->radius;
    if (plain_box) {
        piece.kind = KIND_BOX;
        piece.core.half = convex->vertices[2];
    } else if (convex->count > 1) {
        piece.kind = convex->count <= 4 ? KIND_QUAD : KIND_OCT;
        piece.core.hull = table_take_slot(&store->hulls.table);
        store->hulls.hull[piece.core.hull] = hull_of(convex);
        store->hulls.first_edge[piece.core.hull] = NO_SLOT;
    }
    return piece;
}

/* Links run against the chain, or with it if y is down, so that their first face is its open side.
 */
static scree_status add_chain(geometries *store, const scree_geometry_def *def, bool y_down,
                              heap *heap, uint32_t *first, scree_error *error)
{
    uint32_t links = def->point_count - !(def->flags & SCREE_GEOMETRY_LOOP);
    if (!table_reserve(&store->pieces.table, heap, links) ||
        !table_reserve(&store->hulls.table, heap, links))
        return fail_no_memory(error);
    vec2 rotation = rotation_of((double)def->angle);
    uint32_t count = 0;
    *first = NO_SLOT;
    for (uint32_t i = links; i-- > 0;) {
        vec2 from = vec2_rotate(rotation, def->points[i]);
        vec2 to = vec2_rotate(rotation, def->points[(i + 1) % def->point_count]);
        if (from.x == to.x && from.y == to.y)
            continue;
        const scree_convex segment = {2, def->round, {y_down ? from : to, y_down ? to : from}};
        piece link = make_piece(store, def, &segment, false);
        link.one_sided = true;
        link.next = *first;
        *first = table_take_slot(&store->pieces.table);
        store->pieces.piece[*first] = link;
        count++;
    }
    if (count == 0)
        return FAIL(error, SCREE_INVALID, "points are all the same point");
    store->pieces.piece[*first].held = true;
    store->pieces.piece[*first].piece_count = count;
    return SCREE_OK;
}

scree_status pieces_add(geometries *store, const scree_geometry_def *def, float body_size,
                        bool y_down, arena *arena, uint32_t *first, scree_error *error)
{
    if (def->type == SCREE_GEOMETRY_CHAIN)
        return add_chain(store, def, y_down, arena->heap, first, error);
    bool has_points = def->type == SCREE_GEOMETRY_POLYGON || def->type == SCREE_GEOMETRY_HULL;
    decomposition cut;
    TRY((has_points ? cut_outline : cut_primitive)(def, arena, &cut, error));

    bool plain_box = def->type == SCREE_GEOMETRY_BOX && def->round == 0 && def->angle == 0 &&
                     larger(def->width, def->height) <= LARGEST_BOX * body_size;
    uint32_t hulls = plain_box || cut.pieces[0].count == 1 ? 0 : cut.count;
    if (!table_reserve(&store->pieces.table, arena->heap, cut.count) ||
        !table_reserve(&store->hulls.table, arena->heap, hulls))
        return fail_no_memory(error);

    *first = NO_SLOT;
    for (uint32_t i = cut.count; i-- > 0;) {
        piece piece = make_piece(store, def, &cut.pieces[i], plain_box);
        piece.next = *first;
        *first = table_take_slot(&store->pieces.table);
        store->pieces.piece[*first] = piece;
    }
    piece *head = &store->pieces.piece[*first];
    head->held = true;
    head->piece_count = cut.count;
    head->moments = cut.moments;
    head->moments.centroid = vec2_add(cut.moments.centroid, def->offset);
    return SCREE_OK;
}

scree_convex piece_outline(const geometries *store, const piece *piece)
{
    scree_convex convex = {.count = piece->vertex_count};
    if (piece->kind == KIND_BOX)
        box_corners(piece->core.half, convex.vertices);
    else
        convex.radius = piece->core.radius;
    if (piece->kind >= KIND_QUAD)
        memcpy(convex.vertices, store->hulls.hull[piece->core.hull].vertex,
               convex.count * sizeof(vec2));
    for (uint32_t i = 0; i < convex.count; i++)
        convex.vertices[i] = vec2_add(convex.vertices[i], piece->core.origin);
    return convex;
}
