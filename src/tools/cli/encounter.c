#include "cli/encounter.h"

#include "cli/rejoin.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { MAX_PIECE_PAIRS = 250000, MAX_AXES = 2 * SCREE_MAX_RING_VERTICES + 1 };

static outcome fetch_side(encounter_side *side, const live_scene *live, uint32_t index)
{
    const scene_body *body = &live->description.bodies[index];
    if (!body->def.shape_count)
        return COMPLAIN(BAD_INPUT, "%s: bodies[%u] has no shape to test", live->name, index);
    side->pose = (scree_pose){body->def.position, body->def.angle};
    side->at = scree_pose_to_transform(side->pose);
    const scree_world *world = live->instance.world;
    scree_geometry geometry = live->instance.geometries[body->first_shape];
    scree_error error;
    if (scree_geometry_get_pieces(world, geometry, NULL, 0, &side->count, &error))
        return complain_of(live->name, &error);
    side->pieces = calloc(side->count, sizeof *side->pieces);
    if (!side->pieces)
        return COMPLAIN(FAILED, "out of memory");
    return scree_geometry_get_pieces(world, geometry, side->pieces, side->count, NULL, &error)
               ? complain_of(live->name, &error)
               : DONE;
}

/* Chooses the deepest two pieces, or the nearest if none collide. */
static scree_status choose_pieces(encounter *e, scree_error *error)
{
    encounter_side *a = &e->side[0], *b = &e->side[1];
    float least = INFINITY;
    for (uint32_t k = 0; k < a->count * b->count; k++) {
        const scree_convex *of_a = &a->pieces[k / b->count], *of_b = &b->pieces[k % b->count];
        scree_collision hit;
        scree_closest closest;
        if (scree_convex_collide(of_a, a->at, of_b, b->at, &hit, error) ||
            scree_convex_distance(of_a, a->at, of_b, b->at, &closest, error))
            return error->status;
        float gap = hit.point_count ? -hit.depth : closest.distance;
        if (gap < least) {
            least = gap;
            a->chosen = k / b->count;
            b->chosen = k % b->count;
        }
    }
    e->distance = least > 0 ? least : 0;
    return scree_convex_explain(&a->pieces[a->chosen], a->at, &b->pieces[b->chosen], b->at,
                                &e->collision, e->axes, MAX_AXES, &e->axis_count, error);
}

/* How much further b must go along `way` for some axis to part two pieces; 0 if one does. */
static float way_out(const scree_convex *a, scree_transform at_a, const scree_convex *b,
                     scree_transform at_b, scree_vec2 way)
{
    scree_collision hit;
    scree_axis axes[SCREE_MAX_AXES];
    uint32_t count = 0;
    if (scree_convex_collide(a, at_a, b, at_b, &hit, NULL) || !hit.point_count ||
        scree_convex_explain(a, at_a, b, at_b, &hit, axes, SCREE_MAX_AXES, &count, NULL))
        return 0;
    float least = INFINITY;
    for (const scree_axis *x = axes; x < axes + count; x++) {
        float rate = x->axis.x * way.x + x->axis.y * way.y;
        if (rate != 0)
            least = fminf(least, (rate > 0 ? x->a[1] - x->b[0] : x->a[0] - x->b[1]) / rate);
    }
    return fmaxf(least, FLT_EPSILON * (fabsf(at_b.position.x) + fabsf(at_b.position.y)) + FLT_MIN);
}

/* The same for the whole shapes, given up at `limit`. Leaving one piece may enter another, so the
 * pairs are visited in a circle until a whole turn finds them clear. */
static float way_clear(const encounter *e, scree_vec2 way, float limit)
{
    const encounter_side *a = &e->side[0], *b = &e->side[1];
    uint32_t pairs = a->count * b->count;
    float gone = 0;
    for (uint32_t k = 0, clear = 0; clear < pairs && gone < limit;) {
        scree_transform at = b->at;
        at.position = (scree_vec2){at.position.x + gone * way.x, at.position.y + gone * way.y};
        float more = way_out(&a->pieces[k / b->count], a->at, &b->pieces[k % b->count], at, way);
        if (more > 0) {
            gone += fmaxf(more, FLT_EPSILON * gone);
            clear = 0;
        } else {
            k = (k + 1) % pairs;
            clear++;
        }
    }
    return gone;
}

static void try_way(encounter *e, scree_vec2 way, float angle)
{
    scree_vec2 turn = scree_pose_to_transform((scree_pose){.angle = angle}).rotation;
    way = (scree_vec2){turn.x * way.x - turn.y * way.y, turn.y * way.x + turn.x * way.y};
    /* A way must be better by more than rounding, so that an exact axis is kept. */
    float limit = e->collision.depth * (1 - 2e-6F);
    float length = way_clear(e, way, limit);
    if (length < limit) {
        e->collision.depth = length;
        e->collision.normal = way;
    }
}

/* Two pieces' own MTV may only push one into the other's neighbour. This replaces it with the
 * shortest move found that clears every piece: along their axes, then all round, since the way out
 * of a hollow corner is no piece's normal, then ever closer to the best. */
static void clear_all_pieces(encounter *e)
{
    enum { DIRECTIONS = 32, HALVINGS = 16 };
    const float step = (float)(2 * M_PI / DIRECTIONS);
    scree_collision *hit = &e->collision;
    hit->depth = way_clear(e, hit->normal, INFINITY);
    for (const scree_axis *x = e->axes; x < e->axes + e->axis_count; x++) {
        try_way(e, x->axis, 0);
        try_way(e, (scree_vec2){-x->axis.x, -x->axis.y}, 0);
    }
    for (int i = 0; i < DIRECTIONS; i++)
        try_way(e, (scree_vec2){1, 0}, step * (float)i);
    for (int i = 1; i <= HALVINGS; i++) {
        try_way(e, hit->normal, ldexpf(step, -i));
        try_way(e, hit->normal, ldexpf(-step, -i));
    }
    hit->mtv = (scree_vec2){hit->normal.x * hit->depth, hit->normal.y * hit->depth};
}

static outcome test_sides(encounter *e, scree_vec2 *room)
{
    const encounter_side *a = &e->side[0], *b = &e->side[1];
    uint64_t pairs = (uint64_t)a->count * b->count;
    scree_convex_ring ring_a = rejoin(a->pieces, a->count, a->at, room);
    scree_convex_ring ring_b =
        rejoin(b->pieces, b->count, b->at, room + (size_t)a->count * REJOIN_ROOM);
    e->by_pieces = !ring_a.count || !ring_b.count;
    if (pairs > MAX_PIECE_PAIRS)
        return COMPLAIN(BAD_INPUT,
                        "%s: the shapes have %u and %u convex pieces; the limit is %d pairs",
                        e->name, a->count, b->count, MAX_PIECE_PAIRS);
    scree_error error;
    if (choose_pieces(e, &error))
        return complain_of(e->name, &error);
    if (e->by_pieces && e->collision.point_count)
        clear_all_pieces(e);
    if (!e->by_pieces && pairs > 1 &&
        scree_convex_rings_explain(ring_a, ring_b, &e->collision, e->axes, MAX_AXES, &e->axis_count,
                                   &error))
        return complain_of(e->name, &error);
    for (uint32_t i = 0; i < e->axis_count; i++)
        if (e->axes[i].overlap < e->axes[e->decisive].overlap)
            e->decisive = i;
    return DONE;
}

outcome encounter_find(encounter *e, const live_scene *live)
{
    *e = (encounter){.name = live->name};
    if (live->description.body_count < 2)
        return COMPLAIN(BAD_INPUT, "%s: bodies has %u; a collision needs two", live->name,
                        live->description.body_count);
    for (uint32_t i = 0; i < 2; i++) {
        outcome fetched = fetch_side(&e->side[i], live, i);
        if (fetched != DONE)
            return fetched;
    }
    e->axes = calloc(MAX_AXES, sizeof *e->axes);
    scree_vec2 *room = calloc(e->side[0].count + e->side[1].count, REJOIN_ROOM * sizeof *room);
    outcome result = e->axes && room ? test_sides(e, room) : COMPLAIN(FAILED, "out of memory");
    free(room);
    return result;
}

void encounter_free(encounter *e)
{
    free(e->side[0].pieces);
    free(e->side[1].pieces);
    free(e->axes);
}

sentence encounter_verdict(const encounter *e)
{
    sentence s = {"Not colliding: the shapes only touch"};
    const scree_collision *hit = &e->collision;
    if (hit->point_count)
        (void)snprintf(s.text, sizeof s.text,
                       "Colliding: B clears A by moving %.6g along (%.4g, %.4g)",
                       (double)hit->depth, (double)hit->normal.x + 0, (double)hit->normal.y + 0);
    else if (e->axes[e->decisive].overlap < 0)
        (void)snprintf(s.text, sizeof s.text, "Not colliding: the shapes are %.6g apart",
                       (double)e->distance);
    return s;
}

const char *axis_source_name(scree_axis_source source)
{
    static const char *const names[] = {"face of A", "face of B", "nearest points"};
    return names[source];
}
