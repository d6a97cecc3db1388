/* Reading a block of swept discs, and bounding their paths. */
#pragma once

#include "lane_discs.h"

#define FOR_EIGHTS(i) _Pragma("GCC unroll 4") for (uint32_t i = 0; (i) < SWEEP_BLOCK; (i) += 8)

/* Only the eights that have a disc of the mask. */
#define FOR_EIGHTS_OF(i, mask)           \
    for (uint32_t(i) = 0, left = (mask); \
         left && ((i) = (uint32_t)__builtin_ctz(left) & ~7U, true); left &= ~(0xFFU << (i)))

INLINE lanes2 splat2(vec2 a)
{
    return (lanes2){splat(a.x), splat(a.y)};
}

INLINE lane_disc disc_at(const disc_block *block, uint32_t i)
{
    return (lane_disc){{load(block->x + i), load(block->y + i)},
                       {load(block->shift_x + i), load(block->shift_y + i)},
                       load(block->radius + i)};
}

INLINE float greatest(lanes a)
{
    a = max(a, join(high_half(a), low_half(a)));
    a = max(a, SHUFFLE(a, a, 0x4E));
    float out[8];
    store(out, max(a, SHUFFLE(a, a, 0xB1)));
    return out[0];
}

/* The least of each of four sets of lanes. */
INLINE aabb least_of_each(lanes4 a)
{
    a = transpose(a);
    lanes least = min(min(a.x, a.y), min(a.z, a.w));
    float out[8];
    store(out, min(least, join(high_half(least), low_half(least))));
    return (aabb){out[0], out[1], out[2], out[3]};
}

INLINE lanes4 lower_where(lanes mask, lanes4 a, lanes4 b)
{
    return (lanes4){pick(mask, min(a.x, b.x), a.x), pick(mask, min(a.y, b.y), a.y),
                    pick(mask, min(a.z, b.z), a.z), pick(mask, min(a.w, b.w), a.w)};
}

/* Positive where `shift` is longer than `excess` is negative. */
INLINE lanes needs_sweep(lanes2 shift, lanes excess)
{
    return greater(dot(shift, shift), mul(negate(excess), absolute(excess)));
}

INLINE lanes excess_at(const disc_block *block, uint32_t i)
{
    return sub(load(block->swing + i), load(block->allowance + i));
}

/* The box of each path. Its upper sides are negated, so that the least of each bounds them all. */
INLINE lanes4 path_sides(lane_disc d)
{
    lanes2 end = add2(d.center, d.shift);
    return (lanes4){sub(min(d.center.x, end.x), d.radius), sub(min(d.center.y, end.y), d.radius),
                    negate(add(max(d.center.x, end.x), d.radius)),
                    negate(add(max(d.center.y, end.y), d.radius))};
}

INLINE aabb box_of_sides(lanes4 sides)
{
    aabb least = least_of_each(sides);
    return (aabb){least.min_x, least.min_y, -least.max_x, -least.max_y};
}

INLINE lanes sides_overlap(lanes4 sides, aabb box)
{
    return both(both(at_most(sides.x, splat(box.max_x)), at_most(sides.y, splat(box.max_y))),
                both(at_most(sides.z, splat(-box.min_x)), at_most(sides.w, splat(-box.min_y))));
}

/* The one separating axis that a path's box lacks: that across the path. */
INLINE lanes line_crosses(lane_disc d, aabb box)
{
    lanes2 low = {splat(box.min_x), splat(box.min_y)};
    lanes2 half = scale(sub2((lanes2){splat(box.max_x), splat(box.max_y)}, low), splat(0.5F));
    lanes width = add(mul(add(half.x, d.radius), absolute(d.shift.y)),
                      mul(add(half.y, d.radius), absolute(d.shift.x)));
    lanes across = absolute(cross(d.shift, add2(sub2(low, d.center), half)));
    return at_most(across, mul(width, splat(1 + 8 * FLT_EPSILON)));
}

#define NO_SIDES ((lanes4){splat(INFINITY), splat(INFINITY), splat(INFINITY), splat(INFINITY)})
