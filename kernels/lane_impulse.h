/* Solving the rows of one contact together. */
#pragma once

#include "lane_contact.h"

INLINE lanes within(lanes change, const lanes least[2], const lanes *most, int point)
{
    return max(most ? min(change, most[point]) : change, least[point]);
}

/* The normal impulses of two points as one 2 x 2 complementarity problem. `wanted` is the change
 * that each asks for alone, and falls by its `coupling` for each unit that the other applies.
 * Neither change may be less than `least`, or more than `most` unless that is null.
 *
 * The second point's change if both hold predicts the first's. One sweep from there gives the exact
 * solution, whichever of them let go. Points that nearly coincide have no single solution, and get
 * a prediction that stops short. */
INLINE void solve_points(lanes wanted[2], const lanes coupling[2], const lanes least[2],
                         const lanes *most)
{
    lanes independence = max(sub(splat(1), mul(coupling[0], coupling[1])), splat(1e-3F));
    lanes second = divide(sub(wanted[1], mul(coupling[1], wanted[0])), independence);
    second = within(second, least, most, 1);
    wanted[0] = within(sub(wanted[0], mul(coupling[0], second)), least, most, 0);
    wanted[1] = within(sub(wanted[1], mul(coupling[1], wanted[0])), least, most, 1);
}

/* The change of friction impulse that ends a slip, given the changes of the normal impulses. */
INLINE lanes friction_to_stop(const contact_batch *batch, lanes slip, const lanes normal[2])
{
    return negate(add(mul(load(batch->tangent.mass), slip),
                      add(mul(load(batch->tangent_coupling[0]), normal[0]),
                          mul(load(batch->tangent_coupling[1]), normal[1]))));
}

/* The changes to the impulses `held` that end the approach `speed` at each point whose `mass` is
 * not zero, and end the slip as far as Coulomb's law allows. Friction turns the bodies, which the
 * points must answer, so the two take turns. */
INLINE lane_rows stop_rows(const contact_batch *batch, const lanes mass[2], lane_rows speed,
                           lane_rows held, int rounds)
{
    lanes friction = load(batch->friction);
    lanes response = load(batch->point_response);
    const lanes coupling[2] = {mul(mass[0], response), mul(mass[1], response)};
    const lanes least[2] = {negate(held.point[0]), negate(held.point[1])};
    lanes per_friction[2];
    for (int i = 0; i < 2; i++)
        per_friction[i] = divide(load(batch->tangent_coupling[i]), load(batch->tangent.mass));
    lane_rows change = {.tangent = zero()};
    for (int round = 0;; round++) {
        for (int i = 0; i < 2; i++)
            change.point[i] =
                negate(mul(mass[i], add(speed.point[i], mul(per_friction[i], change.tangent))));
        solve_points(change.point, coupling, least, NULL);
        lanes limit =
            mul(friction, add(sub(change.point[0], least[0]), sub(change.point[1], least[1])));
        lanes total = add(held.tangent, friction_to_stop(batch, speed.tangent, change.point));
        lanes next = sub(clamp(total, negate(limit), limit), held.tangent);
        lanes differs = greater(absolute(sub(next, change.tangent)), zero());
        if (round == rounds || !mask_bits(differs))
            return change;
        change.tangent = pick(differs, next, change.tangent);
    }
}

INLINE lane_rows scale_rows(lane_rows rows, lanes k)
{
    return (lane_rows){{mul(rows.point[0], k), mul(rows.point[1], k)}, mul(rows.tangent, k)};
}

INLINE lane_rows accumulated(const contact_batch *batch)
{
    return (lane_rows){{load(batch->point[0].impulse), load(batch->point[1].impulse)},
                       load(batch->tangent.impulse)};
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

INLINE lane_velocity pick_velocity(lanes mask, lane_velocity yes, lane_velocity no)
{
    return (lane_velocity){pick2(mask, yes.linear, no.linear), pick(mask, yes.angular, no.angular),
                           no.inverse_mass};
}

/* Adds what an impulse does to bodies with the masses of `pair` to one of the solver's arrays. The
 * other lanes keep their bits, which adding an impulse of zero would not ensure. */
INLINE void add_effect(void *records, const contact_batch *batch, const lane_pair *pair, lanes mask,
                       lane_rows impulse)
{
    lane_pair before = gather_pair(records, batch->a, batch->b);
    lane_pair after = before;
    after.a.inverse_mass = pair->a.inverse_mass;
    after.b.inverse_mass = pair->b.inverse_mass;
    apply_impulses(batch, impulse, (row_set){true, true}, &after);
    return_pair(records, batch, batch->overflow,
                (lane_pair){pick_velocity(mask, after.a, before.a),
                            pick_velocity(mask, after.b, before.b)});
}

INLINE void add_where(lanes mask, float *sum, lanes change)
{
    store(sum, pick(mask, add(load(sum), change), load(sum)));
}
