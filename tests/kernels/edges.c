#include "edge_scene.h"

#include <criterion/criterion.h>

/* A positive bias settles what rounding could decide as yes, and a negative one as no. */
static bool plain_admits(const edge_item *item, double bias)
{
    const manifold *contact = item->contact;
    double sign = scene.side ? -1 : 1;
    point outward = sign * point_of(contact->normal);
    double offset = cross(outward, core_of(contact->pair));
    double first = sign * (double)contact->along[0] - offset;
    double second = sign * (double)contact->along[1] - offset;
    point normal = outward * conj(point_of(pose_of(contact->pair, scene.side).rotation));
    return edges_admit(item->edges, vec2_of(normal),
                       (float)(fmin(first, second) - TOLERANCE - bias),
                       (float)(fmax(first, second) + TOLERANCE + bias), item->leeway + (float)bias);
}

Test(edges, admit_what_plain_c_does)
{
    uint32_t tally[2] = {0};
    for (uint32_t round = 0; round < 96; round++) {
        edge_answers got;
        make_edge_scene(round, round % FORMS);
        run_edge_kernel(false, &got);
        for (uint32_t i = 0; i < scene.count; i++) {
            bool expected = plain_admits(&scene.items[i], ROUNDING);
            if (expected != plain_admits(&scene.items[i], -ROUNDING))
                continue;
            tally[expected]++;
            if (got.results[i] != expected)
                cr_assert_fail("round %u, item %u: %u", round, i, got.results[i]);
        }
    }
    cr_expect(tally[0] > 4000 && tally[1] > 4000, "%u refused, %u admitted", tally[0], tally[1]);
}

/* The other piece's core, where the real part is the height above an edge and the imaginary part
 * the distance along it. */
static outline seen_from(const edge_item *item, const surface_edge *edge)
{
    uint32_t pair = item->contact->pair;
    point rotation = point_of(pose_of(pair, scene.side).rotation);
    outline other =
        outline_of(&scene.set, shape_of(pair, !scene.side), point_of(pose_of(pair, 0).center));
    for (uint32_t i = 0; i < other.count; i++)
        other.vertex[i] =
            ((other.vertex[i] - core_of(pair)) * conj(rotation) - point_of(edge->start)) *
            conj(point_of(edge->normal));
    return other;
}

static double lowest(const outline *shape, point axis)
{
    return shape->radius - support(shape, -axis);
}

typedef struct reach {
    double low, high;
} reach;

/* An edge bridges cracks. At a flat or hollow corner it goes on for twice the other's depth. */
static reach reach_of(const edge_item *item, const surface_edge *edge, const outline *other)
{
    double depth = (double)item->radius + other->radius - lowest(other, 1);
    double onward = fmin(fmax(2 * depth, 0), SPECULATIVE);
    return (reach){-2 * TOLERANCE - (edge->start_turn > 0 ? 0 : onward),
                   (double)edge->length + 2 * TOLERANCE + (edge->end_turn > 0 ? 0 : onward)};
}

/* By how much an edge is a candidate: negative if it is not. */
static double margin_of(const edge_item *item, const surface_edge *edge, const outline *other)
{
    point end = (double)edge->length * QUARTER_TURN;
    point first_limit = cexp(-asin((double)edge->start_turn) * QUARTER_TURN);
    point last_limit = cexp(asin((double)edge->end_turn) * QUARTER_TURN);
    double round_a_corner =
        fmax(lowest(other, first_limit), lowest(other, last_limit) - dot(last_limit, end));
    reach span = reach_of(item, edge, other);
    double over =
        fmin(-lowest(other, -QUARTER_TURN) - span.low, span.high - lowest(other, QUARTER_TURN));
    double margin = fmin(over, lowest(other, 1) + TOLERANCE - round_a_corner);
    if (item->holds)
        return margin;
    const outline segment = {
        2, {span.low * QUARTER_TURN, span.high * QUARTER_TURN}, (double)item->radius};
    if (other->count > 1)
        margin = fmin(margin, 8 * TOLERANCE - face_separation(other, &segment));
    return fmin(margin, lowest(other, 1) - lowest(other, -1));
}

/* The candidate that the other piece is least far into, or null. */
static const surface_edge *plain_best_edge(const edge_item *item, bool *is_clear_cut)
{
    const surface_edge *best = NULL;
    double most = -HUGE_VAL;
    FOR_SURFACE_EDGES (edge, item->edges) {
        outline other = seen_from(item, edge);
        double margin = margin_of(item, edge, &other);
        double separation = lowest(&other, 1);
        *is_clear_cut &= fabs(margin) > ROUNDING && fabs(separation - most) > ROUNDING;
        if (margin > 0 && separation > most) {
            most = separation;
            best = edge;
        }
    }
    return best;
}

/* The ends of the part of the other's lowest face that is over the edge, in order along it. Returns
 * how many: a circle has its centre. */
static uint32_t plain_points(const outline *other, reach span, point out[2], bool *is_clear_cut)
{
    point from = other->vertex[0], to = from;
    double most = -HUGE_VAL;
    for (uint32_t i = 0; other->count > 1 && i < other->count; i++) {
        point next = other->vertex[(i + 1) % other->count];
        double facing = cimag(other->vertex[i] - next) / cabs(other->vertex[i] - next);
        *is_clear_cut &= fabs(facing - most) > ROUNDING;
        if (facing > most) {
            most = facing;
            from = next;
            to = other->vertex[i];
        }
    }
    out[0] = from;
    if (other->count == 1)
        return 1;
    const double ends[2] = {fmax(cimag(from), span.low), fmin(cimag(to), span.high)};
    /* The heights along a steep face magnify rounding. */
    *is_clear_cut &= fabs(ends[1] - ends[0]) > ROUNDING && most > 0.05;
    for (int i = 0; i < 2; i++)
        out[i] = from + (to - from) * (ends[i] - cimag(from)) / cimag(to - from);
    return ends[0] < ends[1] ? 2 : 0;
}

/* Returns how many points there should be, or -1 if rounding could decide. */
static int check_manifold(const edge_item *item, const manifold *got)
{
    bool is_clear_cut = true;
    const surface_edge *edge = plain_best_edge(item, &is_clear_cut);
    outline other = seen_from(item, edge ? edge : item->edges);
    point points[2];
    uint32_t count =
        edge ? plain_points(&other, reach_of(item, edge, &other), points, &is_clear_cut) : 0;
    if (!is_clear_cut)
        return -1;
    uint32_t pair = item->contact->pair;
    double sign = scene.side ? -1 : 1;
    double error = 0;

    point rotation = point_of(pose_of(pair, scene.side).rotation);
    for (uint32_t i = 0; i < count; i++) {
        point normal = rotation * point_of(edge->normal);
        point start = (core_of(pair) + rotation * point_of(edge->start)) * conj(normal);
        point at = points[scene.side ? count - 1 - i : i];
        double radius = (double)item->radius;
        double least = fmin(creal(points[0]), creal(points[count - 1])) - radius - other.radius;
        error += cabs(point_of(got->normal) - sign * normal) +
                 fabs((double)got->separation[i] - (creal(at) - radius - other.radius)) +
                 fabs((double)got->along[i] - sign * cimag(start + at)) +
                 fabs((double)got->reach - sign * (creal(start) + radius + least / 2));
    }
    for (uint32_t i = count; i < 2; i++)
        error += got->separation[i] < NO_POINT;
    if (got->pair != pair || !(error < ROUNDING))
        cr_assert_fail("pair %u, side %u, %u points: off by %g", pair, scene.side, count, error);
    return (int)count;
}

/* By how much the old manifold is deeper than a quarter of the other piece's width. */
static double excess_depth(const manifold *old)
{
    outline other = outline_of(&scene.set, shape_of(old->pair, !scene.side), 0);
    point normal = point_of(old->normal);
    return -(double)least_separation(old) -
           (support(&other, normal) + support(&other, -normal)) / 4;
}

Test(edges, give_the_manifold_of_the_best_edge)
{
    uint32_t tally[4] = {0};
    for (uint32_t round = 0; round < 16 * FORMS; round++) {
        edge_answers got;
        make_edge_scene(round, round % FORMS);
        run_edge_kernel(true, &got);
        for (uint32_t i = 0; i < scene.count; i++) {
            tally[1 + check_manifold(&scene.items[i], &got.contacts[i])]++;
            double excess = excess_depth(scene.items[i].contact);
            if (fabs(excess) > ROUNDING && got.results[i] != (excess > 0))
                cr_assert_fail("round %u, item %u: deep by %g", round, i, excess);
        }
    }
    cr_expect(tally[0] < 500 && tally[1] > 1000 && tally[2] > 1000 && tally[3] > 1000,
              "%u unclear; %u, %u and %u with 0, 1 and 2 points", tally[0], tally[1], tally[2],
              tally[3]);
}
