/* The two passes of a sub-step, by sequential impulses (Catto, "Solver2D").
 *
 * `push` treats overlap as a damped spring, and its velocities move the bodies. `relax` then solves
 * rigidly, which takes the spring's speed away again, and applies friction. */
#include "isa.h"
#include "lane_contact.h"

/* Solves the normal rows in turn. Row i aims at a speed of -bias[i], and softness keeps only
 * stiffness[i] of its impulse. Returns the change in the sum of their impulses. */
INLINE lanes solve_points(contact_batch *batch, int points, const lanes *bias,
                          const lanes *stiffness, lane_pair *pair)
{
    lanes inverse_mass = add(pair->a.inverse_mass, pair->b.inverse_mass);
    lanes parting = dot(normal_of(batch), relative_velocity(pair));
    lanes total = zero();
    UNROLLED for (int i = 0; i < points; i++)
    {
        contact_row *row = &batch->point[i];
        lanes mass = load(row->mass);
        lanes kept = stiffness ? mul(stiffness[i], load(row->impulse)) : load(row->impulse);
        lanes response = stiffness ? mul(stiffness[i], mass) : mass;
        lanes speed = add(parting, turning_speed(row, pair));
        lanes wanted = sub(sub(kept, mul(mass, bias[i])), mul(response, speed));
        lanes change = accumulate(row, max(wanted, zero()));
        apply_turn(batch, row, change, pair);
        parting = add(parting, mul(inverse_mass, change));
        total = i ? add(total, change) : change;
    }
    return total;
}

INLINE void push_batch(const step_settings *step, const solver_bodies *bodies, contact_batch *batch,
                       const batch_extra *extra, int points, bool crowded)
{
    lane_pair pair = fetch_pair(bodies->velocity, batch, extra, crowded);
    lanes loose = greater(pair.b.inverse_mass, zero());
    lanes rate = pick(loose, splat(step->loose.rate), splat(step->firm.rate));
    lanes soft = pick(loose, splat(step->loose.scale), splat(step->firm.scale));
    lanes bias[2];
    lanes stiffness[2];
    UNROLLED for (int i = 0; i < points; i++)
    {
        /* Across a gap the bodies may close it, and no more. */
        lanes gap = load(batch->gap[i]);
        lanes apart = greater(gap, zero());
        bias[i] =
            max(mul(gap, pick(apart, splat(step->inverse_h), rate)), splat(-step->max_push_speed));
        stiffness[i] = pick(apart, splat(1), soft);
    }
    lanes change = solve_points(batch, points, bias, stiffness, &pair);
    apply_linear(scale(normal_of(batch), change), &pair);
    return_pair(bodies->velocity, batch, extra, crowded, pair);
}

INLINE void relax_batch(const step_settings *step, const solver_bodies *bodies,
                        contact_batch *batch, const batch_extra *extra, int points, bool crowded)
{
    /* These gaps serve the next push too, since nothing moves in between. */
    lanes2 normal = normal_of(batch);
    lane_pair drift = {gather_body(bodies->drift, batch->a), gather_body(bodies->drift, batch->b)};
    lanes parted = dot(normal, relative_velocity(&drift));
    lanes bias[2];
    UNROLLED for (int i = 0; i < points; i++)
    {
        lanes gap = add(load(batch->gap[i]), add(parted, turning_speed(&batch->point[i], &drift)));
        store(batch->gap[i], gap);
        bias[i] = mul(max(gap, zero()), splat(step->inverse_h));
    }

    lane_pair pair = fetch_pair(bodies->velocity, batch, extra, crowded);
    lanes sliding = cross(normal, relative_velocity(&pair));
    lanes pressed = solve_points(batch, points, bias, NULL, &pair);
    lanes pressure = load(batch->point[0].impulse);
    if (points == 2)
        pressure = add(pressure, load(batch->point[1].impulse));
    store(batch->carried, add(load(batch->carried), pressure));

    /* Both points lie on one tangent line, so friction is one row. */
    contact_row *row = &batch->tangent;
    lanes limit = mul(load(batch->friction), pressure);
    lanes slip = add(sliding, turning_speed(row, &pair));
    lanes wanted = sub(load(row->impulse), mul(load(row->mass), slip));
    lanes rubbed = accumulate(row, clamp(wanted, negate(limit), limit));
    apply_turn(batch, row, rubbed, &pair);
    apply_linear(rotate(normal, (lanes2){pressed, rubbed}), &pair);
    return_pair(bodies->velocity, batch, extra, crowded, pair);
}

/* The local copies tell the compiler that stores to bodies cannot change them. */

void KERNEL(push_contacts)(const step_settings *step, const solver_bodies *bodies, batch_run run)
{
    const step_settings settings = *step;
    const solver_bodies local = *bodies;
    for (uint32_t i = 0; i < run.count; i++) {
        if (run.batch[i].crowded)
            push_batch(&settings, &local, &run.batch[i], &run.extra[i], 2, true);
        else if (run.batch[i].two_points)
            push_batch(&settings, &local, &run.batch[i], NULL, 2, false);
        else
            push_batch(&settings, &local, &run.batch[i], NULL, 1, false);
    }
}

void KERNEL(relax_contacts)(const step_settings *step, const solver_bodies *bodies, batch_run run)
{
    const step_settings settings = *step;
    const solver_bodies local = *bodies;
    for (uint32_t i = 0; i < run.count; i++) {
        if (run.batch[i].crowded)
            relax_batch(&settings, &local, &run.batch[i], &run.extra[i], 2, true);
        else if (run.batch[i].two_points)
            relax_batch(&settings, &local, &run.batch[i], NULL, 2, false);
        else
            relax_batch(&settings, &local, &run.batch[i], NULL, 1, false);
    }
}
