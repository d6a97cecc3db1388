/* The narrow phase, one pair to a lane: fetches eight pairs, picks their test, keeps the hits. */
#include "collide_polygons.h"
#include "isa.h"
#include "lane_sides.h"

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
