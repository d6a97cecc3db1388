#include "geometry/decompose.h"

#include "base/error.h"
#include "geometry/cloud.h"
#include "geometry/mass.h"
#include "geometry/triangulate.h"

#include <string.h>

/* Takes a face out of the mesh. Turning rounds its corners' coordinates, which may dent it or
 * flatten it, so the piece is their hull. */
static scree_convex take_face(mesh *m, uint32_t h, vec2 rotation)
{
    vec2 corners[MAX_VERTICES] = {0}, ring[MAX_VERTICES + 1];
    uint64_t order[2 * MAX_VERTICES];
    uint32_t count = 0;
    while (m->half[h].next != NO_HALF) {
        half_edge *half = &m->half[h];
        corners[count++] = vec2_rotate(rotation, half->from);
        h = half->next;
        half->next = NO_HALF;
    }
    scree_convex piece = {.count = cloud_hull(corners, count, order, ring)};
    memcpy(piece.vertices, ring, piece.count * sizeof *ring);
    return piece;
}

scree_status decompose(const outline *outline, vec2 rotation, float radius, arena *arena,
                       decomposition *out, scree_error *error)
{
    rings rings;
    if (!rings_clean(&rings, outline, arena))
        return fail_no_memory(error);
    if (rings.start[1] == 0)
        return FAIL(error, SCREE_INVALID, "points enclose no area");
    for (uint32_t r = 1; r < rings.count; r++)
        if (rings.start[r] == rings.start[r + 1])
            return FAIL(error, SCREE_INVALID, "holes[%u] encloses no area", r - 1);
    mesh mesh;
    TRY(triangulate(&rings, arena, &mesh, error));
    size_t mark = arena->used;
    if (!mesh_flip(&mesh, arena) || !mesh_merge(&mesh, arena))
        return fail_no_memory(error);
    arena_rewind(arena, mark);

    uint32_t sides = 0;
    for (uint32_t h = 0; h < mesh.count; h++)
        sides += mesh.half[h].next != NO_HALF;
    *out = (decomposition){.pieces = ARENA_ARRAY(arena, scree_convex, sides / 3)};
    if (!out->pieces)
        return fail_no_memory(error);
    for (uint32_t h = 0; h < mesh.count; h++) {
        if (mesh.half[h].next == NO_HALF)
            continue;
        scree_convex piece = take_face(&mesh, h, rotation);
        piece.radius = radius;
        if (piece.count >= 3)
            out->pieces[out->count++] = piece;
    }
    out->moments = rings_moments(&rings, radius);
    out->moments.centroid = vec2_rotate(rotation, out->moments.centroid);
    if (out->count == 0 || !(out->moments.area > 0))
        return FAIL(error, SCREE_INVALID, "points enclose no area%s",
                    outline->hole_count ? " outside the holes" : "");
    return SCREE_OK;
}
