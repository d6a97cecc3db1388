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
                         const lanes *most, lanes change[2])
{
    const lanes least[2] = {negate(load(batch->point[0].impulse)),
                            negate(load(batch->point[1].impulse))};
    if (!rows.second) {
        change[0] = within(change[0], least, most, 0);
        return;
    }
    lanes response = load(batch->point_response);
    solve_points(change, (lanes[]){mul(share[0], response), mul(share[1], response)}, least, most);
}

/* A point that moves fast enough to bounce is not the solver's to stop, or its energy would be
 * lost. If it approaches, it waits for the next sub-step's bounce. If it parts slowly, the biased
 * solve may move it out of an overlap, but the relax pass takes all of that back. This sets the
 * most impulse that each may keep, and the `most` that the biased solve may add. */
INLINE void leave_to_bounce(const step_settings *step, const solver_bodies *bodies,
                            contact_batch *batch, row_set rows, const lanes gap[2], lanes most[2])
{
    lane_pair unconstrained = gather_pair(bodies->unconstrained, batch->a, batch->b);
    lane_rows speed = row_speeds(batch, &unconstrained);
    lanes threshold = load(batch->extra->threshold);
    UNROLLED for (int i = 0; i <= rows.second; i++)
    {
        lanes is_fast = greater(absolute(speed.point[i]), threshold);
        lanes needs_push =
            both(greater(speed.point[i], zero()), less(speed.point[i], splat(step->jolt_speed)));
        /* A push on a body that has just bounced would be taken for a support's answer. */
        needs_push = both(needs_push, same_bits(gap[i], load(batch->separation[i])));
        store(batch->extra->most_impulse[i],
              pick(is_fast, load(batch->point[i].impulse), splat(INFINITY)));
        most[i] = unless(unless(needs_push, is_fast), splat(INFINITY));
    }
}

INLINE void add_setbacks(const solver_bodies *bodies, const contact_batch *batch, row_set rows,
                         lanes gap[2])
{
    lane_pair setback = gather_pair(bodies->setback, batch->a, batch->b);
    lane_rows change = row_speeds(batch, &setback);
    lanes bounces = greater(load(batch->extra->restitution), zero());
    UNROLLED for (int i = 0; i <= rows.second; i++) gap[i] =
        pick(bounces, add(gap[i], change.point[i]), gap[i]);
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
    if (__builtin_expect(batch->bouncy, 0)) {
        lanes most[2];
        leave_to_bounce(step, bodies, batch, rows, gap, most);
        limit_points(batch, rows, share, most, change);
    } else {
        limit_points(batch, rows, share, NULL, change);
    }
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
    if (__builtin_expect(batch->bouncy, 0)) {
        lanes most[2];
        UNROLLED for (int i = 0; i <= rows.second; i++) most[i] =
            sub(load(batch->extra->most_impulse[i]), load(batch->point[i].impulse));
        limit_points(batch, rows, mass, most, change);
    } else {
        limit_points(batch, rows, mass, NULL, change);
    }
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

/* Marks the skidding lanes whose friction has just given a jolt. Between loose bodies, only a level
 * landing is worth the cost. See landing.c. */
INLINE bool mark_landings(const step_settings *step, contact_batch *batch, const lane_pair *pair,
                          lanes change)
{
    lanes jolt = mul(load(batch->tangent.mass), splat(step->jolt_speed));
    lanes is_level =
        greater(min(load(batch->point[0].impulse), load(batch->point[1].impulse)), zero());
    lanes matters = either(is_level, at_most(pair->b.inverse_mass, zero()));
    batch->landed =
        (lane_bits)(batch->skidding & mask_bits(both(greater(absolute(change), jolt), matters)));
    return batch->landed;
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

/* Returns whether any contact has landed. */
INLINE bool solve_wave(const step_settings *step, const solver_bodies *bodies, batch_run wave,
                       row_set rows, bool overflow)
{
    lane_pair pair[WAVE];
    lane_rows values[WAVE];
    bool any_landed = false;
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
        if (rows.tangent && rows.second && wave.batch[k].skidding)
            any_landed |= mark_landings(step, &wave.batch[k], &after, values[k].tangent);
    }
    return any_landed;
}

INLINE bool solve_waves(const step_settings *step, const solver_bodies *bodies, batch_run run,
                        bool relax)
{
    /* The local copies tell the compiler that stores to bodies cannot change them. */
    const step_settings settings = *step;
    const solver_bodies local = *bodies;
    bool any_landed = false;
    for (uint32_t i = 0; i < run.count; i += run.batch[i].wave) {
        batch_run wave = {run.batch + i, run.batch[i].wave, run.records};
        if (wave.batch->overflow)
            any_landed |= solve_wave(&settings, &local, wave, (row_set){true, relax}, true);
        else if (wave.batch->two_points)
            any_landed |= solve_wave(&settings, &local, wave, (row_set){true, relax}, false);
        else
            any_landed |= solve_wave(&settings, &local, wave, (row_set){false, relax}, false);
        if (relax && run.records)
            run.records += (wave.count - 1) * LANES + wave.batch[wave.count - 1].count;
    }
    return any_landed;
}

void KERNEL(solve_contacts)(const step_settings *step, const solver_bodies *bodies, batch_run run)
{
    solve_waves(step, bodies, run, false);
}

void KERNEL(relax_contacts)(const step_settings *step, const solver_bodies *bodies, batch_run run)
{
    if (solve_waves(step, bodies, run, true))
        KERNEL(land_contacts)(step, bodies, run);
}
