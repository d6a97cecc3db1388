/* Joints into batches at the start of a step, and their impulses back out at its end. */
#include "integer_lanes.h"
#include "isa.h"
#include "joint_records.h"
#include "lane_joint.h"
#include "lane_pace.h"
#include "lane_residue.h"

/* The record that starts at `member`. */
#define PARAMS(record, member) \
    gather_##record(&columns->params->member, sizeof(joint_params), from->joint)
#define IMPULSES(record, member) \
    gather_##record(&columns->impulses->member, sizeof(joint_impulses), from->joint)

/* The lower of a joint's two rows is awake. */
INLINE lane_pace pace_of_joints(const step_settings *step, const joint_lanes *from)
{
    uint32_t row[LANES] = {0};
    for (int i = 0; step->pace_of_copy && i < LANES; i++)
        row[i] = from->body[0][i] < from->body[1][i] ? from->body[0][i] : from->body[1][i];
    return pace_of(step, 0, row);
}

/* The angle of a unit vector, to a few units in the last place. Past pi / 8 it is measured from the
 * diagonal, where the series for the arctangent is short. */
INLINE lanes angle_of(lanes2 a)
{
    lanes low = min(absolute(a.x), absolute(a.y));
    lanes high = max(absolute(a.x), absolute(a.y));
    lanes diagonal = greater(low, mul(high, splat(0.41421356F)));
    lanes t = divide(sub(low, when(diagonal, high)), add(high, when(diagonal, low)));
    lanes series = zero();
    UNROLLED for (int n = 15; n > 0; n -= 2) series =
        sub(splat(1.0F / (float)n), mul(series, square(t)));
    lanes angle = add(mul(series, t), when(diagonal, splat(0.78539816F)));
    angle = pick(greater(absolute(a.y), absolute(a.x)), sub(splat(1.57079633F), angle), angle);
    return flip_sign(pick(less(a.x, zero()), sub(splat(3.14159265F), angle), angle), a.y);
}

/* Returns one side's poses. The fixed world is at the origin. */
INLINE lane_pose find_side_bodies(const joint_columns *columns, const solver_bodies *bodies,
                                  uint32_t sink, const joint_lanes *from, int side,
                                  joint_batch *batch)
{
    lanes row = load(from->body[side]);
    lanes is_world = same_bits(row, splat_bits(UINT32_MAX));
    lanes at = sub_integers(row, splat_bits(bodies->first));
    lanes moving = unless(is_world, greater_integers(splat_bits(bodies->moving), at));
    lanes dynamic = unless(is_world, greater_integers(splat_bits(bodies->dynamic), at));
    uint32_t posed[LANES];
    store_indices(&batch->body[side],
                  record_offset(pick(moving, at, splat_bits(bodies->zero_row))));
    store(batch->sink[side], record_offset(pick(dynamic, at, splat_bits(sink))));
    store_indices(&posed, record_offset(unless(is_world, row)));
    store(batch->inverse_inertia[side],
          gather_anchor(bodies->anchor, 1, batch->body[side]).inverse_inertia);
    lane_pose pose = gather_pose(columns->pose, 1, posed);
    return (lane_pose){
        {unless(is_world, pose.center.x), unless(is_world, pose.center.y)},
        {pick(is_world, splat(1), pose.rotation.x), unless(is_world, pose.rotation.y)}};
}

/* Adds to the separation of the anchors what rounding dropped from the centres. */
INLINE lanes2 with_residues(const joint_columns *columns, const joint_lanes *from, lanes far,
                            lanes2 apart)
{
    if (__builtin_expect(!mask_bits(far), 1))
        return apart;
    lanes is_world = same_bits(load(from->body[0]), splat_bits(UINT32_MAX));
    uint32_t row_a[LANES];
    store_indices(&row_a, unless(is_world, load(from->body[0])));
    lanes2 a = pick2(is_world, gather_residue(columns->anchor_residue, RECORD, from->joint).center,
                     gather_residue(columns->residue, RECORD, row_a).center);
    lanes2 b = gather_residue(columns->residue, RECORD, from->body[1]).center;
    return pick2(far, add2(apart, sub2(b, a)), apart);
}

/* How far ahead in the sub-step a spring feels its stretch. At 0 this is symplectic Euler, which
 * adds no damping, and at 1 implicit Euler. Two things call for more than 0:
 *
 * With n springs on a body, a mode has (h omega)^2 up to n times that of one, and twice that if
 * each joint has two. It needs that under 4.
 *
 * Steps of changing length pump a spring, as a child does a swing, and a stiff one most. */
INLINE lanes implicitness(lanes h_omega, lanes sharing, lanes unevenness)
{
    lanes for_network = sub(splat(1), divide(splat(2), mul(square(h_omega), sharing)));
    lanes for_steps =
        min(mul(h_omega, mul(unevenness, splat(8))), min(add(unevenness, unevenness), splat(1)));
    return max(for_network, for_steps);
}

/* Each row's softness: that of its own spring, of the world's joints if it is rigid, or none. */
INLINE void set_softness(const step_settings *step, const joint_lanes *from, lane_hold hold,
                         soft_rows *soft)
{
    lanes springy = greater(hold.hertz, zero());
    lanes rigid = less(hold.hertz, zero());
    lanes rate = when(rigid, splat(step->joint.rate));
    lanes share = pick(rigid, splat(step->joint.scale), splat(1));
    lanes ahead = zero();
    if (mask_bits(springy)) {
        /* One pass over a network of stiffer springs is too far from exact to be stable. */
        lanes omega = mul(min(hold.hertz, splat(0.4F * step->inverse_h)), splat(6.2831853F));
        lanes h_omega = mul(omega, splat(step->h));
        ahead = implicitness(h_omega, load(from->sharing), pace_of_joints(step, from).unevenness);
        lanes stiffness =
            mul(h_omega, add(add(hold.damping_ratio, hold.damping_ratio), mul(h_omega, ahead)));
        lanes give = divide(splat(1), add(splat(1), stiffness));
        rate = pick(springy, mul(mul(h_omega, omega), give), rate);
        share = pick(springy, mul(stiffness, give), share);
    }
    store(soft->rate, rate);
    store(soft->scale, share);
    store(soft->most, mul(hold.most, splat(step->h)));
    store(soft->springy, springy);
    store(soft->implicitness, ahead);
}

INLINE void pack_motion(const step_settings *step, const joint_columns *columns,
                        const joint_lanes *from, int which, lanes warm_scale, motion_rows *m)
{
    lane_hold hold = PARAMS(hold, hold[which]);
    lane_drive drive = PARAMS(drive, drive[which]);
    lane_motion_impulses impulses = IMPULSES(motion_impulses, motion[which]);
    set_softness(step, from, hold, &m->soft);
    store(m->rest, hold.rest);
    store(m->motor_speed, drive.motor_speed);
    store(m->motor_most, mul(drive.motor_force, splat(step->h)));
    store2(m->limit, (lanes2){drive.lower, drive.upper});
    store(m->hold_impulse, mul(impulses.hold, warm_scale));
    store(m->motor_impulse, mul(impulses.motor, warm_scale));
    store2(m->limit_impulse, scale((lanes2){impulses.lower, impulses.upper}, warm_scale));
}

INLINE void place_batch(const step_settings *step, const joint_columns *columns,
                        const solver_bodies *bodies, uint32_t sink, const joint_lanes *from,
                        joint_batch *batch)
{
    lane_pose a = find_side_bodies(columns, bodies, sink, from, 0, batch);
    lane_pose b = find_side_bodies(columns, bodies, sink, from, 1, batch);
    lane_levers levers = PARAMS(levers, lever_a);
    lane_point_impulses impulses = IMPULSES(point_impulses, point);
    lanes2 lever_a = rotate(a.rotation, levers.a);
    lanes2 lever_b = rotate(b.rotation, levers.b);
    lanes2 none = {zero(), zero()};
    lanes warm_scale = pace_of_joints(step, from).warm_scale;
    store2(batch->lever[0], lever_a);
    store2(batch->lever[1], lever_b);
    lanes2 apart = add2(sub2(sub2(b.center, a.center), lever_a), lever_b);
    store2(batch->apart,
           with_residues(columns, from, is_far(a.center, b.center, step->speculative), apart));
    store2(batch->correction_torque, none);
    store2(batch->point_impulse, scale(impulses.point, warm_scale));
    if (from->rows & ROW_POINT_VARIES)
        set_softness(step, from, PARAMS(hold, point), &batch->point);
    if (from->rows & ROWS_ON_AXIS) {
        lane_joint_options options = PARAMS(joint_options, has_across);
        store2(batch->axis, rotate(a.rotation, PARAMS(joint_frame, axis).axis));
        store2(batch->correction_force, none);
        store(batch->has_across, greater(options.has_across, zero()));
        store(batch->is_distance, greater(options.is_distance, zero()));
        store(batch->across_impulse, mul(impulses.across, warm_scale));
        pack_motion(step, columns, from, SLIDE, warm_scale, &batch->motion[SLIDE]);
    }
    if (from->rows & ROWS_ON_ANGLE) {
        motion_rows *turn = &batch->motion[TURN];
        lanes inverse_inertia =
            add(load(batch->inverse_inertia[0]), load(batch->inverse_inertia[1]));
        store(turn->position,
              angle_of(
                  unrotate(rotate(a.rotation, PARAMS(joint_frame, axis).reference), b.rotation)));
        store(turn->mass,
              when(greater(inverse_inertia, zero()), divide(splat(1), inverse_inertia)));
        pack_motion(step, columns, from, TURN, warm_scale, turn);
    }
}

INLINE void warm_start(const solver_bodies *bodies, uint32_t rows, joint_batch *batch)
{
    lane_pair pair = fetch_joint_bodies(bodies->velocity, batch);
    update_jacobians(batch, rows, &pair);
    wrench all = linear_impulses(batch, rows);
    lanes angular_impulse = impulse_along(batch, rows, TURN);
    apply_wrench(
        batch,
        (wrench){all.linear, add(all.turn_a, angular_impulse), add(all.turn_b, angular_impulse)},
        &pair);
    store_joint_bodies(bodies->velocity, batch, &pair);
}

INLINE void prefetch_joints(const joint_columns *columns, joint_run run, uint32_t batch,
                            bool all_params)
{
    if (batch >= run.count)
        return;
    bool has_motions = run.lanes[batch].rows & (ROWS_ON_AXIS | ROWS_ON_ANGLE);
    UNROLLED for (int i = 0; i < LANES; i++)
    {
        __builtin_prefetch(&columns->impulses[run.lanes[batch].joint[i]], 1);
        const char *params = (const char *)&columns->params[run.lanes[batch].joint[i]];
        if (all_params)
            __builtin_prefetch(params);
        for (size_t at = 64; all_params && has_motions && at < sizeof(joint_params); at += 64)
            __builtin_prefetch(params + at);
    }
}

void KERNEL(pack_joints)(const step_settings *step, const joint_columns *columns,
                         const solver_bodies *bodies, uint32_t sink, joint_run run)
{
    const joint_columns in = *columns;
    const solver_bodies local = *bodies;
    for (uint32_t i = 0; i < run.count; i += run.lanes[i].wave) {
        for (uint32_t k = i; k < i + run.lanes[i].wave; k++) {
            prefetch_joints(&in, run, k + 2, true);
            prefetch_batch(&run.batch[k], JOINT_WAVE, 0);
            place_batch(step, &in, &local, sink, &run.lanes[k], &run.batch[k]);
        }
        for (uint32_t k = i; k < i + run.lanes[i].wave; k++) {
            prefetch_batch(&run.batch[k], JOINT_WAVE, 1);
            warm_start(&local, run.lanes[k].rows, &run.batch[k]);
        }
    }
}

INLINE void add_share(float *impulse, lanes earlier, lanes share)
{
    store(impulse, add(load(impulse), mul(earlier, share)));
}

/* See step_pace. */
static void keep_earlier(const step_settings *step, const joint_columns *columns,
                         const joint_lanes *from, joint_batch *batch)
{
    lanes share = pace_of_joints(step, from).kept_scale;
    lane_point_impulses earlier = IMPULSES(point_impulses, point);
    add_share(batch->point_impulse[0], earlier.point.x, share);
    add_share(batch->point_impulse[1], earlier.point.y, share);
    if (from->rows & ROWS_ON_AXIS)
        add_share(batch->across_impulse, earlier.across, share);
    for (int which = 0; which < MOTIONS; which++) {
        if (!rows_on(from->rows, which))
            continue;
        lane_motion_impulses along = IMPULSES(motion_impulses, motion[which]);
        motion_rows *m = &batch->motion[which];
        add_share(m->hold_impulse, along.hold, share);
        add_share(m->motor_impulse, along.motor, share);
        add_share(m->limit_impulse[0], along.lower, share);
        add_share(m->limit_impulse[1], along.upper, share);
    }
}

/* The sign of a zero depends on the rows of the rest of the wave. A lost body's may be no number.
 */
INLINE lanes reported(lanes reaction)
{
    return when(greater(absolute(reaction), zero()), reaction);
}

bool KERNEL(finish_joints)(const step_settings *step, const joint_columns *columns, joint_run run)
{
    joint_impulses *impulses = columns->impulses;
    lanes any_broken = zero();
    for (uint32_t i = 0; i < run.count; i++) {
        joint_batch *batch = &run.batch[i];
        const joint_lanes *from = &run.lanes[i];
        prefetch_joints(columns, run, i + 2, false);
        prefetch_batch(batch, JOINT_WAVE, 0);
        if (step->pace.kept_scale > 0)
            keep_earlier(step, columns, from, batch);
        lanes speed = splat(step->least_speed);
        lanes2 point = load2(batch->point_impulse);
        if (from->rows & ROW_POINT)
            point = flush2(point, mul(load(batch->point_mass[0]), speed));
        lanes across = zero();
        if (from->rows & ROWS_ON_AXIS)
            across = flush(load(batch->across_impulse), mul(load(batch->across_mass), speed));
        scatter_point_impulses(&impulses->point, sizeof *impulses, from->joint,
                               (lane_point_impulses){point, across, zero()});
        for (int which = 0; which < MOTIONS; which++) {
            const motion_rows *m = &batch->motion[which];
            if (!rows_on(from->rows, which))
                continue;
            lanes least = mul(load(m->mass), which == TURN ? splat(step->least_spin) : speed);
            scatter_motion_impulses(
                &impulses->motion[which], sizeof *impulses, from->joint,
                (lane_motion_impulses){flush(load(m->hold_impulse), least),
                                       flush(load(m->motor_impulse), least),
                                       flush(load(m->limit_impulse[0]), least),
                                       flush(load(m->limit_impulse[1]), least)});
        }
        lanes per_second = divide(splat(1), pace_of_joints(step, from).impulse_time);
        lanes2 force = scale(linear_impulses(batch, from->rows).linear, per_second);
        lanes torque = mul(impulse_along(batch, from->rows, TURN), per_second);
        lanes broken = zero();
        if (from->rows & ROW_BREAKS) {
            lane_joint_options options = PARAMS(joint_options, has_across);
            broken = either(greater(dot(force, force), square(options.break_force)),
                            greater(absolute(torque), options.break_torque));
        }
        scatter_reaction(
            &impulses->force, sizeof *impulses, from->joint,
            (lane_reaction){{reported(force.x), reported(force.y)}, reported(torque), broken});
        any_broken = either(any_broken, broken);
    }
    return mask_bits(any_broken);
}
