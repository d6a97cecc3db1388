#include "geometry/impact.h"

#include "base/trig.h"
#include "geometry/distance.h"

#include <float.h>

enum { MOST_ADVANCES = 32 };

/* From the pivot to the farthest vertex, if that matters. A centred circle's is 0. */
static float lever_of(const sweep *sweep)
{
    float squared = 0;
    for (uint32_t i = 0; sweep->turn != 0 && i < sweep->piece.count; i++) {
        vec2 lever = vec2_sub(sweep->piece.vertex[i], sweep->pivot);
        squared = larger(squared, vec2_dot(lever, lever));
    }
    return sqrtf(squared);
}

static vec2 pivot_at(const sweep *sweep, float time)
{
    return vec2_add(sweep->pivot, vec2_scale(sweep->shift, time));
}

static convex_view view_at(const sweep *sweep, float lever, float time, vec2 *room)
{
    const placed *piece = &sweep->piece;
    if (lever > 0 && time > 0) {
        vec2 rotation = rotation_of((double)sweep->turn * (double)time);
        for (uint32_t i = 0; i < piece->count; i++)
            room[i] = vec2_add(pivot_at(sweep, time),
                               vec2_rotate(rotation, vec2_sub(piece->vertex[i], sweep->pivot)));
    } else {
        for (uint32_t i = 0; i < piece->count; i++)
            room[i] = vec2_add(piece->vertex[i], vec2_scale(sweep->shift, time));
    }
    return (convex_view){room, piece->count, piece->radius};
}

/* The most that any rotation could add to its extent along `normal`. */
static float spare_reach(const sweep *sweep, float lever, float time, vec2 nearest, vec2 normal)
{
    float now = vec2_dot(vec2_sub(nearest, pivot_at(sweep, time)), normal);
    return lever > 0 ? lever + sweep->piece.radius - now : 0;
}

static float advance(const sweep *a, const sweep *b, float target, float time, float limit)
{
    float lever_a = lever_of(a);
    float lever_b = lever_of(b);
    float angular_bound = fabsf(a->turn) * lever_a + fabsf(b->turn) * lever_b;
    vec2 shift = vec2_sub(a->shift, b->shift);
    for (int i = 0; i < MOST_ADVANCES && time < limit; i++) {
        vec2 room[2][MAX_VERTICES];
        closest_points closest =
            view_distance(view_at(a, lever_a, time, room[0]), view_at(b, lever_b, time, room[1]));
        if (closest.distance <= 1.5F * target)
            return time;
        float closing = vec2_dot(shift, closest.normal);
        float clearance =
            closest.distance - target -
            spare_reach(a, lever_a, time, closest.on_a, closest.normal) -
            spare_reach(b, lever_b, time, closest.on_b, vec2_scale(closest.normal, -1));
        if (closing + angular_bound <= 0 || (clearance > 0 && closing <= 0))
            return limit;
        time += larger((closest.distance - target) / (closing + angular_bound),
                       clearance > 0 ? clearance / closing : 0);
    }
    return lesser(time, limit);
}

float time_of_approach(const sweep *a, const sweep *b, float target, float limit)
{
    return advance(a, b, target, 0, limit);
}

/* Moves the surface inwards. A sharp tip would move a long way, so it stops halfway to the
 * middle. */
static void shrink(placed *piece, float depth)
{
    float left = depth - piece->radius;
    piece->radius = larger(-left, 0);
    for (uint32_t i = 0; left > 0 && piece->count > 2 && i < piece->count; i++) {
        vec2 before = piece->normal[i ? i - 1 : piece->count - 1];
        vec2 mitre = vec2_add(before, piece->normal[i]);
        vec2 inward = vec2_sub(piece->middle, piece->vertex[i]);
        float along = -vec2_dot(mitre, inward);
        float wanted = 2 * left / larger(vec2_dot(mitre, mitre), FLT_MIN);
        if (wanted * vec2_dot(mitre, mitre) < along / 2)
            piece->vertex[i] = vec2_sub(piece->vertex[i], vec2_scale(mitre, wanted));
        else
            piece->vertex[i] = vec2_add(piece->vertex[i], vec2_scale(inward, 0.5F));
    }
}

/* For pieces that start in contact. The solver holds only two points, and a fast rotation can take
 * the rest of the piece through. So a small disc at its middle is swept, which ordinary sliding
 * never brings near the other piece. This core disc is Erin Catto's idea, from Box2D. */
static float time_of_core_impact(const sweep *a, const sweep *b, float limit)
{
    sweep core = *a;
    core.piece.count = 1;
    core.piece.radius = 0;
    core.piece.vertex[0] = a->piece.middle;
    float room = placed_distance(&core.piece, &b->piece).distance;
    if (room <= 0)
        return limit;
    core.piece.radius = lesser(placed_thickness(&a->piece) / 2, room * 0.96F);
    return advance(&core, b, (room - core.piece.radius) / 8, 0, limit);
}

float time_of_impact(const sweep *a, const sweep *b, float speculative, float limit)
{
    if (b->piece.one_sided && above_face(&b->piece, 0, a->piece.middle) < 0)
        return limit;
    if (placed_distance(&a->piece, &b->piece).distance < speculative)
        return time_of_core_impact(a, b, limit);
    float rounding = 4 * FLT_EPSILON * (vec2_length(a->shift) + vec2_length(b->shift));
    float time = advance(a, b, lesser(speculative / 40 + rounding, speculative / 2), 0, limit);
    if (time >= limit)
        return limit;

    /* A sliding body overlaps its support a little, and so grazes each tile ahead, or more deeply
     * the links of a curved chain. Only a hit by the shrunken piece counts. */
    float graze = placed_thickness(&a->piece) / 4;
    if (!b->piece.one_sided)
        graze = lesser(graze, speculative / 4);
    sweep inner = *a;
    shrink(&inner.piece, graze);
    return advance(&inner, b, graze / 16 + rounding, time, 1) < 1 ? time : limit;
}
