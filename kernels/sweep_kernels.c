#include "sweep_kernels.h"

#include "isa.h"
#include "lane_discs.h"

#define FOR_EIGHTS(i) _Pragma("GCC unroll 4") for (uint32_t i = 0; (i) < SWEEP_BLOCK; (i) += 8)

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

static void fill(const disc_source *source, uint32_t count, disc_block *block)
{
    const disc_source local = *source;
    block->solid = block->fast = 0;
    for (uint32_t i = 0; i < SWEEP_BLOCK; i += 8)
        fill_eight(&local, block, i);
    block->solid &= UINT32_MAX >> (SWEEP_BLOCK - count);
    block->fast &= block->solid;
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

/* A greatest value is found as the least of the negatives. */
static sweep_bounds bound(const disc_block *block, uint32_t mask)
{
    lanes4 paths = {splat(INFINITY), splat(INFINITY), splat(INFINITY), splat(INFINITY)};
    lanes4 shifts = paths;
    FOR_EIGHTS (i) {
        lane_disc d = disc_at(block, i);
        lanes2 end = add2(d.center, d.shift);
        lanes chosen = lanes_of(mask >> i);
        paths = lower_where(chosen, paths,
                            (lanes4){sub(min(d.center.x, end.x), d.radius),
                                     sub(min(d.center.y, end.y), d.radius),
                                     negate(add(max(d.center.x, end.x), d.radius)),
                                     negate(add(max(d.center.y, end.y), d.radius))});
        lanes half =
            mul(sub(load(block->allowance + i), load(block->swing + i)), splat(SQUARE_IN_DISC));
        shifts = lower_where(chosen, shifts,
                             (lanes4){sub(half, d.shift.x), sub(half, d.shift.y),
                                      add(half, d.shift.x), add(half, d.shift.y)});
    }
    aabb p = least_of_each(paths);
    aabb s = least_of_each(shifts);
    return (sweep_bounds){{p.min_x, p.min_y, -p.max_x, -p.max_y},
                          {-s.min_x, -s.min_y, s.max_x, s.max_y}};
}

INLINE lanes boxes_overlap(const aabb_block *block, uint32_t i, aabb box)
{
    return both(both(at_most(load(block->min_x + i), splat(box.max_x)),
                     at_most(load(block->min_y + i), splat(box.max_y))),
                both(at_least(load(block->max_x + i), splat(box.min_x)),
                     at_least(load(block->max_y + i), splat(box.min_y))));
}

static uint32_t overlap(const bounds_block *block, const sweep_bounds *other)
{
    uint32_t found = 0;
    FOR_EIGHTS (i) {
        found |= mask_bits(unless(boxes_overlap(&block->shifts, i, other->shifts),
                                  boxes_overlap(&block->paths, i, other->paths)))
                 << i;
    }
    return found;
}

/* By separating axes: the box's two, and the one across the path. */
static uint32_t cross_box(const disc_block *block, uint32_t mask, const aabb *box)
{
    lanes2 low = {splat(box->min_x), splat(box->min_y)};
    lanes2 high = {splat(box->max_x), splat(box->max_y)};
    lanes2 half = scale(sub2(high, low), splat(0.5F));
    uint32_t found = 0;
    FOR_EIGHTS (i) {
        if (!(mask >> i & 0xFF))
            continue;
        lane_disc d = disc_at(block, i);
        lanes2 end = add2(d.center, d.shift);
        lanes apart_x =
            max(sub(low.x, max(d.center.x, end.x)), sub(min(d.center.x, end.x), high.x));
        lanes apart_y =
            max(sub(low.y, max(d.center.y, end.y)), sub(min(d.center.y, end.y), high.y));
        lanes width = add(mul(add(half.x, d.radius), absolute(d.shift.y)),
                          mul(add(half.y, d.radius), absolute(d.shift.x)));
        lanes across = absolute(cross(d.shift, add2(sub2(low, d.center), half)));
        found |= mask_bits(both(at_most(max(apart_x, apart_y), d.radius),
                                at_most(across, mul(width, splat(1 + 8 * FLT_EPSILON)))))
                 << i;
    }
    return found & mask;
}

static uint32_t cross_faces(const disc_block *block, uint32_t mask, const swept_faces *piece)
{
    for (uint32_t i = 0; i < SWEEP_BLOCK; i += 8) {
        if (!(mask >> i & 0xFF))
            continue;
        lane_disc d = disc_at(block, i);
        lanes2 start = sub2(d.center, splat2(piece->origin));
        lanes2 shift = sub2(d.shift, splat2(piece->shift));
        lanes clearance = splat(-INFINITY);
        for (uint32_t face = 0; face < piece->count; face++) {
            lanes2 normal = splat2(piece->normal[face]);
            lanes height = dot(normal, sub2(start, splat2(piece->vertex[face])));
            clearance = max(clearance, add(height, min(dot(normal, shift), zero())));
        }
        lanes graze = min(splat(piece->graze), mul(d.radius, splat(0.25F)));
        mask &=
            ~(mask_bits(greater(add(clearance, graze), add(d.radius, splat(piece->radius)))) << i);
    }
    return mask;
}

/* The nearest approach of two points in uniform motion, within a span of time. */
INLINE uint32_t meet_eight(const disc_block *block, uint32_t i, const swept_disc *disc, float from,
                           float least)
{
    lane_disc d = disc_at(block, i);
    lanes2 apart = sub2(d.center, splat2(disc->center));
    lanes2 shift = sub2(splat2(disc->shift), d.shift);
    lanes squared = max(dot(shift, shift), splat(1e-30F));
    lanes travel = add(root(squared), add(load(block->swing + i), splat(disc->swing)));
    lanes allowed = add(load(block->allowance + i), splat(disc->allowance));
    lanes until = sub(splat(1), divide(max(allowed, zero()), travel));
    lanes time = clamp(divide(dot(apart, shift), squared), splat(from), until);
    lanes2 nearest = sub2(apart, scale(shift, time));
    lanes touches = at_most(dot(nearest, nearest), square(add(d.radius, splat(disc->radius))));
    lanes is_swept = both(greater(travel, splat(least)), greater(until, splat(from)));
    return mask_bits(unless(same_bits(load(block->group + i), splat_bits(disc->group)),
                            both(touches, is_swept)));
}

/* Most discs are beside the line of the relative path, or beyond its length. A bullet has no use
 * for the test of allowances. */
INLINE uint32_t near_path(const disc_block *block, uint32_t mask, const swept_disc *disc,
                          bool has_allowance)
{
    uint32_t near = 0;
    FOR_EIGHTS (i) {
        if (!(mask >> i))
            break;
        lane_disc d = disc_at(block, i);
        lanes2 shift = sub2(splat2(disc->shift), d.shift);
        lanes length = taxicab(shift);
        lanes travel = add(length, add(load(block->swing + i), splat(disc->swing)));
        lanes is_swept = greater(travel, add(load(block->allowance + i), splat(disc->allowance)));
        if (has_allowance && !mask_bits(is_swept))
            continue;
        lanes2 apart = sub2(d.center, splat2(disc->center));
        lanes reach = add(d.radius, splat(disc->radius));
        lanes beside = at_most(absolute(cross(apart, shift)), mul(reach, length));
        lanes within = at_most(taxicab(apart), add(length, add(reach, reach)));
        near |= mask_bits(both(beside, within)) << i;
    }
    return near;
}

static uint32_t meet(const disc_block *block, uint32_t mask, const swept_disc *disc, float from,
                     float least)
{
    uint32_t near = disc->allowance > 0 ? near_path(block, mask, disc, true)
                                        : near_path(block, mask, disc, false);
    uint32_t found = 0;
    for (near &= mask; near;) {
        uint32_t i = (uint32_t)__builtin_ctz(near) & ~7U;
        found |= meet_eight(block, i, disc, from, least) << i & near;
        near &= ~(0xFFU << i);
    }
    return found;
}

const sweep_kernels KERNEL(sweep_kernels) = {fill, bound, overlap, cross_box, cross_faces, meet};
