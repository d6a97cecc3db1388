/* The two passes of a sub-step, by sequential impulses (Catto, "Solver2D").
 *
 * The biased solve treats overlap as a damped spring, and its velocities move the bodies. The relax
 * pass then solves rigidly, which removes the velocity that the bias added, and applies friction.
 *
 * One batch is a chain of dependent operations too long for a CPU to look past. So each pass takes
 * a wave of independent batches through short loops: measure, solve, apply. */
#include "isa.h"
#include "lane_impulse.h"

/* Replaces the changes of normal impulse that the points want with those that they get: no
 * accumulated impulse is ever negative. Each point answers the other by its `share`. */
INLINE void limit_points(const contact_batch *batch, row_set rows, const lanes share[2],
                         lanes change[2])
{
    if (!rows.second) {
        change[0] = max(change[0], negate(load(batch->point[0].impulse)));
        return;
    }
    lanes response = load(batch->point_response);
    solve_points(
        change, (lanes[]){mul(share[0], response), mul(share[1], response)},
        (lanes[]){negate(load(batch->point[0].impulse)), negate(load(batch->point[1].impulse))});
}

/* Adds to the row's accumulated impulse, and returns the sum. */
INLINE lanes accumulate(contact_row *row, lanes change)
{
    lanes sum = add(load(row->impulse), change);
    store(row->impulse, sum);
    return sum;
}

/* The speed, which is negative, at which a point would just close in a sub-step. */
INLINE lanes allowed_speed(const step_settings *step, const contact_batch *batch, int point)
{
    return mul(max(load(batch->separation[point]), zero()), splat(-step->inverse_h));
}

/* A point that moves fast enough to bounce is not the solver's to stop, or its energy would be
 * lost. If it approaches, it waits for the next sub-step's bounce. If it parts, the biased solve
 * may move it, but the relax pass takes all of that back. This sets the most impulse that each may
 * keep, and limits the biased solve's `change`. */
INLINE void leave_to_bounce(const solver_bodies *bodies, contact_batch *batch, row_set rows,
                            lanes change[2])
{
    lane_pair unconstrained = gather_pair(bodies->unconstrained, batch->a, batch->b);
    lane_rows speed = row_speeds(batch, &unconstrained);
    lanes threshold = load(batch->extra->threshold);
    UNROLLED for (int i = 0; i <= rows.second; i++)
    {
        store(batch->extra->most_impulse[i], pick(greater(absolute(speed.point[i]), threshold),
                                                  load(batch->point[i].impulse), splat(INFINITY)));
        change[i] =
            pick(less(speed.point[i], negate(threshold)), min(change[i], zero()), change[i]);
    }
}

INLINE void add_setbacks(const solver_bodies *bodies, const contact_batch *batch, row_set rows,
                         lanes gap[2])
{
    lane_pair setback = gather_pair(bodies->setback, batch->a, batch->b);
    lane_rows change = row_speeds(batch, &setback);
    UNROLLED for (int i = 0; i <= rows.second; i++) gap[i] = add(gap[i], change.point[i]);
}

/* Two springs alone resist rocking so weakly that a stack of 15 boxes buckles under its own weight.
 * So the difference between their depths is magnified. Their sum is unchanged, and neither becomes
 * negative. The effect fades as the masses differ, since a heavy body would vibrate on a light
 * one. */
INLINE void stiffen_rocking(const contact_batch *batch, const lane_pair *pair, float stiffness,
                            lanes depth[2])
{
    lanes a = pair->a.inverse_mass;
    lanes b = pair->b.inverse_mass;
    lanes gain = mul(divide(min(a, b), max(a, b)), splat((stiffness - 1) / 2));
    lanes has_second = greater(load(batch->point[1].mass), zero());
    lanes shift = when(has_second, mul(sub(depth[0], depth[1]), gain));
    shift = clamp(shift, negate(depth[0]), depth[1]);
    depth[0] = add(depth[0], shift);
    depth[1] = sub(depth[1], shift);
}

/* Replaces the speeds in `values` with the changes of impulse. */
INLINE void solve_biased(const step_settings *step, const solver_bodies *bodies,
                         contact_batch *batch, const lane_pair *pair, row_set rows,
                         lane_rows *values)
{
    lanes both_dynamic = greater(pair->b.inverse_mass, zero());
    lanes rate =
        pick(both_dynamic, splat(step->dynamic_spring.rate), splat(step->fixed_spring.rate));
    lanes compliance = pick(both_dynamic, splat(1 - step->dynamic_spring.scale),
                            splat(1 - step->fixed_spring.scale));
    lanes gap[2];
    UNROLLED for (int i = 0; i <= rows.second; i++) gap[i] = load(batch->separation[i]);
    if (__builtin_expect(batch->bouncy, 0))
        add_setbacks(bodies, batch, rows, gap);
    lanes depth[2];
    UNROLLED for (int i = 0; i <= rows.second; i++) depth[i] = max(negate(gap[i]), zero());
    for (int i = 0; __builtin_expect(batch->parting, 0) && i <= rows.second; i++)
        depth[i] = unless(mask_of_bits(batch->parting), depth[i]);
    if (rows.second)
        stiffen_rocking(batch, pair, step->rocking, depth);
    lanes share[2];
    lanes change[2];
    UNROLLED for (int i = 0; i <= rows.second; i++)
    {
        /* Separated bodies may close their separation and no more. Overlap is a soft constraint. */
        lanes mass = load(batch->point[i].mass);
        lanes bias = sub(mul(max(gap[i], zero()), splat(step->inverse_h)),
                         min(mul(depth[i], rate), splat(step->max_push_speed)));
        lanes yield = when(at_most(gap[i], zero()), compliance);
        share[i] = sub(mass, mul(yield, mass));
        change[i] = negate(add(add(mul(mass, bias), mul(yield, load(batch->point[i].impulse))),
                               mul(share[i], values->point[i])));
    }
    limit_points(batch, rows, share, change);
    if (__builtin_expect(batch->bouncy, 0))
        leave_to_bounce(bodies, batch, rows, change);
    UNROLLED for (int i = 0; i <= rows.second; i++)
    {
        values->point[i] = change[i];
        accumulate(&batch->point[i], change[i]);
    }
}

INLINE void solve_relax(const step_settings *step, contact_batch *batch, row_set rows,
                        lane_rows *values)
{
    lanes mass[2];
    lanes change[2];
    UNROLLED for (int i = 0; i <= rows.second; i++)
    {
        mass[i] = load(batch->point[i].mass);
        change[i] = mul(mass[i], sub(allowed_speed(step, batch, i), values->point[i]));
    }
    limit_points(batch, rows, mass, change);
    for (int i = 0; __builtin_expect(batch->bouncy, 0) && i <= rows.second; i++)
        change[i] =
            min(change[i], sub(load(batch->extra->most_impulse[i]), load(batch->point[i].impulse)));
    lanes normal_impulse = zero();
    lanes friction_impulse =
        sub(load(batch->tangent.impulse), mul(load(batch->tangent.mass), values->tangent));
    UNROLLED for (int i = 0; i <= rows.second; i++)
    {
        values->point[i] = change[i];
        lanes sum = accumulate(&batch->point[i], change[i]);
        normal_impulse = i ? add(normal_impulse, sum) : sum;
        friction_impulse = sub(friction_impulse, mul(load(batch->tangent_coupling[i]), change[i]));
    }
    store(batch->total_impulse, add(load(batch->total_impulse), normal_impulse));

    /* Both points lie on one tangent line, so friction is one row. */
    lanes limit = mul(load(batch->friction), normal_impulse);
    friction_impulse = clamp(friction_impulse, negate(limit), limit);
    values->tangent = sub(friction_impulse, load(batch->tangent.impulse));
    store(batch->tangent.impulse, friction_impulse);
}

INLINE void resist_rolling(contact_batch *batch, lane_pair *pair)
{
    lanes normal_impulse = add(load(batch->point[0].impulse), load(batch->point[1].impulse));
    lanes limit = mul(load(batch->extra->rolling_resistance), normal_impulse);
    lanes before = load(batch->extra->rolling_impulse);
    lanes rolling = sub(pair->b.angular, pair->a.angular);
    lanes after =
        clamp(sub(before, mul(load(batch->extra->rolling_mass), rolling)), negate(limit), limit);
    store(batch->extra->rolling_impulse, after);
    apply_rolling_impulse(batch, sub(after, before), pair);
}

/* The skidding lanes that press on both points, and whose friction has just given a jolt. */
INLINE uint32_t landings(const step_settings *step, const contact_batch *batch, lanes change)
{
    lanes jolt = mul(load(batch->tangent.mass), splat(step->jolt_speed));
    lanes lighter = min(load(batch->point[0].impulse), load(batch->point[1].impulse));
    return batch->skidding & mask_bits(both(greater(absolute(change), jolt), greater(lighter, zero())));
}

/* A face that lands sliding would be tipped over by one round of friction, and again by the warm
 * start that repeats it. So its rows are solved until they agree, and their impulses then count as
 * part of the unconstrained velocity, as those of a bounce do. */
__attribute__((noinline)) static void land(const step_settings *step, const solver_bodies *bodies,
                                           contact_batch *batch, uint32_t bits)
{
    lanes lands = mask_of_bits(bits);
    lane_pair pair = fetch_pair(bodies->velocity, batch, batch->overflow);
    lane_rows speed = row_speeds(batch, &pair);
    speed = (lane_rows){{sub(speed.point[0], allowed_speed(step, batch, 0)),
                         sub(speed.point[1], allowed_speed(step, batch, 1))},
                        slip_of(batch, speed)};
    const lanes mass[2] = {load(batch->point[0].mass), load(batch->point[1].mass)};
    lane_rows held = accumulated(batch);
    lane_rows change = rows_when(lands, stop_rows(batch, mass, speed, held));
    lane_rows whole = {{add(held.point[0], change.point[0]), add(held.point[1], change.point[1])},
                       add(held.tangent, change.tangent)};
    add_effect(bodies->unconstrained, batch, &pair, rows_when(lands, whole));
    apply_impulses(batch, change, (row_set){true, true}, &pair);
    return_pair(bodies->velocity, batch, batch->overflow, pair);
    store(batch->total_impulse,
          add(load(batch->total_impulse), add(change.point[0], change.point[1])));
    for (int i = 0; i < 2; i++)
        store(batch->point[i].impulse, unless(lands, held.point[i]));
    store(batch->tangent.impulse, unless(lands, held.tangent));
}

/* The next biased solve uses these separations too, since nothing moves in between. */
INLINE void update_separations(const motion *displacement, contact_batch *batch, row_set rows)
{
    lane_pair moved = gather_pair(displacement, batch->a, batch->b);
    lane_rows change = row_speeds(batch, &moved);
    UNROLLED for (int i = 0; i <= rows.second; i++)
        store(batch->separation[i], add(load(batch->separation[i]), change.point[i]));
}

INLINE void prefetch_records(const contact *records, uintptr_t batch)
{
    enum { LINE = 64, BATCH_BYTES = LANES * sizeof(contact) };
    /* As a number, since it may lie past the end of the array. */
    UNROLLED for (uintptr_t at = 0; at < BATCH_BYTES; at += LINE)
        __builtin_prefetch((void *)((uintptr_t)records + batch * BATCH_BYTES + at), 1, 2);
}

INLINE void solve_wave(const step_settings *step, const solver_bodies *bodies, batch_run wave,
                       row_set rows, bool overflow)
{
    lane_pair pair[WAVE];
    lane_rows values[WAVE];
    for (uint32_t k = 0; rows.tangent && k < wave.count; k++)
        update_separations(bodies->displacement, &wave.batch[k], rows);
    for (uint32_t k = 0; k < wave.count; k++) {
        prefetch_third(&wave.batch[k], 0);
        pair[k] = fetch_pair(bodies->velocity, &wave.batch[k], overflow);
        lane_rows speed = row_speeds(&wave.batch[k], &pair[k]);
        values[k].point[0] = speed.point[0];
        if (rows.second)
            values[k].point[1] = speed.point[1];
        if (rows.tangent)
            values[k].tangent = slip_of(&wave.batch[k], speed);
    }
    for (uint32_t k = 0; k < wave.count; k++) {
        prefetch_third(&wave.batch[k], 1);
        if (rows.tangent && wave.records)
            prefetch_records(wave.records, k);
        if (rows.tangent)
            solve_relax(step, &wave.batch[k], rows, &values[k]);
        else
            solve_biased(step, bodies, &wave.batch[k], &pair[k], rows, &values[k]);
    }
    for (uint32_t k = 0; k < wave.count; k++) {
        prefetch_third(&wave.batch[k], 2);
        lane_pair after = pair[k];
        apply_impulses(&wave.batch[k], values[k], rows, &after);
        if (rows.tangent && __builtin_expect(wave.batch[k].textured, 0))
            resist_rolling(&wave.batch[k], &after);
        return_pair(bodies->velocity, &wave.batch[k], overflow, after);
        uint32_t landed =
            rows.tangent && rows.second ? landings(step, &wave.batch[k], values[k].tangent) : 0;
        if (__builtin_expect(landed, 0))
            land(step, bodies, &wave.batch[k], landed);
    }
}

INLINE void solve_waves(const step_settings *step, const solver_bodies *bodies, batch_run run,
                        bool relax)
{
    /* The local copies tell the compiler that stores to bodies cannot change them. */
    const step_settings settings = *step;
    const solver_bodies local = *bodies;
    for (uint32_t i = 0; i < run.count; i += run.batch[i].wave) {
        batch_run wave = {run.batch + i, run.batch[i].wave, run.records};
        if (wave.batch->overflow)
            solve_wave(&settings, &local, wave, (row_set){true, relax}, true);
        else if (wave.batch->two_points)
            solve_wave(&settings, &local, wave, (row_set){true, relax}, false);
        else
            solve_wave(&settings, &local, wave, (row_set){false, relax}, false);
        if (relax && run.records)
            run.records += (wave.count - 1) * LANES + wave.batch[wave.count - 1].count;
    }
}

void KERNEL(solve_contacts)(const step_settings *step, const solver_bodies *bodies, batch_run run)
{
    solve_waves(step, bodies, run, false);
}

void KERNEL(relax_contacts)(const step_settings *step, const solver_bodies *bodies, batch_run run)
{
    solve_waves(step, bodies, run, true);
}
