#include "geometry/placed.h"

#include "geometry/pieces.h"

#include <string.h>

/* Two points. These loops always run over all eight, as pieces have any number of vertices and a
 * branch on that would often be missed. */
typedef float two_points __attribute__((vector_size(16)));

static two_points twice(vec2 a)
{
    return (two_points){a.x, a.y, a.x, a.y};
}

static two_points rotated(vec2 rotation, two_points p)
{
    return p * rotation.x +
           (two_points){p[1], p[0], p[3], p[2]} * twice((vec2){-rotation.y, rotation.y});
}

void place_shape(const shapes *shapes, const geometries *geometries, uint32_t row,
                 precise_pose pose, position origin, placed *out)
{
    static const hull POINT = {0};
    static const hull SQUARE = {
        {{1, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}, {1, -1}, {1, -1}, {1, -1}},
        {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 0}, {1, 0}, {1, 0}, {1, 0}}};
    const piece_core *core = &shapes->core[row];
    piece_kind kind = shapes->kind[row];
    const hull *outline = kind == KIND_BOX ? &SQUARE : &POINT;
    two_points size = twice(kind == KIND_BOX ? core->half : (vec2){1, 1});
    out->count = kind == KIND_BOX ? 4 : 1;
    if (kind >= KIND_QUAD) {
        outline = &geometries->hulls.hull[core->hull];
        out->count = geometries->pieces.piece[shapes->detail[row].piece].vertex_count;
    }
    out->radius = kind == KIND_BOX ? 0 : core->radius;
    out->one_sided = shapes->role[row] & ROLE_LINK;

    /* The centre of a huge ground is far from the part that is touched, so keep the rounding
     * error. */
    position offset = {pose.center.x - origin.x, pose.center.y - origin.y};
    vec2 center = position_rounded(offset);
    vec2 residue = position_residue(offset);
    two_points sum = {0};
    _Pragma("GCC unroll 4") for (int i = 0; i < MAX_VERTICES; i += 2)
    {
        two_points vertices;
        two_points normals;
        memcpy(&vertices, &outline->vertex[i], sizeof vertices);
        memcpy(&normals, &outline->normal[i], sizeof normals);
        vertices *= size;
        sum += vertices - twice(outline->vertex[0]) * size;
        vertices =
            rotated(pose.rotation, vertices + twice(core->origin)) + twice(center) + twice(residue);
        normals = rotated(pose.rotation, normals);
        memcpy(&out->vertex[i], &vertices, sizeof vertices);
        memcpy(&out->normal[i], &normals, sizeof normals);
    }
    vec2 inward = vec2_scale((vec2){sum[0] + sum[2], sum[1] + sum[3]}, 1 / (float)out->count);
    out->middle = vec2_add(out->vertex[0], vec2_rotate(pose.rotation, inward));
}

scree_convex shape_outline(const shapes *shapes, const bodies *bodies, const geometries *geometries,
                           uint32_t row)
{
    piece piece = geometries->pieces.piece[shapes->detail[row].piece];
    piece.core = shapes->core[row];
    scree_convex convex = piece_outline(geometries, &piece);
    precise_pose pose = body_pose_now(bodies, shape_body_row(shapes, bodies, row));
    for (uint32_t i = 0; i < convex.count; i++)
        convex.vertices[i] = position_rounded(
            position_add(pose.center, vec2_rotate(pose.rotation, convex.vertices[i])));
    return convex;
}

static uint32_t farthest(const vec2 *points, vec2 direction)
{
    uint32_t best = 0;
    float most = vec2_dot(points[0], direction);
    _Pragma("GCC unroll 8") for (uint32_t i = 1; i < MAX_VERTICES; i++)
    {
        float reach = vec2_dot(points[i], direction);
        best += (i - best) & -(uint32_t)(reach > most);
        most = larger(reach, most);
    }
    return best;
}

/* How far a point is outside the face that it is most outside of. */
static float height_above(const placed *piece, vec2 point)
{
    float height = -INFINITY;
    _Pragma("GCC unroll 8") for (uint32_t face = 0; face < MAX_VERTICES; face++) height =
        larger(height, above_face(piece, face, point));
    return height;
}

vec2 placed_support(const placed *piece, vec2 direction)
{
    return vec2_add(piece->vertex[farthest(piece->vertex, direction)],
                    vec2_scale(direction, piece->radius));
}

uint32_t placed_face_towards(const placed *piece, vec2 direction)
{
    return farthest(piece->normal, direction);
}

bool placed_holds(const placed *piece, vec2 point, float slack)
{
    float reach = piece->radius + slack;
    float height = height_above(piece, point);
    if (height > reach)
        return false;
    if (height <= 0 && piece->count > 2)
        return true;
    for (uint32_t i = 0; i < piece->count; i++) {
        vec2 from_start = vec2_sub(point, piece->vertex[i]);
        if (vec2_dot(from_start, from_start) <= reach * reach)
            return true;
        bool beside = vec2_cross(piece->normal[i], from_start) > 0 &&
                      vec2_cross(piece->normal[i], vec2_sub(point, face_end(piece, i))) < 0;
        if (beside && fabsf(above_face(piece, i, point)) <= reach)
            return true;
    }
    return false;
}

float placed_thickness(const placed *piece)
{
    return piece->radius + (piece->count > 2 ? fabsf(height_above(piece, piece->middle)) : 0);
}
