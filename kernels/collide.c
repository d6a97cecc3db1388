/* The narrow phase, one pair to a lane: fetches pairs, picks their test, keeps the hits. */
#include "collide_polygons.h"
#include "contact_batch.h"
#include "lane_sides.h"

/* Writes the lanes that touch, packed together, and returns how many. The others are overwritten.
 */
INLINE uint32_t keep_touching(lane_manifold m, const uint32_t *pair, uint32_t count,
                              float speculative, manifold *out)
{
    uint32_t touching = mask_bits(less(min(m.separation[0], m.separation[1]), splat(speculative)));
    touching &= count < LANES ? (1U << count) - 1 : ALL_LANES;
    lanes4 heads = transpose((lanes4){m.normal.x, m.normal.y, m.reach, load(pair)});
    lanes4 tails = transpose((lanes4){m.along[0], m.along[1], m.separation[0], m.separation[1]});
    const lanes heads_of[4] = {heads.x, heads.y, heads.z, heads.w};
    const lanes tails_of[4] = {tails.x, tails.y, tails.z, tails.w};
    simde__m128 head[4][QUADS];
    simde__m128 tail[4][QUADS];
    UNROLLED for (int i = 0; i < 4; i++)
    {
        split_quads(heads_of[i], head[i]);
        split_quads(tails_of[i], tail[i]);
    }
    uint32_t kept = 0;
    UNROLLED for (int i = 0; i < LANES; i++)
    {
        simde_mm_storeu_ps((float *)&out[kept], head[i % 4][i / 4]);
        simde_mm_storeu_ps((float *)&out[kept] + 4, tail[i % 4][i / 4]);
        kept += touching >> i & 1;
    }
    return kept;
}

typedef struct pairing {
    piece_kind a, b;
    int vertices_a, vertices_b; /* known at compile time; both 0 for two boxes */
} pairing;

/* Placing a hull is most of a test's code, so they share it. */
static __attribute__((noinline)) void place_quad(const shape_view *shapes, const lane_side *side,
                                                 lane_polygon *out)
{
    place_hull(shapes, side, 4, out);
}

static __attribute__((noinline)) void place_oct(const shape_view *shapes, const lane_side *side,
                                                lane_polygon *out)
{
    place_hull(shapes, side, 8, out);
}

INLINE void place_side(const shape_view *shapes, const lane_side *side, piece_kind kind,
                       int vertices, lane_polygon *out)
{
    if (vertices == 8)
        place_oct(shapes, side, out);
    else if (kind == KIND_BOX)
        place_box(side, out);
    else
        place_quad(shapes, side, out);
    out->count = vertices; /* so that the compiler knows it */
}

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
        place_side(&input->shapes, a, pairing.a, pairing.vertices_a, &polygon_a);
    if (pairing.vertices_b > 1)
        place_side(&input->shapes, b, pairing.b, pairing.vertices_b, &polygon_b);
    if (pairing.vertices_a == 1)
        return collide_circle_polygon(core_origin(a), a->core.radius, &polygon_b);
    if (pairing.vertices_b == 1)
        return reversed(collide_circle_polygon(core_origin(b), b->core.radius, &polygon_a),
                        splat_bits(UINT32_MAX));
    return collide_polygons(&polygon_a, &polygon_b, tolerance);
}

/* Up to WAVE batches of pairs. */
typedef struct pair_wave {
    uint32_t batches;
    lane_side a[WAVE], b[WAVE];
    lane_manifold found[WAVE];
} pair_wave;

INLINE void test_all(const collide_input *input, pairing pairing, pair_wave *wave)
{
    for (uint32_t k = 0; k < wave->batches; k++)
        wave->found[k] = test(input, pairing, &wave->a[k], &wave->b[k]);
}

INLINE void test_against(const collide_input *input, piece_kind a, int vertices_a, piece_kind b,
                         pair_wave *wave)
{
    if (b == KIND_CIRCLE)
        test_all(input, (pairing){a, b, vertices_a, 1}, wave);
    else if (b == KIND_OCT)
        test_all(input, (pairing){a, b, vertices_a, 8}, wave);
    else
        test_all(input, (pairing){a, b, vertices_a, 4}, wave);
}

INLINE void test_wave(const collide_input *input, piece_kind a, piece_kind b, pair_wave *wave)
{
    if (a == KIND_BOX && b == KIND_BOX)
        test_all(input, (pairing){a, b, 0, 0}, wave);
    else if (a == KIND_CIRCLE)
        test_against(input, a, 1, b, wave);
    else if (a == KIND_OCT)
        test_against(input, a, 8, b, wave);
    else
        test_against(input, a, 4, b, wave);
}

/* Fetching, testing and keeping are separate loops, for the reason given in contacts.c. Every
 * pairing shares the first and the last, so a scene of mixed shapes has less code to load. */
uint32_t KERNEL(collide)(const collide_input *input, piece_kind a, piece_kind b,
                         const uint32_t *list, uint32_t count, manifold *out)
{
    bool with_residue = a != KIND_BOX || b != KIND_BOX;
    uint32_t kept = 0;
    for (uint32_t first = 0; first < count; first += WAVE_CONTACTS) {
        const uint32_t *pair = list + first;
        uint32_t left = count - first;
        pair_wave wave;
        wave.batches = left < WAVE_CONTACTS ? (left + LANES - 1) / LANES : WAVE;
        uint32_t tail[WAVE_CONTACTS];
        if (left < WAVE_CONTACTS) {
            for (uint32_t i = 0; i < LANES * wave.batches; i++)
                tail[i] = pair[i < left ? i : 0];
            pair = tail;
        }
        for (uint32_t k = 0; k < wave.batches; k++)
            fetch_sides(input, pair + LANES * k, with_residue, &wave.a[k], &wave.b[k]);
        test_wave(input, a, b, &wave);
        for (uint32_t k = 0; k < wave.batches; k++)
            kept += keep_touching(wave.found[k], pair + LANES * k, left - LANES * k,
                                  input->speculative, out + kept);
    }
    return kept;
}
