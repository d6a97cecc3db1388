#include "sweep_kernels.h"

#include "isa.h"
#include "lane_discs.h"
#include "lane_paths.h"
#include "path_descent.h"

static void fill(const disc_source *source, uint32_t count, disc_block *block)
{
    block->solid = block->fast = 0;
    for (uint32_t i = 0; i < SWEEP_BLOCK; i += 8) {
        const uint32_t *row = block->row + i;
        const eight_rows run = {row[0], IN_ORDER};
        const uint32_t *body = source->body_row + row[0];
        uint32_t scattered[8];
        if (!is_in_order(load(row), row[0])) {
            store_indices(&scattered, look_up(source->body_row, row));
            fill_eight(source, (eight_rows){0, row}, (eight_rows){0, scattered}, block, i);
        } else if (is_in_order(load(body), body[0])) {
            fill_eight(source, run, (eight_rows){body[0], IN_ORDER}, block, i);
        } else {
            fill_eight(source, run, (eight_rows){0, body}, block, i);
        }
    }
    block->solid &= UINT32_MAX >> (SWEEP_BLOCK - count);
    block->fast &= block->solid;
}

static aabb bound_paths(const disc_block *block, uint32_t mask)
{
    lanes4 sides = NO_SIDES;
    FOR_EIGHTS (i)
        sides = lower_where(mask_of_bits(mask >> i), sides, path_sides(disc_at(block, i)));
    return box_of_sides(sides);
}

static sweep_bounds bound(const disc_block *block, uint32_t mask)
{
    if (!mask)
        return NO_SWEEP_BOUNDS;
    lanes4 shifts = NO_SIDES;
    FOR_EIGHTS (i) {
        lanes2 shift = disc_at(block, i).shift;
        shifts = lower_where(mask_of_bits(mask >> i), shifts,
                             (lanes4){shift.x, shift.y, negate(shift.x), negate(shift.y)});
    }
    aabb range = box_of_sides(shifts);
    vec2 middle = {(range.min_x + range.max_x) / 2, (range.min_y + range.max_y) / 2};
    lanes most = splat(-INFINITY);
    FOR_EIGHTS (i) {
        lanes2 rest = sub2(disc_at(block, i).shift, splat2(middle));
        lanes excess = add(root(dot(rest, rest)), excess_at(block, i));
        most = pick(mask_of_bits(mask >> i), max(most, excess), most);
    }
    return (sweep_bounds){bound_paths(block, mask), middle, greatest(most)};
}

static uint32_t overlap(const bounds_block *block, const sweep_bounds *other)
{
    aabb box = other->paths;
    uint32_t found = 0;
    FOR_EIGHTS (i) {
        lanes overlaps = both(both(at_most(load(block->min_x + i), splat(box.max_x)),
                                   at_most(load(block->min_y + i), splat(box.max_y))),
                              both(at_least(load(block->max_x + i), splat(box.min_x)),
                                   at_least(load(block->max_y + i), splat(box.min_y))));
        lanes2 shift = {load(block->shift_x + i), load(block->shift_y + i)};
        lanes is_swept = needs_sweep(sub2(shift, splat2(other->shift)),
                                     add(load(block->excess + i), splat(other->excess)));
        found |= mask_bits(both(overlaps, is_swept)) << i;
    }
    return found;
}

static uint32_t cross_box(const disc_block *block, uint32_t mask, const aabb *box)
{
    uint32_t found = 0;
    FOR_EIGHTS_OF (i, mask) {
        lane_disc d = disc_at(block, i);
        found |= mask_bits(both(sides_overlap(path_sides(d), *box), line_crosses(d, *box))) << i;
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

INLINE uint32_t meet_chosen(const disc_block *block, uint32_t mask, const swept_disc *disc,
                            float from, float least)
{
    uint32_t found = 0;
    while (mask) {
        uint32_t i = (uint32_t)__builtin_ctz(mask) & ~7U;
        found |= meet_eight(block, i, disc, from, least) << i & mask;
        mask &= ~(0xFFU << i);
    }
    return found;
}

/* A quick test that most discs fail: they are off the relative path on one of three axes. */
INLINE lanes is_on_path(const disc_block *block, uint32_t i, const swept_disc *disc)
{
    lane_disc d = disc_at(block, i);
    lanes2 shift = sub2(splat2(disc->shift), d.shift);
    lanes2 apart = sub2(d.center, splat2(disc->center));
    lanes reach = add(d.radius, splat(disc->radius));
    lanes2 end = sub2(apart, shift);
    lanes beyond = max(max(min(apart.x, end.x), min(apart.y, end.y)),
                       negate(min(max(apart.x, end.x), max(apart.y, end.y))));
    return both(at_most(beyond, reach),
                at_most(absolute(cross(apart, shift)), mul(reach, taxicab(shift))));
}

/* Neighbours in a heap pass that, but have too little relative travel. A bullet needs none. */
INLINE uint32_t near_eight(const disc_block *block, uint32_t i, const swept_disc *disc)
{
    lanes near = is_on_path(block, i, disc);
    if (disc->allowance < 0)
        return mask_bits(near);
    lanes is_swept = needs_sweep(sub2(splat2(disc->shift), disc_at(block, i).shift),
                                 add(excess_at(block, i), splat(disc->swing - disc->allowance)));
    return mask_bits(
        unless(same_bits(load(block->group + i), splat_bits(disc->group)), both(near, is_swept)));
}

static uint32_t meet(const disc_block *block, uint32_t mask, const swept_disc *disc, float from,
                     float least)
{
    uint32_t near = 0;
    FOR_EIGHTS (i)
        near |= near_eight(block, i, disc) << i;
    return meet_chosen(block, near & mask, disc, from, least);
}

/* The discs that can need a sweep against some of those within `bounds`. */
INLINE uint32_t near_bounds(const disc_block *block, const sweep_bounds *bounds, lanes4 sides[4])
{
    uint32_t near = 0;
    FOR_EIGHTS (i) {
        lane_disc d = disc_at(block, i);
        lanes is_swept = needs_sweep(sub2(d.shift, splat2(bounds->shift)),
                                     add(excess_at(block, i), splat(bounds->excess)));
        sides[i / 8] = path_sides(d);
        near |= mask_bits(both(sides_overlap(sides[i / 8], bounds->paths), is_swept)) << i;
    }
    return near;
}

/* One of a pair must be fast. Within a block, a disc meets those before it. */
INLINE uint32_t partners_of(const disc_block *own, uint32_t i, const disc_block *other)
{
    return (other->fast | -(own->fast >> i & 1)) & (own == other ? (1U << i) - 1 : UINT32_MAX);
}

static uint32_t meet_blocks(const disc_block *own, const sweep_bounds *own_bounds,
                            const disc_block *other, const sweep_bounds *other_bounds, float least,
                            uint32_t met[SWEEP_BLOCK])
{
    lanes4 sides[2][4];
    uint32_t seekers =
        near_bounds(own, other_bounds, sides[0]) & (other->fast ? own->solid : own->fast);
    if (!seekers)
        return 0;
    uint32_t sought = near_bounds(other, own_bounds, sides[1]);
    sought &= seekers & own->fast ? other->solid : other->fast;
    uint32_t near[4] = {0};
    for (uint32_t rest = sought; rest;) {
        uint32_t k = (uint32_t)__builtin_ctz(rest) & ~7U;
        uint32_t eight = rest & 0xFFU << k;
        aabb box = box_of_sides(lower_where(mask_of_bits(eight >> k), NO_SIDES, sides[1][k / 8]));
        uint32_t left = 0;
        FOR_EIGHTS (i)
            left |= mask_bits(sides_overlap(sides[0][i / 8], box)) << i;
        left &= eight & other->fast ? seekers : seekers & own->fast;
        /* No branch depends on the quick test, whose outcome cannot be predicted. */
        uint32_t passed = 0;
        for (left &= own == other ? UINT32_MAX << k : UINT32_MAX; left; left &= left - 1) {
            uint32_t i = (uint32_t)__builtin_ctz(left);
            swept_disc disc = disc_in(own, i);
            uint32_t found = near_eight(other, k, &disc) << k & eight & partners_of(own, i, other);
            passed |= (uint32_t)(found != 0) << i;
        }
        near[k / 8] = passed;
        rest &= ~eight;
    }
    uint32_t any = 0;
    for (uint32_t left = near[0] | near[1] | near[2] | near[3]; left; left &= left - 1) {
        uint32_t i = (uint32_t)__builtin_ctz(left);
        swept_disc disc = disc_in(own, i);
        uint32_t eights = 0;
        FOR_EIGHTS (k)
            eights |= (near[k / 8] >> i & 1) * 0xFF << k;
        met[i] = meet_chosen(other, eights & sought & partners_of(own, i, other), &disc, 0, least);
        any |= (uint32_t)(met[i] != 0) << i;
    }
    return any;
}

const sweep_kernels KERNEL(sweep_kernels) = {fill,       bound,       overlap, cross_box,
                                             cross_tree, cross_faces, meet,    meet_blocks};
