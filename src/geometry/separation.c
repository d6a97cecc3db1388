#include "geometry/separation.h"

typedef struct face_gap {
    float height; /* of the other's lowest vertex over the face, radii aside */
    uint32_t face;
} face_gap;

static face_gap widest_gap(const placed *owner, const placed *other)
{
    face_gap widest = {-INFINITY, 0};
    for (uint32_t face = 0; face < placed_faces(owner); face++) {
        float lowest = above_face(owner, face, other->vertex[0]);
        for (uint32_t i = 1; i < other->count; i++)
            lowest = lesser(lowest, above_face(owner, face, other->vertex[i]));
        widest.face = lowest > widest.height ? face : widest.face;
        widest.height = larger(lowest, widest.height);
    }
    return widest;
}

static uint32_t lowest_vertex(const placed *piece, vec2 up)
{
    uint32_t lowest = 0;
    float least = vec2_dot(up, piece->vertex[0]);
    for (uint32_t i = 1; i < piece->count; i++) {
        float height = vec2_dot(up, piece->vertex[i]);
        lowest = height < least ? i : lowest;
        least = lesser(height, least);
    }
    return lowest;
}

/* The part of the other's facing edge that is over a face, as (height, position along the face).
 * If there is none, the first is beyond the second. */
static void clip_to_face(const placed *owner, uint32_t face, const placed *other, vec2 ends[2])
{
    vec2 normal = owner->normal[face];
    uint32_t facing = placed_face_towards(other, vec2_scale(normal, -1));
    vec2 low = vec2_unrotate(normal, vec2_sub(face_end(other, facing), owner->vertex[face]));
    vec2 high = vec2_unrotate(normal, vec2_sub(other->vertex[facing], owner->vertex[face]));
    float length = vec2_cross(normal, vec2_sub(face_end(owner, face), owner->vertex[face]));
    float slope = high.y > low.y ? (high.x - low.x) / (high.y - low.y) : 0;
    ends[0] = low.y < 0 ? (vec2){low.x - slope * low.y, 0} : low;
    ends[1] = high.y > length ? (vec2){high.x + slope * (length - high.y), length} : high;
}

static separation between_points(const placed *a, const placed *b)
{
    vec2 apart = vec2_sub(b->vertex[0], a->vertex[0]);
    float length = vec2_length(apart);
    vec2 normal = length > 1e-15F ? vec2_scale(apart, 1 / length) : (vec2){0, 1};
    float distance = length - a->radius - b->radius;
    return (separation){distance, normal,
                        vec2_add(a->vertex[0], vec2_scale(normal, a->radius + distance / 2)), -1,
                        0};
}

/* Faces in one line tie, and the one that a point is over is wanted. */
static uint32_t face_beside(const placed *piece, uint32_t face, vec2 point)
{
    vec2 normal = piece->normal[face];
    bool is_before = vec2_cross(normal, vec2_sub(point, piece->vertex[face])) < 0;
    for (uint32_t i = 2; i < piece->count; i++) {
        uint32_t next = is_before ? face + piece->count - 1 : face + 1;
        next -= next < piece->count ? 0 : piece->count;
        vec2 corner = piece->vertex[is_before ? face : next];
        if (vec2_dot(normal, piece->normal[next]) < 0.9999F ||
            (vec2_cross(normal, vec2_sub(point, corner)) < 0) != is_before)
            break;
        face = next;
    }
    return face;
}

/* Separating axes settle it, unless the nearest points are two corners with a gap between. */
separation separation_of(const placed *a, const placed *b)
{
    if (a->count == 1 && b->count == 1)
        return between_points(a, b);
    const face_gap gaps[2] = {widest_gap(a, b), widest_gap(b, a)};
    int side = gaps[1].height >= gaps[0].height;
    const placed *owner = side ? b : a;
    const placed *other = side ? a : b;
    face_gap gap = gaps[side];
    vec2 normal = owner->normal[gap.face];
    vec2 nearest = other->vertex[lowest_vertex(other, normal)];
    if (owner->count > 3)
        gap.face = face_beside(owner, gap.face, nearest);
    float before = vec2_cross(normal, vec2_sub(owner->vertex[gap.face], nearest));
    float beyond = vec2_cross(normal, vec2_sub(nearest, face_end(owner, gap.face)));
    float radii = a->radius + b->radius;
    bool is_beside = before <= 0 && beyond <= 0;
    if (!is_beside && (radii > 0 || a->count + b->count <= 4) &&
        (gap.height > 0 || owner->count == 2)) {
        closest_points closest = placed_distance(a, b);
        bool on_face = fabsf(vec2_cross(closest.normal, normal)) < 1e-4F;
        if (!closest.cores_overlap)
            return (separation){closest.distance, closest.normal,
                                vec2_scale(vec2_add(closest.on_a, closest.on_b), 0.5F),
                                on_face ? side : -1, gap.face};
    }
    float distance = gap.height - radii;
    vec2 offset = {-other->radius - distance / 2, larger(before, 0) - larger(beyond, 0)};
    return (separation){distance, vec2_scale(normal, side ? -1 : 1),
                        vec2_add(nearest, vec2_rotate(normal, offset)), side, gap.face};
}

uint32_t touching_points(const placed *a, const placed *b, const separation *apart, float slack,
                         vec2 points[2])
{
    points[0] = apart->point;
    if (apart->owner < 0 || a->count == 1 || b->count == 1)
        return 1;
    const placed *owner = apart->owner ? b : a;
    const placed *other = apart->owner ? a : b;
    vec2 ends[2];
    clip_to_face(owner, apart->face, other, ends);
    if (ends[1].y - ends[0].y <= slack || fabsf(ends[0].x - ends[1].x) > slack)
        return 1;
    for (int i = 0; i < 2; i++) {
        vec2 midway = {(ends[i].x + owner->radius - other->radius) / 2, ends[i].y};
        points[i] =
            vec2_add(owner->vertex[apart->face], vec2_rotate(owner->normal[apart->face], midway));
    }
    return 2;
}
