#include "geometry/piece_pair.h"

#include "base/trig.h"
#include "geometry/cloud.h"
#include "geometry/convex.h"
#include "geometry/convex_pair.h"
#include "geometry/turn.h"

static double ring_twice_area(const vec2 *ring, uint32_t count)
{
    double sum = 0;
    for (uint32_t i = 2; i < count; i++)
        sum += twice_area(ring[0], ring[i - 1], ring[i]);
    return sum;
}

/* The transformed shape as one ring. The ring is empty if the shape is not convex, if it has too
 * many vertices, or if the arena fails. */
static convex_view merge_pieces(const piece_shape *shape, arena *arena)
{
    const convex_view none = {0};
    vec2 *points = ARENA_ARRAY(arena, vec2, (size_t)shape->count * MAX_VERTICES);
    if (!points)
        return none;
    scree_ring cloud = {points, 0};
    float radius = shape->pieces[0].radius;
    double filled = 0;
    for (const scree_convex *piece = shape->pieces; piece < shape->pieces + shape->count; piece++) {
        if (piece->radius != radius)
            return none;
        for (uint32_t i = 0; i < piece->count; i++)
            points[cloud.count++] = piece->vertices[i];
        filled += ring_twice_area(piece->vertices, piece->count);
    }
    /* Pieces do not overlap, so the shape is convex when they fill their hull. */
    scree_ring hull = cloud_hull_in(arena, cloud);
    double whole = ring_twice_area(hull.points, (uint32_t)hull.count);
    if (shape->count > 1 && !(filled > whole * (1 - 1e-6)))
        return none;

    /* The transform rounds the vertices, which can dent the ring, so the hull is taken again. */
    for (uint32_t i = 0; i < cloud.count; i++)
        points[i] = vec2_add(shape->at.position, vec2_rotate(shape->at.rotation, points[i]));
    hull = cloud_hull_in(arena, cloud);
    if (hull.count > SCREE_MAX_RING_VERTICES)
        return none;
    return (convex_view){hull.points, (uint32_t)hull.count, radius};
}

/* Finds the two pieces that overlap most, or the nearest if none overlap. */
static void choose_pieces(const piece_shape *a, const piece_shape *b, scree_pieces_result *result)
{
    float least = INFINITY;
    for (uint32_t i = 0; i < a->count; i++) {
        for (uint32_t k = 0; k < b->count; k++) {
            const scree_convex *of_a = &a->pieces[i], *of_b = &b->pieces[k];
            scree_collision hit = convex_pair_collide(of_a, a->at, of_b, b->at, NULL);
            float separation = hit.point_count
                                   ? -hit.depth
                                   : convex_pair_closest(of_a, a->at, of_b, b->at).distance;
            if (separation < least) {
                least = separation;
                result->piece_a = i;
                result->piece_b = k;
            }
        }
    }
    result->distance = larger(least, 0);
}

/* How far b must move along `direction` for some axis to separate two pieces; 0 if one does. */
static float exit_distance(const scree_convex *a, scree_transform at_a, const scree_convex *b,
                           scree_transform at_b, vec2 direction)
{
    if (!convex_pair_collide(a, at_a, b, at_b, NULL).point_count)
        return 0;
    scree_axis axes[SCREE_MAX_AXES];
    axis_log log = {axes, SCREE_MAX_AXES, 0};
    convex_pair_collide(a, at_a, b, at_b, &log);
    float least = INFINITY;
    for (const scree_axis *x = axes; x < axes + log.count; x++) {
        float rate = vec2_dot(x->axis, direction);
        if (rate != 0)
            least = lesser(least, (rate > 0 ? x->a[1] - x->b[0] : x->a[0] - x->b[1]) / rate);
    }
    /* A smaller move would be lost in rounding the position. */
    return larger(least, FLT_EPSILON * vec2_taxicab(at_b.position) + FLT_MIN);
}

/* The same for the whole shapes, stopping at `limit`. Leaving one piece may enter another, so the
 * pairs are visited in a cycle until a whole pass finds them separated. */
static float shapes_exit_distance(const piece_shape *a, const piece_shape *b, vec2 direction,
                                  float limit)
{
    uint32_t pairs = a->count * b->count;
    float moved = 0;
    for (uint32_t k = 0, separated = 0; separated < pairs && moved < limit;) {
        scree_transform at = {vec2_add(b->at.position, vec2_scale(direction, moved)),
                              b->at.rotation};
        float more =
            exit_distance(&a->pieces[k / b->count], a->at, &b->pieces[k % b->count], at, direction);
        if (more > 0) {
            moved += larger(more, FLT_EPSILON * moved);
            separated = 0;
        } else {
            k = (k + 1) % pairs;
            separated++;
        }
    }
    return moved;
}

static void try_direction(const piece_shape *a, const piece_shape *b, vec2 direction, float angle,
                          scree_collision *best)
{
    direction = vec2_rotate(rotation_of((double)angle), direction);
    /* A direction must be better by more than rounding, so that an exact axis is kept. */
    float limit = best->depth * (1 - 2e-6F);
    float length = shapes_exit_distance(a, b, direction, limit);
    if (length < limit) {
        best->depth = length;
        best->normal = direction;
    }
}

/* The minimum translation of two pieces may only push one into a neighbour of the other. This
 * replaces it with the shortest move found that separates every pair. It tries the two pieces'
 * axes, then evenly spaced directions, because the exit from a concave corner is no piece's normal,
 * and then bisects about the best. */
static void search_translation(const piece_shape *a, const piece_shape *b,
                               scree_pieces_result *result)
{
    enum { DIRECTIONS = 32, BISECTIONS = 16 };
    scree_axis axes[SCREE_MAX_AXES];
    axis_log log = {axes, SCREE_MAX_AXES, 0};
    convex_pair_collide(&a->pieces[result->piece_a], a->at, &b->pieces[result->piece_b], b->at,
                        &log);
    scree_collision *best = &result->collision;
    best->depth = shapes_exit_distance(a, b, best->normal, INFINITY);
    for (const scree_axis *x = axes; x < axes + log.count; x++) {
        try_direction(a, b, x->axis, 0, best);
        try_direction(a, b, vec2_scale(x->axis, -1), 0, best);
    }
    float step = (float)(2 * PI / DIRECTIONS);
    for (int i = 0; i < DIRECTIONS; i++)
        try_direction(a, b, (vec2){1, 0}, step * (float)i, best);
    for (int i = 0; i < BISECTIONS; i++) {
        step /= 2;
        try_direction(a, b, best->normal, step, best);
        try_direction(a, b, best->normal, -step, best);
    }
    best->mtv = vec2_scale(best->normal, best->depth);
}

bool piece_pair_explain(const piece_shape *a, const piece_shape *b, arena *arena, axis_log *log,
                        scree_pieces_result *result)
{
    convex_view ring_a = merge_pieces(a, arena), ring_b = merge_pieces(b, arena);
    if (arena->failed)
        return false;
    *result = (scree_pieces_result){.convex = ring_a.count && ring_b.count};
    choose_pieces(a, b, result);
    if (result->convex && a->count * b->count > 1)
        result->collision =
            sat_collide(&(sat_shape){ring_a, ring_a.vertices, {1, 0}},
                        &(sat_shape){ring_b, ring_b.vertices, {1, 0}}, (vec2){0, 0}, log);
    else
        result->collision = convex_pair_collide(&a->pieces[result->piece_a], a->at,
                                                &b->pieces[result->piece_b], b->at, log);
    result->axis_count = log->count;
    if (!result->convex && result->collision.point_count)
        search_translation(a, b, result);
    return true;
}
