/* A contact across a gap is a plane that the bodies may not cross in this step. Two that only pass
 * each other can cross that plane and still miss, so their contact is dropped. */
#include "integer_lanes.h"
#include "isa.h"
#include "lane_polygon.h"
#include "lane_residue.h"

#include <string.h>

enum { RUN = 256 };

typedef struct lane_approach {
    uint32_t pair[8], shape[2][8], body[2][8];
    lanes2 shift; /* of a against b */
    lanes2 normal;
    lanes turn[2];
    lanes closing, separation;
} lane_approach;

INLINE lanes separation_of(const manifold *contacts, const uint32_t *index)
{
    lane_manifold_points points = gather_manifold_points(contacts->along, sizeof(manifold), index);
    return min(points.separation[0], points.separation[1]);
}

/* The solver looks one sub-step further than it moves. */
INLINE float lookahead(const step_settings *step)
{
    return step->h * (float)(step->substeps + 1);
}

/* What gravity adds in that time to the shift of a body against a fixed one. */
INLINE vec2 fall_of(const step_settings *step)
{
    return vec2_scale(step->gravity, lookahead(step) * (lookahead(step) + step->h) / 2);
}

INLINE void measure(const near_miss_input *input, const manifold *contacts, const uint32_t *index,
                    lane_approach *out)
{
    lane_manifold_plane plane = gather_manifold_plane(contacts, sizeof(manifold), index);
    store_indices(&out->pair, plane.pair);
    lane_pair_ends ends = gather_pair_ends(input->ends, sizeof(pair_ends), out->pair);
    store_indices(&out->shape[0], ends.shape_a);
    store_indices(&out->shape[1], ends.shape_b);
    store_indices(&out->body[0], ends.body_a);
    store_indices(&out->body[1], ends.body_b);
    lane_velocity a = gather_velocity(input->velocity, RECORD, out->body[0]);
    lane_velocity b = gather_velocity(input->velocity, RECORD, out->body[1]);
    out->shift = scale(sub2(a.linear, b.linear), splat(lookahead(input->step)));
    lanes b_is_fixed = at_most(b.inverse_mass, zero());
    if (mask_bits(b_is_fixed)) {
        vec2 fall = fall_of(input->step);
        lanes share =
            when(b_is_fixed, gather_traits(input->traits, RECORD, out->body[0]).gravity_scale);
        out->shift = add2(out->shift, scale((lanes2){splat(fall.x), splat(fall.y)}, share));
    }
    out->normal = plane.normal;
    out->turn[0] = mul(a.angular, splat(lookahead(input->step)));
    out->turn[1] = mul(b.angular, splat(lookahead(input->step)));
    out->closing = dot(out->shift, plane.normal);
    out->separation = separation_of(contacts, index);
}

INLINE lanes is_turning(const lane_approach *p)
{
    return greater(max(absolute(p->turn[0]), absolute(p->turn[1])), splat(NEAR_MISS_TURN));
}

/* Eight pieces, each in its body's frame. */
typedef struct lane_piece {
    lane_pose pose;
    lane_core core;
    int count; /* of vertices; 0 for a circle or a box */
    lanes2 vertex[MAX_VERTICES];
    lanes lever; /* to the farthest vertex */
} lane_piece;

INLINE void fetch_piece(const shape_view *shapes, piece_kind kind, const uint32_t *shape,
                        const uint32_t *body, lane_piece *out)
{
    out->pose = gather_pose(shapes->pose, RECORD, body);
    out->core = gather_core(shapes->core, RECORD, shape);
    out->count = kind == KIND_OCT ? 8 : kind == KIND_QUAD ? 4 : 0;
    lanes2 farthest = {absolute(out->core.origin.x), absolute(out->core.origin.y)};
    if (kind == KIND_BOX)
        farthest = add2(farthest, out->core.half);
    lanes squared = dot(farthest, farthest);
    if (out->count) {
        uint32_t hull[8];
        store_indices(&hull, out->core.hull);
        gather_points(shapes->hull->vertex, hull, out->count, out->vertex);
        squared = zero();
    }
    for (int i = 0; i < out->count; i++) {
        out->vertex[i] = add2(out->vertex[i], out->core.origin);
        squared = max(squared, dot(out->vertex[i], out->vertex[i]));
    }
    out->lever = root(squared);
}

/* The least and the most of its core along an axis in its body's frame. */
INLINE lanes2 extent_of(const lane_piece *piece, piece_kind kind, lanes2 axis)
{
    lanes low = dot(axis, piece->count ? piece->vertex[0] : piece->core.origin);
    lanes high = low;
    for (int i = 1; i < piece->count; i++) {
        low = min(low, dot(axis, piece->vertex[i]));
        high = max(high, dot(axis, piece->vertex[i]));
    }
    if (kind != KIND_BOX)
        return (lanes2){low, high};
    lanes half = dot((lanes2){absolute(axis.x), absolute(axis.y)}, piece->core.half);
    return (lanes2){sub(low, half), add(high, half)};
}

/* The same of the whole piece as it turns: to first order, with a bound on the second. */
INLINE lanes2 project(const lane_piece *piece, piece_kind kind, lanes2 axis, lanes turn)
{
    axis = unrotate(piece->pose.rotation, axis);
    lanes2 now = extent_of(piece, kind, axis);
    lanes2 later = extent_of(piece, kind, sub2(axis, scale(perp(axis), turn)));
    lanes bend = mul(mul(square(turn), splat(0.5F)), piece->lever);
    lanes radius = kind == KIND_BOX ? zero() : piece->core.radius;
    return (lanes2){sub(max(sub(min(now.x, later.x), bend), negate(piece->lever)), radius),
                    add(min(add(max(now.y, later.y), bend), piece->lever), radius)};
}

INLINE lanes2 direction_of(lanes2 a)
{
    return scale(a, divide(splat(1), root(max(dot(a, a), splat(1e-30F)))));
}

INLINE lanes2 between_bodies(const near_miss_input *input, const lane_approach *p)
{
    const shape_view *shapes = &input->shapes;
    return between_centers(shapes->residue, input->step->speculative,
                           gather_pose(shapes->pose, RECORD, p->body[0]).center,
                           gather_pose(shapes->pose, RECORD, p->body[1]).center, p->body[0],
                           p->body[1]);
}

/* Whether an axis keeps them apart for the whole step. The one across their relative motion does
 * for bodies that fly past. For a tip that swings past, it is the normal or the line of centres. */
INLINE lanes misses(const near_miss_input *input, const piece_kind kind[2], const lane_approach *p)
{
    lane_piece piece[2];
    for (int s = 0; s < 2; s++)
        fetch_piece(&input->shapes, kind[s], p->shape[s], p->body[s], &piece[s]);
    lanes2 between = between_bodies(input, p);
    lanes swings = is_turning(p);
    lanes gap = splat(-INFINITY);
    for (int i = 0; i < (mask_bits(swings) ? 3 : 1); i++) {
        lanes2 axis = i == 1 ? p->normal : direction_of(i ? between : perp(p->shift));
        lanes2 a = project(&piece[0], kind[0], axis, p->turn[0]);
        lanes2 b = project(&piece[1], kind[1], axis, p->turn[1]);
        lanes offset = dot(axis, between);
        lanes ahead = sub(add(offset, b.x), add(a.y, max(dot(axis, p->shift), zero())));
        gap = max(gap, i ? when(swings, ahead) : max(ahead, sub(a.x, add(offset, b.y))));
    }
    return greater(min(gap, p->separation), splat(input->step->tolerance / 4));
}

/* How far the turns of the two bodies close the nearer point of each manifold. */
INLINE lanes closing_by_turn(const near_miss_input *input, const manifold *contacts,
                             const uint32_t *index, const lane_approach *p)
{
    lane_manifold_points points = gather_manifold_points(contacts->along, sizeof(manifold), index);
    lanes2 between = between_bodies(input, p);
    lanes along =
        pick(less(points.separation[1], points.separation[0]), points.along[1], points.along[0]);
    return sub(mul(p->turn[1], sub(along, cross(p->normal, between))), mul(p->turn[0], along));
}

INLINE uint32_t first_bits(uint32_t count)
{
    return count < 8 ? (1U << count) - 1 : 0xFF;
}

/* Each list is padded to a multiple of eight. */
INLINE uint32_t list_apart(const near_miss_input *input, const manifold *contacts, span run,
                           uint32_t *list)
{
    static const uint32_t all[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    lanes least = splat(input->step->tolerance / 4);
    uint32_t count = 0;
    uint32_t first = run.begin;
    for (; first + 8 <= run.end; first += 8)
        count += store_chosen(list + count, count_from(first),
                              mask_bits(greater(separation_of(contacts + first, all), least)));
    if (first < run.end) {
        uint32_t tail[8];
        consecutive_rows(tail, first, run.end);
        uint32_t bits = mask_bits(greater(separation_of(contacts, tail), least));
        count += store_chosen(list + count, count_from(first), bits & first_bits(run.end - first));
    }
    store(list + count, splat_bits(run.begin));
    return count;
}

/* Nearly all are slow, which one manifold at a time shows sooner than five transposes. */
INLINE uint32_t list_moving(const near_miss_input *input, const manifold *contacts, uint32_t *list,
                            uint32_t count)
{
    float seconds = lookahead(input->step);
    vec2 fall = fall_of(input->step);
    float least = NEAR_MISS_TOLERANCES * input->step->tolerance;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const manifold *contact = &contacts[list[i]];
        const pair_ends *ends = &input->ends[contact->pair];
        const body_velocity *a = &input->velocity[ends->body_a];
        const body_velocity *b = &input->velocity[ends->body_b];
        float closing = vec2_dot(vec2_sub(a->linear, b->linear), contact->normal) * seconds;
        if (b->inverse_mass == 0)
            closing += vec2_dot(fall, contact->normal) * input->traits[ends->body_a].gravity_scale;
        float turn = larger(fabsf(a->angular), fabsf(b->angular)) * seconds;
        list[kept] = list[i];
        kept += (closing > larger(least_separation(contact), least)) | (turn > NEAR_MISS_TURN);
    }
    return kept;
}

INLINE uint32_t list_closing(const near_miss_input *input, const manifold *contacts, span run,
                             uint32_t *list)
{
    uint32_t moving[RUN + 8];
    uint32_t count = list_moving(input, contacts, moving, list_apart(input, contacts, run, moving));
    store(moving + count, splat_bits(run.begin));
    uint32_t closing = 0;
    for (uint32_t first = 0; first < count; first += 8) {
        lane_approach p;
        measure(input, contacts, moving + first, &p);
        lanes by_turn = max(closing_by_turn(input, contacts, moving + first, &p), zero());
        uint32_t bits =
            mask_bits(greater(add(p.closing, when(is_turning(&p), by_turn)), p.separation));
        closing +=
            store_chosen(list + closing, load(moving + first), bits & first_bits(count - first));
    }
    store(list + closing, splat_bits(run.begin));
    return closing;
}

uint32_t KERNEL(drop_near_misses)(const near_miss_input *input, piece_kind a, piece_kind b,
                                  manifold *contacts, uint32_t count)
{
    uint32_t kept = 0;
    uint32_t next = 0; /* the first that has been neither kept nor dropped */
    for (uint32_t run = 0; run < chunk_count(count, RUN); run++) {
        uint32_t list[RUN + 8];
        uint32_t listed = list_closing(input, contacts, chunk_span(count, RUN, run), list);
        uint32_t dropped = 0;
        for (uint32_t first = 0; first < listed; first += 8) {
            lane_approach p;
            measure(input, contacts, list + first, &p);
            uint32_t bits = mask_bits(misses(input, (piece_kind[]){a, b}, &p));
            bits &= first_bits(listed - first);
            dropped += store_chosen(list + dropped, load(list + first), bits);
        }
        for (uint32_t i = 0; i < dropped; next = list[i++] + 1) {
            if (kept < next)
                memmove(contacts + kept, contacts + next, (list[i] - next) * sizeof *contacts);
            kept += list[i] - next;
        }
    }
    if (kept < next)
        memmove(contacts + kept, contacts + next, (count - next) * sizeof *contacts);
    return kept + count - next;
}
