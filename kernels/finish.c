/* The last pass over contacts: restitution, the impulse cache, and the record of each contact. */
#include "isa.h"
#include "lane_contact.h"

/* Enough for two points of one face to agree, so that a box that lands flat leaves flat. */
enum { BOUNCE_ROUNDS = 6 };

/* The least speed at which a point must leave; see plan_bounce. Sets the lanes that bounce. */
INLINE lanes leaving_speed(const step_settings *step, const contact_batch *batch, int point,
                           lanes *bounces)
{
    lanes approach = load(batch->extra->approach[point]);
    lanes separation = load(batch->separation[point]);
    lanes acceleration = load(batch->extra->acceleration);
    lanes arrived = less(add(separation, mul(approach, splat(step->h))), splat(step->tolerance));
    *bounces =
        both(both(less(approach, zero()), arrived), greater(load(batch->total_impulse), zero()));

    lanes squared = add(load(batch->extra->rebound_squared[point]),
                        mul(add(acceleration, acceleration), separation));
    return sub(root(max(squared, zero())), mul(acceleration, splat(step->h / 2)));
}

/* Where a body hits in several places, giving each its own leaving speed can add energy. So a
 * bounce gives at most e times the impulse that stopped the approach (Poisson's law), with what it
 * takes to finish stopping and what gravity adds. For one point, that is Newton's law exactly. */
INLINE lanes most_impulse(const contact_batch *batch, const lane_pair *pair, const lanes target[2],
                          const lanes bounces[2])
{
    lanes e = load(batch->extra->restitution);
    lane_rows speed = row_speeds(batch, pair);
    lanes most = mul(e, load(batch->total_impulse));
    UNROLLED for (int i = 0; i < 2; i++)
    {
        lanes unstopped = mul(add(splat(1), e), max(negate(speed.point[i]), zero()));
        lanes fallen = max(add(target[i], mul(e, load(batch->extra->approach[i]))), zero());
        most = add(most, when(bounces[i], mul(load(batch->point[i].mass), add(unstopped, fallen))));
    }
    return most;
}

INLINE lanes work(lane_rows impulse, lane_rows speed)
{
    return add(add(mul(impulse.point[0], speed.point[0]), mul(impulse.point[1], speed.point[1])),
               mul(impulse.tangent, speed.tangent));
}

/* A few iterations stop a spinning body only roughly, and bounce after bounce would compound the
 * error. This is the share of the bounce that leaves no more energy than the step began with: the
 * root of a quadratic. Discs need no such check, and a motor or conveyor may rightly add energy. */
INLINE lanes share_within_energy(const contact_batch *batch, const lane_pair *stopped,
                                 const lane_pair *bounced, lane_rows impulse, lanes fallen)
{
    lanes room =
        max(sub(add(load(batch->extra->energy), fallen), twice_energy(batch, stopped)), zero());
    lanes linear = work(impulse, row_speeds(batch, stopped));
    lanes quadratic = sub(work(impulse, row_speeds(batch, bounced)), linear);
    lanes share = divide(sub(root(add(square(linear), mul(quadratic, room))), linear), quadratic);

    lanes inverse_mass = add(stopped->a.inverse_mass, stopped->b.inverse_mass);
    lanes off_centre = either(less(mul(load(batch->point[0].mass), inverse_mass), splat(0.999F)),
                              greater(load(batch->point[1].mass), zero()));
    lanes driven = unless(greater(load(batch->inverse_inertia_b), zero()),
                          greater(absolute(stopped->b.angular), zero()));
    if (batch->textured)
        driven = either(driven, greater(absolute(load(batch->extra->surface_speed)), zero()));
    return batch->overflow ? splat(1)
                           : pick(unless(driven, off_centre), min(share, splat(1)), splat(1));
}

/* Twice what gravity adds to the energy of the bounce. */
INLINE lanes gravity_work(const contact_batch *batch, const lanes target[2], const lanes bounces[2])
{
    lanes sum = zero();
    UNROLLED for (int i = 0; i < 2; i++)
    {
        lanes gain =
            sub(square(target[i]),
                square(mul(load(batch->extra->restitution), load(batch->extra->approach[i]))));
        sum = add(sum, when(bounces[i], mul(load(batch->point[i].mass), max(gain, zero()))));
    }
    return sum;
}

/* Returns the lanes that bounced. */
static lanes bounce(const step_settings *step, const solver_bodies *bodies, contact_batch *batch)
{
    lanes bounces[2];
    const lanes target[2] = {leaving_speed(step, batch, 0, &bounces[0]),
                             leaving_speed(step, batch, 1, &bounces[1])};
    lanes bounced = either(bounces[0], bounces[1]);
    if (!mask_bits(bounced))
        return bounced;

    lane_pair pair = fetch_pair(bodies->velocity, batch, batch->overflow);
    const lane_pair stopped = pair;
    lane_rows total = {{zero(), zero()}, zero()};
    lanes two_points = both(bounces[0], bounces[1]);
    for (int round = 0; round < (mask_bits(two_points) ? BOUNCE_ROUNDS : 1); round++) {
        lanes active = round ? two_points : bounced;
        for (int i = 0; i <= batch->two_points; i++) {
            lanes lacking = sub(target[i], row_speeds(batch, &pair).point[i]);
            lane_rows change = {{zero(), zero()}, zero()};
            change.point[i] =
                when(both(active, bounces[i]),
                     max(mul(load(batch->point[i].mass), lacking), negate(total.point[i])));
            total.point[i] = add(total.point[i], change.point[i]);
            apply_impulses(batch, change, (row_set){.second = true}, &pair);
        }
        /* Coulomb's limit grows with this impulse too. */
        lanes limit = mul(load(batch->friction), add(total.point[0], total.point[1]));
        lanes wanted = sub(total.tangent, mul(load(batch->tangent.mass),
                                              slip_of(batch, row_speeds(batch, &pair))));
        lanes change = when(active, sub(clamp(wanted, negate(limit), limit), total.tangent));
        total.tangent = add(total.tangent, change);
        apply_impulses(batch, (lane_rows){{zero(), zero()}, change}, (row_set){.tangent = true},
                       &pair);
    }
    lanes share = min(
        divide(most_impulse(batch, &stopped, target, bounces), add(total.point[0], total.point[1])),
        share_within_energy(batch, &stopped, &pair, total, gravity_work(batch, target, bounces)));
    lanes excess = sub(share, splat(1));
    lane_rows back = {{mul(total.point[0], excess), mul(total.point[1], excess)},
                      mul(total.tangent, excess)};
    apply_impulses(batch, back, (row_set){true, true}, &pair);
    UNROLLED for (int i = 0; i < 2; i++) total.point[i] = add(total.point[i], back.point[i]);
    store(batch->total_impulse,
          add(load(batch->total_impulse), add(total.point[0], total.point[1])));
    return_pair(bodies->velocity, batch, batch->overflow, pair);
    return bounced;
}

/* Lane i goes to contacts[place[i]]. */
INLINE void record(const step_settings *step, const contact_batch *batch, const finish_output *out,
                   lane_impulse_cache impulses, lanes slipped, const uint32_t *place)
{
    uint32_t row[2][LANES];
    UNROLLED for (int i = 0; i < LANES; i++)
    {
        row[0][i] = out->ends[batch->pair[i]].shape_a;
        row[1][i] = out->ends[batch->pair[i]].shape_b;
    }
    lanes pressed = greater(load(batch->total_impulse), zero());
    lanes flags = either(when(slipped, splat_bits(CONTACT_SLIPPED)),
                         when(pressed, splat_bits(CONTACT_PRESSED)));
    lanes slop = splat(step->slop);
    lanes second = pick(greater(load(batch->point[1].mass), zero()),
                        sub(load(batch->separation[1]), slop), splat(NO_POINT));
    scatter(&out->contacts->a, sizeof(contact), place,
            (lanes4){either(look_up(out->slot_of_row, row[0]), flags),
                     look_up(out->slot_of_row, row[1]), impulses.normal[0], impulses.normal[1]});
    scatter(&out->contacts->normal, sizeof(contact), place,
            (lanes4){load(batch->normal_x), load(batch->normal_y), load(batch->tangent.jacobian_a),
                     impulses.friction});
    scatter(out->contacts->along, sizeof(contact), place,
            (lanes4){negate(load(batch->point[0].jacobian_a)),
                     negate(load(batch->point[1].jacobian_a)),
                     sub(load(batch->separation[0]), slop), second});
}

void KERNEL(finish_contacts)(const step_settings *step, const solver_bodies *bodies, batch_run run,
                             finish_output out)
{
    for (contact_batch *batch = run.batch; batch < run.batch + run.count; batch++) {
        lanes bounced = batch->bouncy ? bounce(step, bodies, batch) : zero();
        lanes first = load(batch->point[0].impulse);
        lanes second = load(batch->point[1].impulse);
        lanes friction = load(batch->tangent.impulse);
        lanes limit = mul(load(batch->friction), add(first, second));
        lanes slipped = both(greater(limit, zero()), at_least(absolute(friction), limit));
        /* The impulse of an impact is no guide to the next step. */
        lane_impulse_cache impulses = {
            {unless(bounced, first), unless(bounced, second)},
            unless(bounced, friction),
            either(splat_bits(step->stamp), when(slipped, splat_bits(STAMP_SLIPPED)))};
        scatter_impulse_cache(out.impulses, RECORD, batch->pair, impulses);
        /* Spare lanes repeat the last, and are written over it. */
        uint32_t place[LANES];
        if (batch->count == LANES) {
            record(step, batch, &out, impulses, slipped,
                   (const uint32_t[LANES]){0, 1, 2, 3, 4, 5, 6, 7});
        } else {
            consecutive_rows(place, 0, batch->count);
            record(step, batch, &out, impulses, slipped, place);
        }
        out.contacts += batch->count;
    }
}
