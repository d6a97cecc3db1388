/* The last pass over bodies: their new poses, who may sleep, and who must be swept. */
#include "isa.h"
#include "lane_pace.h"
#include "lane_residue.h"
#include "solve_kernels.h"

#include <string.h>

/* (cos, sin) of any angle: Taylor series of the half angle, within a half turn, then doubled. */
INLINE lanes2 rotation_by_any(lanes angle)
{
    /* Adding and taking away 1.5 * 2^23 rounds to a whole number. */
    lanes magic = splat(12582912.0F);
    lanes turns = sub(add(mul(angle, splat(0.15915494F)), magic), magic);
    lanes x = mul(sub(angle, mul(turns, splat(6.2831853F))), splat(0.5F));
    x = clamp(x, splat(-1.6F), splat(1.6F));
    static const float COSINE[] = {-1.0F / 3628800, 1.0F / 40320, -1.0F / 720, 1.0F / 24, -0.5F, 1};
    static const float SINE[] = {-1.0F / 39916800, 1.0F / 362880, -1.0F / 5040,
                                 1.0F / 120,       -1.0F / 6,     1};
    lanes cosine = splat(COSINE[0]);
    lanes sine = splat(SINE[0]);
    UNROLLED for (int n = 1; n < 6; n++)
    {
        cosine = add(mul(cosine, square(x)), splat(COSINE[n]));
        sine = add(mul(sine, square(x)), splat(SINE[n]));
    }
    lanes2 half = {cosine, mul(sine, x)};
    return rotate(half, half);
}

/* Nearly every turn is small, and needs only a short series. */
INLINE lanes2 rotation_by(lanes angle)
{
    lanes x2 = square(angle);
    lanes2 small = {
        sub(splat(1),
            mul(x2, sub(splat(0.5F), mul(x2, sub(splat(1.0F / 24), mul(x2, splat(1.0F / 720))))))),
        mul(angle, sub(splat(1), mul(x2, sub(splat(1.0F / 6), mul(x2, splat(1.0F / 120))))))};
    lanes is_large = greater(x2, splat(0.25F * 0.25F));
    return mask_bits(is_large) ? pick2(is_large, rotation_by_any(angle), small) : small;
}

/* Each move takes along what rounding dropped from the last, and leaves what it drops itself. */
INLINE lanes2 moved_center(lanes2 center, lanes2 shift, lanes2 *residue)
{
    lanes2 back = sub2((lanes2){zero(), zero()}, add2(shift, *residue));
    lanes2 moved = sub2(center, back);
    *residue = rounding_error(back, center, moved);
    return moved;
}

INLINE lanes2 turned_rotation(lanes2 rotation, lanes turn, lanes *residue)
{
    /* A body that did not turn keeps its bits. */
    lanes turns = greater(absolute(turn), zero());
    lanes2 by = rotation_by(when(turns, add(turn, *residue)));
    lanes2 turned = rotate(by, rotation);
    /* One Newton step holds the length at 1. */
    turned = scale(turned, sub(splat(1.5F), mul(splat(0.5F), dot(turned, turned))));
    /* The sine that was wanted less the one that was made, which for a small turn is the angle. */
    lanes dropped = mul(sub(by.y, cross(rotation, sub2(turned, rotation))), by.x);
    *residue = pick(turns, dropped, *residue);
    return pick2(turns, turned, rotation);
}

INLINE lane_motion move_of(const step_settings *step, const solver_bodies *bodies, uint32_t at,
                           const uint32_t *lane)
{
    lane_motion moved = gather_motion(bodies->moved + at, RECORD, lane);
    moved.linear = flush2(moved.linear, splat(step->least_speed * step->h));
    moved.angular = flush(moved.angular, splat(step->least_spin * step->h));
    return moved;
}

INLINE void move_lanes(const step_settings *step, const body_columns *columns,
                       const solver_bodies *bodies, uint32_t first, const uint32_t *lane)
{
    lane_motion moved = move_of(step, bodies, first - bodies->first, lane);
    lane_pose pose = gather_pose(columns->pose + first, RECORD, lane);
    lane_residue residue = gather_residue(columns->residue + first, RECORD, lane);
    pose.center = moved_center(pose.center, moved.linear, &residue.center);
    pose.rotation = turned_rotation(pose.rotation, moved.angular, &residue.turn);
    scatter_pose(columns->pose + first, RECORD, lane, pose);
    scatter_residue(columns->residue + first, RECORD, lane, residue);
}

INLINE lanes length(lanes2 a)
{
    return root(dot(a, a));
}

INLINE lanes size_of(lanes2 linear, lanes angular)
{
    return add(add(absolute(linear.x), absolute(linear.y)), absolute(angular));
}

/* See body_outcomes. What a contact adds and takes back leaves a rounding error. */
INLINE lanes2 gain_of(const step_settings *step, const solver_bodies *bodies, uint32_t at,
                      const uint32_t *lane, lanes2 velocity)
{
    lanes2 held = sub2(velocity, gather_motion(bodies->unconstrained + at, RECORD, lane).linear);
    lanes2 external = gather_motion(bodies->external + at, RECORD, lane).linear;
    lanes is_free = less(mul(size_of(held, zero()), splat(16)), size_of(external, zero()));
    return scale(external, when(is_free, splat((float)step->substeps)));
}

/* An acceleration counts if it would reach the sleep speed within 100 sleep times, or within 10 for
 * a body that is slowing, as every heap does that settles. */
INLINE lane_trend next_trend(const step_settings *step, lane_trend last, lane_velocity before,
                             lane_velocity after, lanes reach, lanes sleep_speed)
{
    lanes rate = splat(step->inverse_h / (float)step->substeps);
    lane_trend now = {scale(sub2(after.linear, before.linear), rate),
                      mul(mul(sub(after.angular, before.angular), reach), rate), zero()};
    lanes size = size_of(now.linear, now.angular);
    lanes change = size_of(sub2(now.linear, last.linear), sub(now.angular, last.angular));
    lanes slows = less(
        add(dot(now.linear, after.linear), mul(now.angular, mul(after.angular, reach))), zero());
    lanes patience = pick(slows, splat(10 * step->sleep_time), splat(100 * step->sleep_time));
    lanes is_steady =
        both(greater(mul(size, patience), sleep_speed), less(mul(change, splat(4)), size));
    now.steady_steps = when(is_steady, min(add(last.steady_steps, splat(1)), splat(STEADY_STEPS)));
    return now;
}

INLINE void store_outcomes(body_outcomes out, uint32_t first, const uint32_t *lane, lanes turn,
                           lanes2 gain)
{
    if (lane[LANES - 1] == LANES - 1) {
        store(out.turn + first, turn);
        store_interleaved(out.gain + first, gain.x, gain.y);
        return;
    }
    float turns[LANES];
    vec2 gains[LANES];
    store(turns, turn);
    store_interleaved(gains, gain.x, gain.y);
    memcpy(out.turn + first, turns, (lane[LANES - 1] + 1) * sizeof *turns);
    memcpy(out.gain + first, gains, (lane[LANES - 1] + 1) * sizeof *gains);
}

INLINE void judge_lanes(const step_settings *step, const body_columns *columns,
                        const solver_bodies *bodies, body_outcomes out, uint32_t *all_flags,
                        uint32_t first, const uint32_t *lane)
{
    uint32_t at = first - bodies->first;
    lane_activity activity = gather_activity(columns->activity + first, RECORD, lane);
    lane_velocity velocity = gather_velocity(bodies->velocity + at, RECORD, lane);
    velocity.linear = flush2(velocity.linear, splat(step->least_speed));
    velocity.angular = flush(velocity.angular, splat(step->least_spin));
    lane_motion moved = move_of(step, bodies, at, lane);
    lane_pose pose = gather_pose(columns->pose + first, RECORD, lane);
    lanes turn = absolute(moved.angular);
    lanes distance = length(moved.linear);
    lanes swing = mul(turn, activity.lever);
    /* Contacts follow a turn only to first order, which fails a body smaller than their reach. */
    lanes fast = either(greater(add(distance, swing), activity.safe_travel),
                        both(greater(turn, splat(0.25F)), greater(swing, splat(step->tolerance))));

    /* Being pushed out of an overlap leaves no velocity, so the distance counts too, by half. */
    lanes dt = splat(step->h * (float)step->substeps);
    lanes reach = add(activity.lever, add(activity.safe_travel, activity.safe_travel));
    lanes speed = add(length(velocity.linear), mul(absolute(velocity.angular), reach));
    lanes sleep_speed = mul(activity.sleep_share, splat(step->sleep_speed));
    lanes resting = both(at_most(speed, sleep_speed),
                         at_most(add(distance, mul(turn, reach)), mul(sleep_speed, add(dt, dt))));
    lanes sleep_time = splat(step->sleep_time);
    activity.rest_time = when(resting, min(add(activity.rest_time, dt), sleep_time));
    scatter_activity(columns->activity + first, RECORD, lane, activity);
    /* A step that is much shorter than the others measures only noise. */
    if (step->pace.kept_scale >= 0.5F)
        resting = both(resting, less(pace_of(step, first, lane).kept_scale, splat(0.5F)));
    if (mask_bits(resting)) {
        lane_trend last = gather_trend(columns->trend + first, RECORD, lane);
        lane_velocity before = gather_velocity(columns->velocity + first, RECORD, lane);
        lane_trend next = next_trend(step, last, before, velocity, reach, sleep_speed);
        scatter_trend(columns->trend + first, RECORD, lane,
                      (lane_trend){pick2(resting, next.linear, last.linear),
                                   pick(resting, next.angular, last.angular),
                                   pick(resting, next.steady_steps, last.steady_steps)});
    }
    scatter_velocity(columns->velocity + first, RECORD, lane, velocity);
    if (mask_bits(greater(add(activity.rest_time, activity.rest_time), sleep_time)))
        *all_flags |= OUTCOME_NEAR_SLEEP;

    lanes range = splat(step->range);
    lanes in_range =
        both(at_most(absolute(pose.center.x), range), at_most(absolute(pose.center.y), range));
    uint32_t fast_bits = step->continuous ? mask_bits(fast) : 0;
    uint32_t lost_bits =
        ~mask_bits(both(in_range, less(add(speed, turn), splat(1e18F)))) & ALL_LANES;
    lanes2 gain = gain_of(step, bodies, at, lane, velocity.linear);
    store_outcomes(out, first, lane, moved.angular, gain);
    for (uint32_t bits = fast_bits | lost_bits; bits; bits &= bits - 1) {
        int i = __builtin_ctz(bits);
        *all_flags |= out.flags[first + lane[i]] = lost_bits >> i & 1 ? OUTCOME_LOST : OUTCOME_FAST;
    }
}

uint32_t KERNEL(commit_bodies)(const step_settings *step, const body_columns *columns,
                               const solver_bodies *bodies, span rows, body_outcomes out)
{
    const step_settings settings = *step;
    const body_columns world = *columns;
    const solver_bodies local = *bodies;
    uint32_t all_flags = 0;
    size_t bytes = (size_t)(rows.end - rows.begin) * RECORD;
    memcpy(world.start + rows.begin, world.pose + rows.begin, bytes);
    memcpy(world.start_residue + rows.begin, world.residue + rows.begin, bytes);
    memset(out.flags + rows.begin, 0, rows.end - rows.begin);
    FOR_EACH_IN_LANES(rows, move_lanes, &settings, &world, &local);
    FOR_EACH_IN_LANES(rows, judge_lanes, &settings, &world, &local, out, &all_flags);
    for (body_force *force = world.force + rows.begin; force < world.force + rows.end; force++) {
        force->linear = (vec2){0, 0};
        force->torque = 0;
    }
    return all_flags;
}
