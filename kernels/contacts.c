/* The two passes of a sub-step, by sequential impulses (Catto, "Solver2D").
 *
 * The biased solve treats overlap as a damped spring, and its velocities move the bodies. The relax
 * pass then solves rigidly, which removes the velocity that the bias added, and applies friction.
 *
 * One batch is a chain of dependent operations too long for a CPU to look past. So each pass takes
 * a wave of independent batches through short loops: measure, solve, apply. */
#include "isa.h"
#include "lane_contact.h"

/* Applies a change, clamped so that the accumulated normal impulse is never negative. */
INLINE lanes add_normal_impulse(contact_row *row, lanes wanted)
{
    return accumulate(row, max(wanted, negate(load(row->impulse))));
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
INLINE void solve_biased(const step_settings *step, contact_batch *batch, const lane_pair *pair,
                         row_set rows, lane_rows *values)
{
    lanes both_dynamic = greater(pair->b.inverse_mass, zero());
    lanes rate =
        pick(both_dynamic, splat(step->dynamic_spring.rate), splat(step->fixed_spring.rate));
    lanes compliance = pick(both_dynamic, splat(1 - step->dynamic_spring.scale),
                            splat(1 - step->fixed_spring.scale));
    lanes depth[2];
    UNROLLED for (int i = 0; i <= rows.second; i++) depth[i] =
        max(negate(load(batch->separation[i])), zero());
    if (rows.second)
        stiffen_rocking(batch, pair, step->rocking, depth);
    UNROLLED for (int i = 0; i <= rows.second; i++)
    {
        /* Separated bodies may close their separation and no more. Overlap is a soft constraint. */
        contact_row *row = &batch->point[i];
        lanes separation = load(batch->separation[i]);
        lanes bias = sub(mul(max(separation, zero()), splat(step->inverse_h)),
                         min(mul(depth[i], rate), splat(step->max_push_speed)));
        lanes rigid = mul(load(row->mass), values->point[i]);
        if (i)
            rigid = add(rigid, mul(load(batch->point_coupling), values->point[0]));
        lanes yielded =
            mul(when(at_most(separation, zero()), compliance), sub(rigid, load(row->impulse)));
        values->point[i] =
            add_normal_impulse(row, sub(yielded, add(rigid, mul(load(row->mass), bias))));
    }
}

INLINE void solve_relax(const step_settings *step, contact_batch *batch, row_set rows,
                        lane_rows *values)
{
    lanes normal_impulse = zero();
    lanes friction_impulse =
        sub(load(batch->tangent.impulse), mul(load(batch->tangent.mass), values->tangent));
    UNROLLED for (int i = 0; i <= rows.second; i++)
    {
        contact_row *row = &batch->point[i];
        lanes allowed = mul(max(load(batch->separation[i]), zero()), splat(-step->inverse_h));
        lanes wanted = mul(load(row->mass), sub(allowed, values->point[i]));
        if (i)
            wanted = sub(wanted, mul(load(batch->point_coupling), values->point[0]));
        values->point[i] = add_normal_impulse(row, wanted);
        normal_impulse = i ? add(normal_impulse, load(row->impulse)) : load(row->impulse);
        friction_impulse =
            sub(friction_impulse, mul(load(batch->tangent_coupling[i]), values->point[i]));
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
    pair->a.angular = sub(pair->a.angular, mul(load(batch->inverse_inertia_a), sub(after, before)));
    pair->b.angular = add(pair->b.angular, mul(load(batch->inverse_inertia_b), sub(after, before)));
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
            solve_biased(step, &wave.batch[k], &pair[k], rows, &values[k]);
    }
    for (uint32_t k = 0; k < wave.count; k++) {
        prefetch_third(&wave.batch[k], 2);
        lane_pair after = pair[k];
        apply_impulses(&wave.batch[k], values[k], rows, &after);
        if (rows.tangent && __builtin_expect(wave.batch[k].textured, 0))
            resist_rolling(&wave.batch[k], &after);
        return_pair(bodies->velocity, &wave.batch[k], overflow, after);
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
