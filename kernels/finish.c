/* The last pass over contacts: restitution, and the impulses that the next step starts from. */
#include "isa.h"
#include "lane_contact.h"

/* Enough for two points of one face to agree, so that a box that lands flat leaves flat. */
enum { BOUNCE_ROUNDS = 6 };

/* The least speed at which a point must leave; see plan_bounce. Sets the lanes that bounce. */
INLINE lanes leaving_speed(const step_settings *step, const contact_batch *batch,
                           const batch_extra *extra, int point, lanes *bounces)
{
    lanes approach = load(extra->approach[point]);
    lanes gap = load(batch->gap[point]);
    lanes fall = load(extra->fall);
    lanes arrived = less(add(gap, mul(approach, splat(step->h))), splat(step->tolerance));
    *bounces = both(both(less(approach, zero()), arrived), greater(load(batch->carried), zero()));

    lanes squared = add(load(extra->rebound_squared[point]), mul(add(fall, fall), gap));
    lanes rebound = sub(root(max(squared, zero())), mul(fall, splat(step->h / 2)));
    return pick(*bounces, rebound, mul(max(gap, zero()), splat(-step->inverse_h)));
}

/* Returns the lanes that bounced. */
static lanes bounce(const step_settings *step, const solver_bodies *bodies, contact_batch *batch,
                    const batch_extra *extra)
{
    lanes bounces[2];
    const lanes target[2] = {leaving_speed(step, batch, extra, 0, &bounces[0]),
                             leaving_speed(step, batch, extra, 1, &bounces[1])};
    lanes bounced = either(bounces[0], bounces[1]);
    if (!mask_bits(bounced))
        return bounced;

    lane_pair pair = fetch_pair(bodies->velocity, batch, extra, batch->crowded);
    lane_rows total = {{zero(), zero()}, zero()};
    lanes two_points = both(bounces[0], bounces[1]);
    for (int round = 0; round < (mask_bits(two_points) ? BOUNCE_ROUNDS : 1); round++) {
        lanes active = round ? two_points : bounced;
        for (int i = 0; i <= batch->two_points; i++) {
            lanes lacking = sub(target[i], row_speeds(batch, &pair).point[i]);
            lane_rows change = {{zero(), zero()}, zero()};
            change.point[i] =
                when(active, max(mul(load(batch->point[i].mass), lacking), negate(total.point[i])));
            total.point[i] = add(total.point[i], change.point[i]);
            apply_impulses(batch, change, (row_set){.second = true}, &pair);
        }
        /* Coulomb's limit grows with this impulse too. */
        lanes limit = mul(load(batch->friction), add(total.point[0], total.point[1]));
        lanes wanted = sub(total.tangent, mul(load(batch->tangent.mass),
                                              slip_of(batch, extra, row_speeds(batch, &pair))));
        lanes change = when(active, sub(clamp(wanted, negate(limit), limit), total.tangent));
        total.tangent = add(total.tangent, change);
        apply_impulses(batch, (lane_rows){{zero(), zero()}, change}, (row_set){.tangent = true},
                       &pair);
    }
    store(batch->carried, add(load(batch->carried), add(total.point[0], total.point[1])));
    return_pair(bodies->velocity, batch, extra, batch->crowded, pair);
    return bounced;
}

void KERNEL(finish_contacts)(const step_settings *step, const solver_bodies *bodies, batch_run run,
                             pair_memory *memory)
{
    for (uint32_t i = 0; i < run.count; i++) {
        contact_batch *batch = &run.batch[i];
        lanes bounced = batch->bouncy ? bounce(step, bodies, batch, &run.extra[i]) : zero();
        lanes first = load(batch->point[0].impulse);
        lanes second = load(batch->point[1].impulse);
        lanes rubbed = load(batch->tangent.impulse);
        lanes limit = mul(load(batch->friction), add(first, second));
        lanes slipped = both(greater(limit, zero()), at_least(absolute(rubbed), limit));
        lanes stamp = either(splat_bits(step->stamp), when(slipped, splat_bits(STAMP_SLIPPED)));
        /* The impulse of an impact is no guide to the next step. */
        scatter(memory, sizeof *memory, run.extra[i].pair,
                (lanes4){unless(bounced, first), unless(bounced, second), unless(bounced, rubbed),
                         stamp});
    }
}
