/* The narrow phase, one pair to a lane: fetches eight pairs, picks their test, keeps the hits. */
#include "collide_polygons.h"
#include "data/batches.h"
#include "integer_lanes.h"
#include "isa.h"

/* The rounding error of the difference b - a (Knuth's two-sum). */
INLINE lanes2 rounding_error(lanes2 a, lanes2 b, lanes2 difference)
{
    lanes2 b_part = add2(difference, a);
    lanes2 a_part = sub2(b_part, difference);
    return add2(sub2(b, b_part), sub2(a_part, a));
}

/* A point of the unit square for each row, evenly spread (Roberts's R2 sequence). */
INLINE lanes2 jitter(const uint32_t *offset)
{
    float x[8];
    float y[8];
    for (int i = 0; i < 8; i++) {
        x[i] = (float)(offset[i] / RECORD * 0xC13FA9A9U >> 8) * 0x1p-24F;
        y[i] = (float)(offset[i] / RECORD * 0x91E10DA5U >> 8) * 0x1p-24F;
    }
    return (lanes2){load(x), load(y)};
}

INLINE void fetch_sides(const collide_input *input, const uint32_t *pair, bool with_residue,
                        lane_side *a, lane_side *b)
{
    uint32_t shape_a[8];
    uint32_t shape_b[8];
    uint32_t body_a[8];
    uint32_t body_b[8];
    lane_pair_ends ends = gather_pair_ends(input->ends, sizeof(pair_ends), pair);
    store_indices(&shape_a, record_offset(ends.shape_a));
    store_indices(&shape_b, record_offset(ends.shape_b));
    store_indices(&body_a, record_offset(ends.body_a));
    store_indices(&body_b, record_offset(ends.body_b));
    lane_pose pose_a = gather_pose(input->shapes.pose, 1, body_a);
    lane_pose pose_b = gather_pose(input->shapes.pose, 1, body_b);
    lanes2 none = {zero(), zero()};
    lanes2 offset = sub2(pose_b.center, pose_a.center);
    lanes2 residue = with_residue ? rounding_error(pose_a.center, pose_b.center, offset) : none;
    /* Bodies made at one point get a tiny offset each. Otherwise they would all separate along one
     * line, whose ends would move very fast. */
    lanes coincide = at_most(max(absolute(offset.x), absolute(offset.y)), zero());
    if (__builtin_expect(mask_bits(coincide), 0))
        offset = pick2(coincide,
                       scale(sub2(jitter(body_b), jitter(body_a)), splat(input->tolerance / 64)),
                       offset);
    *a = (lane_side){gather_core(input->shapes.core, 1, shape_a), pose_a.rotation, none, none};
    *b = (lane_side){gather_core(input->shapes.core, 1, shape_b), pose_b.rotation, offset, residue};
}

/* Writes the lanes that touch, packed together, and returns how many. The others are
 * overwritten. */
INLINE uint32_t keep_touching(lane_manifold m, const uint32_t *pair, uint32_t count,
                              float speculative, manifold *out)
{
    uint32_t touching = mask_bits(less(min(m.separation[0], m.separation[1]), splat(speculative)));
    touching &= count < 8 ? (1U << count) - 1 : 0xFF;
    lanes4 heads = transpose((lanes4){m.normal.x, m.normal.y, m.reach, load(pair)});
    lanes4 tails = transpose((lanes4){m.along[0], m.along[1], m.separation[0], m.separation[1]});
    const lanes head[4] = {heads.x, heads.y, heads.z, heads.w};
    const lanes tail[4] = {tails.x, tails.y, tails.z, tails.w};
    uint32_t kept = 0;
    UNROLLED for (int i = 0; i < 8; i++)
    {
        store(out + kept, i < 4 ? join(low_half(head[i]), low_half(tail[i]))
                                : join(high_half(head[i - 4]), high_half(tail[i - 4])));
        kept += touching >> i & 1;
    }
    return kept;
}

/* `vertices` is 1 for a circle, else how many a polygon is padded to. */
INLINE void place(const shape_view *shapes, const lane_side *side, piece_kind kind, int vertices,
                  lane_polygon *out)
{
    if (vertices == 4 && kind == KIND_BOX)
        place_box(side, out);
    else
        place_hull(shapes, side, vertices, out);
}

typedef struct pairing {
    piece_kind a, b;
    int vertices_a, vertices_b; /* known at compile time; both 0 for two boxes */
} pairing;

INLINE lane_manifold test(const collide_input *input, pairing pairing, const lane_side *a,
                          const lane_side *b)
{
    lanes tolerance = splat(input->tolerance);
    if (pairing.vertices_a == 0)
        return collide_boxes((lane_box){core_origin(a), a->rotation, a->core.half},
                             (lane_box){core_origin(b), b->rotation, b->core.half}, tolerance);
    if (pairing.vertices_a == 1 && pairing.vertices_b == 1)
        return collide_circles(core_origin(a), a->core.radius, core_origin(b), b->core.radius);

    lane_polygon polygon_a;
    lane_polygon polygon_b;
    if (pairing.vertices_a > 1)
        place(&input->shapes, a, pairing.a, pairing.vertices_a, &polygon_a);
    if (pairing.vertices_b > 1)
        place(&input->shapes, b, pairing.b, pairing.vertices_b, &polygon_b);
    if (pairing.vertices_a == 1)
        return collide_circle_polygon(core_origin(a), a->core.radius, &polygon_b);
    if (pairing.vertices_b == 1)
        return reversed(collide_circle_polygon(core_origin(b), b->core.radius, &polygon_a),
                        splat_bits(UINT32_MAX));
    return collide_polygons(&polygon_a, &polygon_b, tolerance);
}

/* Fetching, testing and keeping are separate loops, for the reason given in contacts.c. */
INLINE uint32_t test_all(const collide_input *input, pairing pairing, const uint32_t *list,
                         uint32_t count, manifold *out)
{
    enum { WAVE_PAIRS = 8 * WAVE };
    uint32_t kept = 0;
    for (uint32_t first = 0; first < count; first += WAVE_PAIRS) {
        const uint32_t *pair = list + first;
        uint32_t left = count - first;
        uint32_t batches = left < WAVE_PAIRS ? (left + 7) / 8 : WAVE;
        uint32_t tail[WAVE_PAIRS];
        if (left < WAVE_PAIRS) {
            for (uint32_t i = 0; i < 8 * batches; i++)
                tail[i] = pair[i < left ? i : 0];
            pair = tail;
        }
        lane_side a[WAVE];
        lane_side b[WAVE];
        lane_manifold found[WAVE];
        for (uint32_t k = 0; k < batches; k++)
            fetch_sides(input, pair + 8 * k, pairing.vertices_a != 0, &a[k], &b[k]);
        for (uint32_t k = 0; k < batches; k++)
            found[k] = test(input, pairing, &a[k], &b[k]);
        for (uint32_t k = 0; k < batches; k++)
            kept +=
                keep_touching(found[k], pair + 8 * k, left - 8 * k, input->speculative, out + kept);
    }
    return kept;
}

INLINE uint32_t test_against(const collide_input *input, piece_kind a, int vertices_a, piece_kind b,
                             const uint32_t *list, uint32_t count, manifold *out)
{
    if (b == KIND_CIRCLE)
        return test_all(input, (pairing){a, b, vertices_a, 1}, list, count, out);
    if (b == KIND_OCT)
        return test_all(input, (pairing){a, b, vertices_a, 8}, list, count, out);
    return test_all(input, (pairing){a, b, vertices_a, 4}, list, count, out);
}

uint32_t KERNEL(collide)(const collide_input *input, piece_kind a, piece_kind b,
                         const uint32_t *list, uint32_t count, manifold *out)
{
    if (a == KIND_BOX && b == KIND_BOX)
        return test_all(input, (pairing){a, b, 0, 0}, list, count, out);
    if (a == KIND_CIRCLE)
        return test_against(input, a, 1, b, list, count, out);
    if (a == KIND_OCT)
        return test_against(input, a, 8, b, list, count, out);
    return test_against(input, a, 4, b, list, count, out);
}
