/* The two bodies of eight contacts, and what an impulse does to them. */
#pragma once

#include "plane.h"
#include "solve_kernels.h"

typedef struct lane_body {
    lanes2 linear;
    lanes angular;
    lanes inverse_mass;
} lane_body;

typedef struct lane_pair {
    lane_body a, b;
} lane_pair;

INLINE lane_body gather_body(const void *records, const uint32_t *row)
{
    lanes4 record = gather(records, sizeof(body_velocity), row);
    return (lane_body){front(record), record.z, record.w};
}

INLINE lanes4 body_record(lane_body body)
{
    return (lanes4){body.linear.x, body.linear.y, body.angular, body.inverse_mass};
}

/* In a crowded batch a body that appears in k lanes is split into k, each with 1/k of its mass,
 * and put together again afterwards by averaging (Tonge et al., "Mass splitting for jitter-free
 * parallel rigid body simulation"). That keeps the lanes full under a plank that holds thousands.
 */
INLINE lane_pair fetch_pair(const body_velocity *velocity, const contact_batch *batch,
                            const batch_extra *extra, bool crowded)
{
    lane_pair pair = {gather_body(velocity, batch->a), gather_body(velocity, batch->b)};
    if (crowded) {
        pair.a.inverse_mass = mul(pair.a.inverse_mass, load(extra->copies_a));
        pair.b.inverse_mass = mul(pair.b.inverse_mass, load(extra->copies_b));
    }
    return pair;
}

/* This lane's part of the change in its body's velocity. */
INLINE void share_change(const body_velocity *velocity, const uint32_t *row, lane_body after,
                         const float *copies, float change[3][LANES])
{
    lane_body before = gather_body(velocity, row);
    lanes share = divide(splat(1), load(copies));
    store(change[0], mul(sub(after.linear.x, before.linear.x), share));
    store(change[1], mul(sub(after.linear.y, before.linear.y), share));
    store(change[2], mul(sub(after.angular, before.angular), share));
}

INLINE void add_change(body_velocity *velocity, float change[3][LANES], int lane)
{
    velocity->linear.x += change[0][lane];
    velocity->linear.y += change[1][lane];
    velocity->angular += change[2][lane];
}

INLINE void return_pair(body_velocity *velocity, const contact_batch *batch,
                        const batch_extra *extra, bool crowded, lane_pair pair)
{
    if (!crowded) {
        scatter(velocity, sizeof *velocity, batch->a, body_record(pair.a));
        scatter(velocity, sizeof *velocity, batch->b_sink, body_record(pair.b));
        return;
    }
    float change_a[3][LANES];
    float change_b[3][LANES];
    share_change(velocity, batch->a, pair.a, extra->copies_a, change_a);
    share_change(velocity, batch->b, pair.b, extra->copies_b, change_b);
    for (int lane = 0; lane < batch->count; lane++) {
        add_change(&velocity[batch->a[lane]], change_a, lane);
        if (batch->b_sink[lane] == batch->b[lane])
            add_change(&velocity[batch->b[lane]], change_b, lane);
    }
}

INLINE lanes2 normal_of(const contact_batch *batch)
{
    return (lanes2){load(batch->normal_x), load(batch->normal_y)};
}

/* What the bodies' turning adds to b's speed away from a along a row. */
INLINE lanes turning_speed(const contact_row *row, const lane_pair *pair)
{
    return sub(mul(load(row->arm_b), pair->b.angular), mul(load(row->arm_a), pair->a.angular));
}

INLINE lanes2 relative_velocity(const lane_pair *pair)
{
    return sub2(pair->b.linear, pair->a.linear);
}

/* An impulse along a row is applied in two parts, so that rows can share the linear one. */
INLINE void apply_turn(const contact_batch *batch, const contact_row *row, lanes impulse,
                       lane_pair *pair)
{
    lanes turn_a = mul(load(batch->inverse_inertia_a), load(row->arm_a));
    lanes turn_b = mul(load(batch->inverse_inertia_b), load(row->arm_b));
    pair->a.angular = sub(pair->a.angular, mul(turn_a, impulse));
    pair->b.angular = add(pair->b.angular, mul(turn_b, impulse));
}

INLINE void apply_linear(lanes2 impulse, lane_pair *pair)
{
    pair->a.linear = sub2(pair->a.linear, scale(impulse, pair->a.inverse_mass));
    pair->b.linear = add2(pair->b.linear, scale(impulse, pair->b.inverse_mass));
}

/* Makes `total` the row's accumulated impulse, and returns the change. */
INLINE lanes accumulate(contact_row *row, lanes total)
{
    lanes change = sub(total, load(row->impulse));
    store(row->impulse, total);
    return change;
}
