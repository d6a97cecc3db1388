/* The two passes of a sub-step for joints. The biased solve is soft, and the relax pass is rigid
 * except for springs. Each kind of row is a short loop over a wave, for the reason given in
 * contacts.c. */
#include "isa.h"
#include "lane_joint.h"

typedef struct lane_softness {
    lanes rate, scale;
} lane_softness;

INLINE lane_softness softness_of(const soft_rows *soft, bool relax)
{
    if (!relax)
        return (lane_softness){load(soft->rate), load(soft->scale)};
    lanes springy = load(soft->springy);
    return (lane_softness){when(springy, load(soft->rate)),
                           pick(springy, load(soft->scale), splat(1))};
}

/* The error that a hold answers. Solving a spring again for its new stretch would damp it, so the
 * relax pass moves from the stretch that the sub-step `began` with only as far as it is implicit.
 */
INLINE lanes error_of(const soft_rows *soft, float *began, lanes now, bool relax)
{
    if (relax)
        return add(load(began), mul(load(soft->implicitness), sub(now, load(began))));
    store(began, now);
    return now;
}

/* Solves one scalar row as an implicit spring. Clamps the accumulated `*impulse` to its bounds, and
 * returns the change. */
INLINE lanes solve_row(float *impulse, lanes mass, lanes speed, lanes error, lane_softness soft,
                       lanes least, lanes most)
{
    lanes before = load(impulse);
    lanes wanted =
        sub(mul(soft.scale, before), mul(mass, add(mul(soft.scale, speed), mul(soft.rate, error))));
    lanes after = clamp(wanted, least, most);
    store(impulse, after);
    return sub(after, before);
}

INLINE lane_softness stiffness(const step_settings *step, bool relax)
{
    return relax ? (lane_softness){zero(), splat(1)}
                 : (lane_softness){splat(step->joint.rate), splat(step->joint.scale)};
}

/* A motor stops at a limit, which is too soft to hold a strong one. */
INLINE lanes motor_speed(const step_settings *step, const motion_rows *m, uint32_t rows)
{
    if (!(rows & ROW_LIMITS))
        return load(m->motor_speed);
    lanes2 room = scale(sub2(load2(m->limit), (lanes2){load(m->position), load(m->position)}),
                        splat(step->inverse_h));
    return clamp(load(m->motor_speed), min(room.x, zero()), max(room.y, zero()));
}

/* The rows of one motion share a Jacobian, so each passes only the new speed to the next. Returns
 * the change in the sum of their impulses. */
INLINE lanes solve_motion(const step_settings *step, motion_rows *m, uint32_t rows, lanes speed,
                          bool relax)
{
    lanes mass = load(m->mass);
    lanes position = load(m->position);
    lanes total = zero();
    /* A change of impulse adds change / mass to the speed, so the rows take mass * speed. */
    lanes momentum = mul(mass, speed);
    if (rows & ROW_HOLD) {
        lanes most = load(m->soft.most);
        lanes error = error_of(&m->soft, m->error, sub(position, load(m->rest)), relax);
        total = solve_row(m->hold_impulse, splat(1), momentum, mul(mass, error),
                          softness_of(&m->soft, relax), negate(most), most);
    }
    if (rows & ROW_MOTOR) {
        lanes most = load(m->motor_most);
        lanes excess = sub(add(momentum, total), mul(mass, motor_speed(step, m, rows)));
        total = add(total, solve_row(m->motor_impulse, splat(1), excess, zero(),
                                     stiffness(step, true), negate(most), most));
    }
    UNROLLED for (int upper = 0; upper < 2; upper++)
    {
        if (!(rows & ROW_LIMITS))
            break;
        /* Within a limit, the joint may move up to it and no further. */
        lanes side = splat(upper ? -1 : 1);
        lanes room = flip_sign(sub(position, load(m->limit[upper])), side);
        lanes within = greater(room, zero());
        lane_softness past = stiffness(step, relax);
        lane_softness soft = {pick(within, splat(step->inverse_h), past.rate),
                              pick(within, splat(1), past.scale)};
        lanes change =
            solve_row(m->limit_impulse[upper], splat(1), flip_sign(add(momentum, total), side),
                      mul(mass, room), soft, zero(), splat(INFINITY));
        total = add(total, flip_sign(change, side));
    }
    return total;
}

INLINE lanes speed_along(wrench row, const lane_pair *pair)
{
    return add(dot(row.linear, relative_velocity(pair)),
               sub(mul(row.turn_b, pair->b.angular), mul(row.turn_a, pair->a.angular)));
}

INLINE wrench scaled(wrench w, lanes k)
{
    return (wrench){scale(w.linear, k), mul(w.turn_a, k), mul(w.turn_b, k)};
}

INLINE void solve_turn(const step_settings *step, joint_batch *batch, uint32_t rows, bool relax,
                       lane_pair *pair)
{
    lanes change = solve_motion(step, &batch->motion[TURN], rows_on(rows, TURN),
                                sub(pair->b.angular, pair->a.angular), relax);
    apply_turns(batch, change, change, pair);
}

INLINE void solve_slide(const step_settings *step, joint_batch *batch, uint32_t rows, bool relax,
                        lane_pair *pair)
{
    wrench row = at_anchor_b(batch, load2(batch->axis));
    lanes change = solve_motion(step, &batch->motion[SLIDE], rows_on(rows, SLIDE),
                                speed_along(row, pair), relax);
    apply_wrench(batch, scaled(row, change), pair);
}

INLINE void solve_across(const step_settings *step, joint_batch *batch, bool relax, lane_pair *pair)
{
    wrench row = at_anchor_b(batch, perp(load2(batch->axis)));
    lanes change = solve_row(batch->across_impulse, load(batch->across_mass),
                             speed_along(row, pair), dot(row.linear, load2(batch->apart)),
                             stiffness(step, relax), splat(-INFINITY), splat(INFINITY));
    apply_wrench(batch, scaled(row, change), pair);
}

/* The same row in two dimensions, where the mass is a matrix and the bound a disc. */
INLINE void solve_point(const step_settings *step, joint_batch *batch, uint32_t rows, bool relax,
                        lane_pair *pair)
{
    lane_softness soft =
        rows & ROW_POINT_VARIES ? softness_of(&batch->point, relax) : stiffness(step, relax);
    lanes2 spin = sub2(scale(load2(batch->lever[1]), pair->b.angular),
                       scale(point_lever_a(batch, rows), pair->a.angular));
    lanes2 speed = add2(relative_velocity(pair), perp(spin));
    lanes2 error = load2(batch->apart);
    if (rows & ROW_POINT_VARIES)
        error = (lanes2){error_of(&batch->point, batch->point_error[0], error.x, relax),
                         error_of(&batch->point, batch->point_error[1], error.y, relax)};
    lanes2 excess = add2(scale(speed, soft.scale), scale(error, soft.rate));
    lanes factor = load(batch->point_mass[1]);
    lanes y = mul(sub(excess.y, mul(factor, excess.x)), load(batch->point_mass[2]));
    lanes x = sub(mul(excess.x, load(batch->point_mass[0])), mul(factor, y));

    lanes2 before = load2(batch->point_impulse);
    lanes2 after = sub2(scale(before, soft.scale), (lanes2){x, y});
    if (rows & ROW_POINT_VARIES)
        after =
            scale(after, min(divide(load(batch->point.most), root(dot(after, after))), splat(1)));
    store2(batch->point_impulse, after);
    apply_wrench(batch, at_anchors(batch, rows, sub2(after, before)), pair);
}

/* (cos, sin) of a sub-step's turn, from a series for the tangent of half of it. Its length is 1
 * however large the turn. */
INLINE lanes2 small_rotation(lanes angle)
{
    lanes t = mul(angle, add(splat(0.5F), mul(square(angle), splat(1.0F / 24))));
    lanes k = divide(splat(2), add(splat(1), square(t)));
    return (lanes2){sub(k, splat(1)), mul(k, t)};
}

/* Moves the anchors with their bodies. The bodies' warm start repeats the accumulated impulses
 * along the old Jacobians. The difference that the new ones make is kept in `correction_force` and
 * `correction_torque`, and applied in the next biased solve. */
INLINE void update_anchors(const motion *displacement, joint_batch *batch, uint32_t rows)
{
    wrench before = linear_impulses(batch, rows);
    lane_pair moved = fetch_joint_bodies(displacement, batch);
    lanes2 turn_a = small_rotation(moved.a.angular);
    lanes2 a = rotate(turn_a, load2(batch->lever[0]));
    lanes2 b = rotate(small_rotation(moved.b.angular), load2(batch->lever[1]));
    lanes2 swing = sub2(sub2(b, load2(batch->lever[1])), sub2(a, load2(batch->lever[0])));
    store2(batch->apart, add2(load2(batch->apart), add2(relative_velocity(&moved), swing)));
    store2(batch->lever[0], a);
    store2(batch->lever[1], b);
    store2(batch->correction_torque, (lanes2){before.turn_a, before.turn_b});
    if (rows & ROWS_ON_AXIS) {
        store2(batch->axis, rotate(turn_a, load2(batch->axis)));
        store2(batch->correction_force, before.linear);
    }
    float *angle = batch->motion[TURN].position;
    if (rows & ROWS_ON_ANGLE)
        store(angle, add(load(angle), sub(moved.b.angular, moved.a.angular)));
}

INLINE void find_correction(joint_batch *batch, uint32_t rows)
{
    wrench now = linear_impulses(batch, rows);
    store2(batch->correction_torque,
           sub2((lanes2){now.turn_a, now.turn_b}, load2(batch->correction_torque)));
    if (rows & ROWS_ON_AXIS)
        store2(batch->correction_force, sub2(now.linear, load2(batch->correction_force)));
}

INLINE void apply_correction(const joint_batch *batch, uint32_t rows, lane_pair *pair)
{
    lanes2 torque = load2(batch->correction_torque);
    if (rows & ROWS_ON_AXIS)
        apply_wrench(batch, (wrench){load2(batch->correction_force), torque.x, torque.y}, pair);
    else
        apply_turns(batch, torque.x, torque.y, pair);
}

INLINE void solve_wave(const step_settings *step, const solver_bodies *bodies, joint_batch *batch,
                       uint32_t count, uint32_t rows, bool relax)
{
    lane_pair pair[JOINT_WAVE];
    for (uint32_t k = 0; relax && k < count; k++)
        update_anchors(bodies->displacement, &batch[k], rows);
    for (uint32_t k = 0; k < count; k++) {
        pair[k] = fetch_joint_bodies(bodies->velocity, &batch[k]);
        if (relax) {
            update_jacobians(&batch[k], rows, &pair[k]);
            find_correction(&batch[k], rows);
        } else {
            prefetch_batch(&batch[k], JOINT_WAVE, 0);
            apply_correction(&batch[k], rows, &pair[k]);
        }
    }
    for (uint32_t k = 0; rows_on(rows, TURN) && k < count; k++)
        solve_turn(step, &batch[k], rows, relax, &pair[k]);
    for (uint32_t k = 0; rows_on(rows, SLIDE) && k < count; k++)
        solve_slide(step, &batch[k], rows, relax, &pair[k]);
    for (uint32_t k = 0; (rows & ROW_ACROSS) && k < count; k++)
        solve_across(step, &batch[k], relax, &pair[k]);
    for (uint32_t k = 0; (rows & ROW_POINT) && k < count; k++)
        solve_point(step, &batch[k], rows, relax, &pair[k]);
    for (uint32_t k = 0; k < count; k++) {
        if (!relax)
            prefetch_batch(&batch[k], JOINT_WAVE, 1);
        store_joint_bodies(bodies->velocity, &batch[k], &pair[k]);
    }
}

INLINE void solve_waves(const step_settings *step, const solver_bodies *bodies, joint_run run,
                        bool relax)
{
    const step_settings settings = *step;
    const solver_bodies local = *bodies;
    for (uint32_t i = 0; i < run.count; i += run.lanes[i].wave) {
        /* Plain hinges are most joints, and get a copy with the rest compiled away. */
        if ((run.lanes[i].rows & ~ROW_BREAKS) == ROW_POINT)
            solve_wave(&settings, &local, run.batch + i, run.lanes[i].wave, ROW_POINT, relax);
        else
            solve_wave(&settings, &local, run.batch + i, run.lanes[i].wave, run.lanes[i].rows,
                       relax);
    }
}

void KERNEL(solve_joints)(const step_settings *step, const solver_bodies *bodies, joint_run run)
{
    solve_waves(step, bodies, run, false);
}

void KERNEL(relax_joints)(const step_settings *step, const solver_bodies *bodies, joint_run run)
{
    solve_waves(step, bodies, run, true);
}
