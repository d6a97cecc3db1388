/* The two bodies of the contact in each lane, and what an impulse does to them. */
#pragma once

#include "contact_batch.h"
#include "integer_lanes.h"
#include "lane_records.h"
#include "solve_kernels.h"

typedef struct lane_pair {
    lane_velocity a, b;
} lane_pair;

/* By byte offsets. A `motion` is read as a velocity too, with no mass. */
INLINE lane_pair gather_pair(const void *records, const uint32_t *a, const uint32_t *b)
{
    return (lane_pair){gather_velocity(records, 1, a), gather_velocity(records, 1, b)};
}

/* Two to the power of each byte. */
INLINE lanes copies_of(const uint8_t *bytes)
{
    return shift_left(add_integers(look_up_bytes(bytes, IN_ORDER), splat_bits(127)), 23);
}

/* In an overflow batch a body is split into k parts, at least one for each lane that has it, each
 * with 1/k of its mass, and put together again afterwards by averaging (Tonge et al., "Mass
 * splitting for jitter-free parallel rigid body simulation"). That keeps the lanes full when one
 * body has thousands of contacts. */
INLINE lane_pair fetch_pair(const body_velocity *velocity, const contact_batch *batch,
                            bool overflow)
{
    lane_pair pair = gather_pair(velocity, batch->a, batch->b);
    if (overflow) {
        pair.a.inverse_mass = mul(pair.a.inverse_mass, copies_of(batch->copies_a));
        pair.b.inverse_mass = mul(pair.b.inverse_mass, copies_of(batch->copies_b));
    }
    return pair;
}

/* This lane's part of the change in its body's velocity. */
INLINE void share_change(const void *records, const uint32_t *offset, lane_velocity after,
                         const uint8_t *copies, float change[3][LANES])
{
    lane_velocity before = gather_velocity(records, 1, offset);
    lanes share = divide(splat(1), copies_of(copies));
    store(change[0], mul(sub(after.linear.x, before.linear.x), share));
    store(change[1], mul(sub(after.linear.y, before.linear.y), share));
    store(change[2], mul(sub(after.angular, before.angular), share));
}

INLINE void add_change(void *records, uint32_t offset, float change[3][LANES], int lane)
{
    for (int field = 0; field < 3; field++)
        ((float *)((char *)records + offset))[field] += change[field][lane];
}

/* The records are velocities or motions. */
INLINE void return_pair(void *records, const contact_batch *batch, bool overflow, lane_pair pair)
{
    if (!overflow) {
        scatter_velocity(records, 1, batch->a, pair.a);
        scatter_velocity(records, 1, batch->b_sink, pair.b);
        return;
    }
    float change_a[3][LANES];
    float change_b[3][LANES];
    share_change(records, batch->a, pair.a, batch->copies_a, change_a);
    share_change(records, batch->b, pair.b, batch->copies_b, change_b);
    for (int lane = 0; lane < batch->count; lane++) {
        add_change(records, batch->a[lane], change_a, lane);
        if (batch->b_sink[lane] == batch->b[lane])
            add_change(records, batch->b[lane], change_b, lane);
    }
}

/* A wave's loops skip through its batches, which hardware prefetchers do not follow. Each loop
 * prefetches a third of the batch that will be in the same place in the next wave. */
INLINE void prefetch_third(const contact_batch *batch, uintptr_t third)
{
    enum { LINE = 64, LINES = (sizeof *batch / LINE + 2) / 3 };
    /* As a number, since the next wave may lie past the end of the array. */
    uintptr_t next = (uintptr_t)batch + WAVE * sizeof *batch;
    UNROLLED for (uintptr_t i = 0; i < LINES; i++)
        __builtin_prefetch((void *)(next + LINE * (LINES * third + i)), 1, 3);
}

/* Whether a cached impulse is of the last step. */
INLINE lanes is_recent(const step_settings *step, lanes stamp)
{
    return same_bits(unless(splat_bits(STAMP_SLIPPED), stamp), splat_bits(step->last_stamp));
}

INLINE lanes2 normal_of(const contact_batch *batch)
{
    return (lanes2){load(batch->normal_x), load(batch->normal_y)};
}

/* The angular part of the relative velocity along a row. */
INLINE lanes turning_speed(const contact_row *row, const lane_pair *pair)
{
    return sub(mul(load(row->jacobian_b), pair->b.angular),
               mul(load(row->jacobian_a), pair->a.angular));
}

INLINE lanes2 relative_velocity(const lane_pair *pair)
{
    return sub2(pair->b.linear, pair->a.linear);
}

/* One number for each row of a contact. */
typedef struct lane_rows {
    lanes point[2], tangent;
} lane_rows;

/* The velocity of b relative to a, along each row. */
INLINE lane_rows row_speeds(const contact_batch *batch, const lane_pair *pair)
{
    lanes2 linear = unrotate(normal_of(batch), relative_velocity(pair));
    return (lane_rows){{add(linear.x, turning_speed(&batch->point[0], pair)),
                        add(linear.x, turning_speed(&batch->point[1], pair))},
                       add(linear.y, turning_speed(&batch->tangent, pair))};
}

/* How fast b's surface slides over a's. */
INLINE lanes slip_of(const contact_batch *batch, lane_rows speed)
{
    return __builtin_expect(batch->textured, 0)
               ? add(speed.tangent, load(batch->extra->surface_speed))
               : speed.tangent;
}

/* Which rows a pass works on; known at compile time. */
typedef struct row_set {
    bool second, tangent;
} row_set;

INLINE void apply_impulses(const contact_batch *batch, lane_rows impulse, row_set rows,
                           lane_pair *pair)
{
    lanes normal_impulse = impulse.point[0];
    lanes turn_a = mul(load(batch->point[0].jacobian_a), impulse.point[0]);
    lanes turn_b = mul(load(batch->point[0].jacobian_b), impulse.point[0]);
    if (rows.second) {
        normal_impulse = add(normal_impulse, impulse.point[1]);
        turn_a = add(turn_a, mul(load(batch->point[1].jacobian_a), impulse.point[1]));
        turn_b = add(turn_b, mul(load(batch->point[1].jacobian_b), impulse.point[1]));
    }
    lanes2 linear = scale(normal_of(batch), normal_impulse);
    if (rows.tangent) {
        linear = rotate(normal_of(batch), (lanes2){normal_impulse, impulse.tangent});
        turn_a = add(turn_a, mul(load(batch->tangent.jacobian_a), impulse.tangent));
        turn_b = add(turn_b, mul(load(batch->tangent.jacobian_b), impulse.tangent));
    }
    pair->a.linear = sub2(pair->a.linear, scale(linear, pair->a.inverse_mass));
    pair->b.linear = add2(pair->b.linear, scale(linear, pair->b.inverse_mass));
    pair->a.angular = sub(pair->a.angular, mul(load(batch->inverse_inertia_a), turn_a));
    pair->b.angular = add(pair->b.angular, mul(load(batch->inverse_inertia_b), turn_b));
}

/* The impulse that resists rolling turns the bodies and nothing more. */
INLINE void apply_rolling_impulse(const contact_batch *batch, lanes impulse, lane_pair *pair)
{
    pair->a.angular = sub(pair->a.angular, mul(load(batch->inverse_inertia_a), impulse));
    pair->b.angular = add(pair->b.angular, mul(load(batch->inverse_inertia_b), impulse));
}
