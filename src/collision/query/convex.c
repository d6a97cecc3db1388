/* A convex shape, at rest or sliding, against one piece. */
#include "collision/query/piece_hit.h"

#include "geometry/distance.h"

/* Each pass at least quarters the distance, even in a graze. */
enum { MOST_PASSES = 32 };

static piece_hit overlap_of(closest_points apart, float radius, const placed *piece)
{
    /* Where only the radii overlap, the point that divides them in proportion is in both. */
    float share = apart.cores_overlap ? 0 : radius / (radius + piece->radius);
    vec2 point = vec2_add(apart.on_a, vec2_scale(apart.normal, share * apart.distance));
    return (piece_hit){.point = point, .initial = true};
}

bool convex_overlaps(const scree_convex *convex, const placed *piece, piece_hit *out)
{
    closest_points apart = view_distance(convex_viewed(convex), placed_viewed(piece));
    if (apart.distance > 0)
        return false;
    *out = overlap_of(apart, convex->radius, piece);
    return true;
}

bool convex_faces_link(const scree_convex *convex, vec2 translation, const placed *link)
{
    float heights = 0;
    for (uint32_t i = 0; i < convex->count; i++)
        heights += above_face(link, 0, convex->vertices[i]);
    return heights >= 0 && vec2_dot(link->normal[0], translation) < 0;
}

/* The distance is convex in the fraction, so Newton's method closes in on its first zero from
 * below (van den Bergen's ray cast). */
bool convex_cast_hits(const scree_convex *convex, vec2 translation, const placed *piece,
                      piece_hit *out)
{
    if (piece->one_sided && !convex_faces_link(convex, translation, piece))
        return false;
    closest_points apart = view_distance(convex_viewed(convex), placed_viewed(piece));
    if (apart.distance <= 0) {
        *out = overlap_of(apart, convex->radius, piece);
        return true;
    }
    float rounding = 0x1p-22F * (vec2_length(apart.on_b) + convex->radius + piece->radius);
    scree_convex moved = *convex;
    *out = (piece_hit){0};
    for (uint32_t pass = 0; pass < MOST_PASSES; pass++) {
        float closing = vec2_dot(apart.normal, translation);
        if (apart.distance > closing * (1 - out->fraction))
            return false;
        float fraction = lesser(out->fraction + apart.distance / closing, 1);
        bool stalled = fraction == out->fraction;
        *out = (piece_hit){.fraction = fraction, .normal = vec2_scale(apart.normal, -1)};
        for (uint32_t i = 0; i < convex->count; i++)
            moved.vertices[i] = vec2_add(convex->vertices[i], vec2_scale(translation, fraction));
        apart = view_distance(convex_viewed(&moved), placed_viewed(piece));
        out->point = apart.on_b;
        if (apart.distance <= rounding || stalled)
            break;
    }
    /* Between sharp shapes the last distance is all rounding error, so its normal is not used. */
    if (!apart.cores_overlap && convex->radius + piece->radius > 1024 * rounding)
        out->normal = vec2_scale(apart.normal, -1);
    return true;
}
