/* Eight joints: their Jacobians, and what their impulses do to their bodies. */
#pragma once

#include "joint_kernels.h"
#include "lane_contact.h"

INLINE lanes2 load2(const float vector[2][LANES])
{
    return (lanes2){load(vector[0]), load(vector[1])};
}

INLINE void store2(float vector[2][LANES], lanes2 value)
{
    store(vector[0], value.x);
    store(vector[1], value.y);
}

/* Batches are used in part and out of order, which hardware prefetchers do not follow. This
 * prefetches half 0 or 1 of the fields that every joint uses. */
INLINE void prefetch_batch(const joint_batch *batch, uintptr_t ahead, uintptr_t half)
{
    enum { LINE = 64, LINES = (offsetof(joint_batch, point) / LINE + 2) / 2 };
    uintptr_t start = (uintptr_t)batch + ahead * sizeof *batch + half * LINES * LINE;
    UNROLLED for (uintptr_t i = 0; i < LINES; i++)
        __builtin_prefetch((void *)(start + i * LINE), 1, 2);
}

INLINE lane_pair fetch_joint_bodies(const void *records, const joint_batch *batch)
{
    return gather_pair(records, batch->body[0], batch->body[1]);
}

INLINE void store_joint_bodies(body_velocity *velocity, const joint_batch *batch,
                               const lane_pair *pair)
{
    scatter_velocity(velocity, 1, batch->sink[0], pair->a);
    scatter_velocity(velocity, 1, batch->sink[1], pair->b);
}

/* An impulse on b and its moments about the two centres of mass. Body a gets the opposite. */
typedef struct wrench {
    lanes2 linear;
    lanes turn_a, turn_b;
} wrench;

INLINE void apply_turns(const joint_batch *batch, lanes turn_a, lanes turn_b, lane_pair *pair)
{
    pair->a.angular = sub(pair->a.angular, mul(load(batch->inverse_inertia[0]), turn_a));
    pair->b.angular = add(pair->b.angular, mul(load(batch->inverse_inertia[1]), turn_b));
}

INLINE void apply_wrench(const joint_batch *batch, wrench w, lane_pair *pair)
{
    pair->a.linear = sub2(pair->a.linear, scale(w.linear, pair->a.inverse_mass));
    pair->b.linear = add2(pair->b.linear, scale(w.linear, pair->b.inverse_mass));
    apply_turns(batch, w.turn_a, w.turn_b, pair);
}

/* A spring's anchors are apart. It acts on both bodies at b's, or its damper would twist the pair.
 */
INLINE lanes2 point_lever_a(const joint_batch *batch, uint32_t rows)
{
    lanes2 lever = load2(batch->lever[0]);
    return rows & ROW_POINT_VARIES
               ? pick2(load(batch->point.springy), add2(lever, load2(batch->apart)), lever)
               : lever;
}

INLINE wrench at_anchors(const joint_batch *batch, uint32_t rows, lanes2 impulse)
{
    return (wrench){impulse, cross(point_lever_a(batch, rows), impulse),
                    cross(load2(batch->lever[1]), impulse)};
}

/* The axis is fixed in a, so its rows act on a too where anchor b is. */
INLINE wrench at_anchor_b(const joint_batch *batch, lanes2 impulse)
{
    lanes2 reach = add2(load2(batch->lever[0]), load2(batch->apart));
    return (wrench){impulse, cross(reach, impulse), cross(load2(batch->lever[1]), impulse)};
}

/* The sum of a motion's impulses. */
INLINE lanes impulse_along(const joint_batch *batch, uint32_t rows, int which)
{
    const motion_rows *motion = &batch->motion[which];
    lanes sum = rows_on(rows, which) & ROW_HOLD ? load(motion->hold_impulse) : zero();
    if (rows_on(rows, which) & ROW_MOTOR)
        sum = add(sum, load(motion->motor_impulse));
    if (rows_on(rows, which) & ROW_LIMITS)
        sum = add(sum, sub(load(motion->limit_impulse[0]), load(motion->limit_impulse[1])));
    return sum;
}

/* All but those on the angle, whose direction never changes. */
INLINE wrench linear_impulses(const joint_batch *batch, uint32_t rows)
{
    wrench point = at_anchors(batch, rows, load2(batch->point_impulse));
    if (!(rows & ROWS_ON_AXIS))
        return point;
    lanes2 local = {impulse_along(batch, rows, SLIDE), load(batch->across_impulse)};
    wrench line = at_anchor_b(batch, rotate(load2(batch->axis), local));
    return (wrench){add2(point.linear, line.linear), add(point.turn_a, line.turn_a),
                    add(point.turn_b, line.turn_b)};
}

/* The angular term of J M^-1 J' between two rows. */
INLINE lanes angular_coupling(const joint_batch *batch, wrench one, wrench other)
{
    return add(mul(mul(load(batch->inverse_inertia[0]), one.turn_a), other.turn_a),
               mul(mul(load(batch->inverse_inertia[1]), one.turn_b), other.turn_b));
}

INLINE lanes effective_mass(const joint_batch *batch, lanes inverse_mass, wrench row)
{
    return divide(splat(1), add(inverse_mass, angular_coupling(batch, row, row)));
}

/* Updates the axis and the effective masses from the levers and the anchors' separation. */
INLINE void update_jacobians(joint_batch *batch, uint32_t rows, const lane_pair *pair)
{
    lanes inverse_mass = add(pair->a.inverse_mass, pair->b.inverse_mass);
    if (rows & ROW_POINT) {
        lanes2 a = point_lever_a(batch, rows);
        lanes2 b = load2(batch->lever[1]);
        wrench x = {.turn_a = negate(a.y), .turn_b = negate(b.y)};
        wrench y = {.turn_a = a.x, .turn_b = b.x};
        lanes present = rows & ROW_POINT_VARIES ? greater(load(batch->point.most), zero())
                                                : splat_bits(UINT32_MAX);
        lanes mass_x = effective_mass(batch, inverse_mass, x);
        lanes coupling = angular_coupling(batch, x, y);
        lanes factor = mul(coupling, mass_x);
        lanes rest = max(sub(angular_coupling(batch, y, y), mul(factor, coupling)), zero());
        store(batch->point_mass[0], when(present, mass_x));
        store(batch->point_mass[1], factor);
        store(batch->point_mass[2], when(present, divide(splat(1), add(inverse_mass, rest))));
    }
    if (!(rows & ROWS_ON_AXIS))
        return;
    lanes2 apart = load2(batch->apart);
    lanes length = root(dot(apart, apart));
    lanes follows = both(load(batch->is_distance), greater(length, splat(1e-12F)));
    lanes2 axis = pick2(follows, scale(apart, divide(splat(1), length)), load2(batch->axis));
    store2(batch->axis, axis);
    store(batch->motion[SLIDE].position, dot(axis, apart));
    store(batch->motion[SLIDE].mass, effective_mass(batch, inverse_mass, at_anchor_b(batch, axis)));
    store(batch->across_mass,
          when(load(batch->has_across),
               effective_mass(batch, inverse_mass, at_anchor_b(batch, perp(axis)))));
}
