#include "geometry/placed.h"

static void outline_of(const piece_core *core, piece_kind kind, const hull *hulls, placed *out)
{
    out->radius = kind == KIND_BOX ? 0 : core->radius;
    if (kind == KIND_CIRCLE) {
        out->count = 1;
        out->vertex[0] = out->normal[0] = (vec2){0, 0};
    } else if (kind == KIND_BOX) {
        static const vec2 CORNER[4] = {{1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
        static const vec2 SIDE[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
        out->count = 4;
        for (uint32_t i = 0; i < 4; i++) {
            out->vertex[i] = (vec2){CORNER[i].x * core->half.x, CORNER[i].y * core->half.y};
            out->normal[i] = SIDE[i];
        }
    } else {
        const hull *hull = &hulls[core->hull];
        uint32_t n = 0;
        do {
            out->vertex[n] = hull->vertex[n];
            out->normal[n] = hull->normal[n];
        } while (++n < MAX_VERTICES && (hull->vertex[n].x != hull->vertex[0].x ||
                                        hull->vertex[n].y != hull->vertex[0].y));
        out->count = n;
    }
}

/* In doubles, since the centre of a huge ground is far from the part that is touched. */
void place_shape(const shapes *shapes, const geometries *geometries, uint32_t row, body_pose pose,
                 vec2 origin, placed *out)
{
    const piece_core *core = &shapes->core[row];
    outline_of(core, shapes->kind[row], geometries->hulls.hull, out);
    out->one_sided = shapes->role[row] & ROLE_LINK;
    double x = (double)pose.center.x - (double)origin.x;
    double y = (double)pose.center.y - (double)origin.y;
    vec2 sum = {0, 0};
    for (uint32_t i = 0; i < out->count; i++) {
        vec2 lever = vec2_rotate(pose.rotation, vec2_add(core->origin, out->vertex[i]));
        out->vertex[i] = (vec2){(float)(x + (double)lever.x), (float)(y + (double)lever.y)};
        out->normal[i] = vec2_rotate(pose.rotation, out->normal[i]);
        sum = vec2_add(sum, out->vertex[i]);
    }
    out->middle = vec2_scale(sum, 1 / (float)out->count);
}

static uint32_t farthest(const vec2 *points, uint32_t count, vec2 direction)
{
    uint32_t best = 0;
    float most = vec2_dot(points[0], direction);
    for (uint32_t i = 1; i < count; i++) {
        float reach = vec2_dot(points[i], direction);
        best = reach > most ? i : best;
        most = larger(reach, most);
    }
    return best;
}

vec2 placed_support(const placed *piece, vec2 direction)
{
    return vec2_add(piece->vertex[farthest(piece->vertex, piece->count, direction)],
                    vec2_scale(direction, piece->radius));
}

uint32_t placed_face_towards(const placed *piece, vec2 direction)
{
    return farthest(piece->normal, piece->count, direction);
}

bool placed_holds(const placed *piece, vec2 point, float slack)
{
    float reach = piece->radius + slack;
    float height = -INFINITY;
    for (uint32_t face = 0; face < placed_faces(piece); face++)
        height = larger(height, above_face(piece, face, point));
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
    float core = piece->count > 2 ? INFINITY : 0;
    for (uint32_t face = 0; face < placed_faces(piece); face++)
        core = lesser(core, fabsf(above_face(piece, face, piece->middle)));
    return core + piece->radius;
}
