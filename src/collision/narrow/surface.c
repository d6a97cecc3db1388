#include "collision/narrow/surface.h"

/* The sine of an angle that no sliding body would feel. */
static const float PARALLEL = 1e-3F;

/* A corner is the outermost point of the whole unless a neighbour that meets it reaches further. */
static bool corner_is_hidden(const surface *surface, vec2 outward)
{
    vec2 corner = placed_support(&surface->piece, outward);
    for (uint32_t i = 0; i < surface->neighbours; i++) {
        const placed *neighbour = &surface->neighbour[i];
        if (vec2_dot(vec2_sub(placed_support(neighbour, outward), corner), outward) >
                surface->hair &&
            placed_holds(neighbour, corner, surface->slack))
            return true;
    }
    return false;
}

/* A point of a face is covered by a solid neighbour that holds it and lies before the face. */
static bool point_is_covered(const surface *surface, uint32_t face, vec2 point, float slack)
{
    for (uint32_t i = 0; i < surface->neighbours; i++) {
        const placed *neighbour = &surface->neighbour[i];
        if (!neighbour->one_sided && above_face(&surface->piece, face, neighbour->middle) > 0 &&
            placed_holds(neighbour, point, slack))
            return true;
    }
    return false;
}

static bool face_is_covered(const surface *surface, uint32_t face, const manifold *contact)
{
    const placed *piece = &surface->piece;
    int points = contact->separation[1] < NO_POINT ? 2 : 1;
    /* With more slack, the two sides of a shallow hollow would each cover a ball's lone point. */
    float slack = points == 2 ? surface->slack : surface->hair;
    float start = vec2_cross(contact->normal, piece->vertex[face]);
    float end = vec2_cross(contact->normal, face_end(piece, face));
    for (int i = 0; i < points; i++) {
        float along = larger(lesser(contact->along[i], larger(start, end)), lesser(start, end));
        vec2 point = vec2_rotate(contact->normal, (vec2){contact->reach, along});
        float height = above_face(piece, face, point) - piece->radius;
        point = vec2_sub(point, vec2_scale(piece->normal[face], height));
        if (!point_is_covered(surface, face, point, slack))
            return false;
    }
    return true;
}

bool surface_admits(const surface *surface, const manifold *contact)
{
    const placed *piece = &surface->piece;
    vec2 outward = vec2_scale(contact->normal, surface->side);
    if (piece->one_sided && vec2_dot(outward, piece->normal[0]) < -PARALLEL)
        return false;
    if (surface->neighbours == 0)
        return true;
    uint32_t face = placed_face_towards(piece, outward);
    if (piece->count > 1 && fabsf(vec2_cross(piece->normal[face], outward)) < PARALLEL)
        return !face_is_covered(surface, face, contact);
    return !corner_is_hidden(surface, outward);
}

bool surface_face_contact(const surface *surface, uint32_t face, const placed *other,
                          manifold *contact)
{
    const placed *piece = &surface->piece;
    vec2 normal = vec2_scale(piece->normal[face], surface->side);
    uint32_t facing = placed_face_towards(other, vec2_scale(piece->normal[face], -1));
    /* As (height over the face, position along the tangent), with the lower position first. */
    const vec2 ends[2] = {other->vertex[facing], face_end(other, facing)};
    vec2 edge[2];
    for (int i = 0; i < 2; i++)
        edge[i] = (vec2){above_face(piece, face, ends[i]) - piece->radius - other->radius,
                         vec2_cross(normal, ends[i])};
    vec2 low = edge[edge[1].y < edge[0].y];
    vec2 high = edge[edge[1].y >= edge[0].y];

    float start = vec2_cross(normal, piece->vertex[face]);
    float end = vec2_cross(normal, face_end(piece, face));
    contact->normal = normal;
    contact->along[0] = larger(low.y, lesser(start, end) - surface->slack);
    contact->along[1] = lesser(high.y, larger(start, end) + surface->slack);
    if (contact->along[0] > contact->along[1])
        return false;
    contact->separation[0] = lesser(low.x, high.x);
    contact->separation[1] = NO_POINT;
    for (int i = 0; i < 2 && high.y - low.y > surface->hair; i++)
        contact->separation[i] =
            low.x + (high.x - low.x) * ((contact->along[i] - low.y) / (high.y - low.y));
    contact->reach = vec2_dot(normal, piece->vertex[face]) +
                     surface->side * (piece->radius + least_separation(contact) / 2);
    return true;
}
