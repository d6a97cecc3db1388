/* The slab test (Kay and Kajiya), on the four quadrants of a branch or eight items of a leaf. */
#include "trace.h"

#include "isa.h"
#include "quad.h"

#include <stdbool.h>

/* Along one axis, the box reaches a slab at (its near side - lead) * rate, and leaves it at (its
 * far side - tail) * rate. */
typedef struct axis {
    lanes lead, tail, rate;
    bool backwards;
} axis;

INLINE axis axis_of(float origin, float translation, float half)
{
    /* A finite rate keeps 0 * infinity out of the sums. */
    float rate = fabsf(translation) > 1e-30F ? 1 / translation : 1e30F;
    float ahead = copysignf(half, rate);
    return (axis){splat(origin + ahead), splat(origin - ahead), splat(rate), rate < 0};
}

INLINE lanes time_in(axis axis, lanes near_side)
{
    return mul(sub(near_side, axis.lead), axis.rate);
}

INLINE lanes time_out(axis axis, lanes far_side)
{
    return mul(sub(far_side, axis.tail), axis.rate);
}

INLINE lanes halves_exchanged(lanes a)
{
    return join(high_half(a), low_half(a));
}

/* A branch keeps four sides in x next to four in y, so one pass serves both axes. */
typedef struct both_axes {
    axis axis;
    lanes backwards;
} both_axes;

INLINE both_axes side_by_side(axis x, axis y)
{
    lanes rate = join(low_half(x.rate), low_half(y.rate));
    return (both_axes){{join(low_half(x.lead), low_half(y.lead)),
                        join(low_half(x.tail), low_half(y.tail)), rate, false},
                       less(rate, zero())};
}

/* Bit q says whether quadrant q is met, and entry[q] when. */
INLINE uint32_t meet_quadrants(const quad_branch *branch, both_axes xy, float limit, float *entry)
{
    lanes low = load(branch->min_x);
    lanes high = load(branch->max_x);
    lanes in = max(time_in(xy.axis, pick(xy.backwards, high, low)), zero());
    lanes out = min(time_out(xy.axis, pick(xy.backwards, low, high)), splat(limit));
    in = max(in, halves_exchanged(in));
    quad_store(entry, low_half(in));
    uint32_t met = mask_bits(at_most(in, out));
    return met & met >> QUADRANTS;
}

INLINE void trace_leaf(const box_columns *items, const uint32_t *edge, axis x, axis y,
                       tracer *tracer)
{
    for (uint32_t i = edge[0]; i < edge[1]; i += 8) {
        lanes in = max(time_in(x, load((x.backwards ? items->max_x : items->min_x) + i)),
                       time_in(y, load((y.backwards ? items->max_y : items->min_y) + i)));
        lanes out = min(time_out(x, load((x.backwards ? items->min_x : items->max_x) + i)),
                        time_out(y, load((y.backwards ? items->min_y : items->max_y) + i)));
        in = max(in, zero());
        float entry[8];
        store(entry, in);
        uint32_t present = (1U << (edge[1] - i < 8 ? edge[1] - i : 8)) - 1;
        uint32_t met = mask_bits(at_most(in, min(out, splat(tracer->limit)))) & present;
        for (; met; met &= met - 1)
            if (entry[__builtin_ctz(met)] <= tracer->limit)
                tracer->visit(tracer, items->tag[i + (uint32_t)__builtin_ctz(met)]);
    }
}

void KERNEL(trace)(const quadtree *tree, tracer *tracer)
{
    const axis x = axis_of(tracer->origin.x, tracer->translation.x, tracer->half.x);
    const axis y = axis_of(tracer->origin.y, tracer->translation.y, tracer->half.y);
    const both_axes xy = side_by_side(x, y);
    /* Quadrants are in Morton order, so the direction alone says which comes first. */
    const uint32_t nearest = (uint32_t)x.backwards | (uint32_t)y.backwards << 1;

    /* A place is a child, above a bit that says whether it is a leaf. */
    uint32_t place[QUADRANTS * QUAD_MAX_DEPTH];
    float reached[QUADRANTS * QUAD_MAX_DEPTH];
    place[0] = 0;
    reached[0] = 0;
    for (size_t count = tree->items.count > 0; count > 0;) {
        uint32_t next = place[--count];
        if (reached[count] > tracer->limit)
            continue;
        if (next & 1) {
            trace_leaf(&tree->items, leaf_edges(tree, next >> 1), x, y, tracer);
            continue;
        }
        const quad_branch *branch = &tree->branches[next >> 1];
        float entry[QUADRANTS];
        uint32_t met = meet_quadrants(branch, xy, tracer->limit, entry);
        UNROLLED
        for (uint32_t k = 0; k < QUADRANTS; k++) {
            uint32_t q = (QUADRANTS - 1 - k) ^ nearest;
            place[count] = branch->child[q] << 1 | (branch->leaves >> q & 1);
            reached[count] = entry[q];
            count += met >> q & 1;
        }
    }
}
