/* A face that lands sliding would be tipped over by one round of friction, and again by the warm
 * start that repeats it. So its rows are solved until they agree, and their impulses then count as
 * part of the unconstrained velocity, as those of a bounce do. */
#include "isa.h"
#include "lane_impulse.h"

enum { ROUNDS = 12 };

INLINE uint32_t on_fixed(const solver_bodies *bodies, const contact_batch *batch)
{
    return ~mask_bits(greater_integers(splat_bits(bodies->dynamic * RECORD), load(batch->b)));
}

/* On tiles, a body lands on several contacts at once. */
static void land_on_the_rest(const solver_bodies *bodies, const contact_batch *from, batch_run run)
{
    for (uint32_t bits = from->landed & on_fixed(bodies, from); bits; bits &= bits - 1) {
        lanes body = splat_bits(from->a[__builtin_ctz(bits)]);
        for (contact_batch *batch = run.batch; batch < run.batch + run.count; batch++)
            if (batch->skidding)
                batch->landed |= (lane_bits)(batch->skidding & on_fixed(bodies, batch) &
                                             mask_bits(same_bits(load(batch->a), body)));
    }
}

static void solve_again(const step_settings *step, const solver_bodies *bodies,
                        contact_batch *batch)
{
    lane_pair pair = fetch_pair(bodies->velocity, batch, batch->overflow);
    lane_rows speed = row_speeds(batch, &pair);
    speed = (lane_rows){{sub(speed.point[0], allowed_speed(step, batch, 0)),
                         sub(speed.point[1], allowed_speed(step, batch, 1))},
                        slip_of(batch, speed)};
    const lanes mass[2] = {load(batch->point[0].mass), load(batch->point[1].mass)};
    lane_rows change = stop_rows(batch, mass, speed, accumulated(batch), 1);
    lanes least = mul(mass[0], splat(step->least_speed));
    change = (lane_rows){{flush(change.point[0], least), flush(change.point[1], least)},
                         flush(change.tangent, least)};
    lanes landed = mask_of_bits(batch->landed);
    add_effect(bodies->velocity, batch, &pair, landed, change);
    add_where(landed, batch->point[0].impulse, change.point[0]);
    add_where(landed, batch->point[1].impulse, change.point[1]);
    add_where(landed, batch->tangent.impulse, change.tangent);
    add_where(landed, batch->total_impulse, add(change.point[0], change.point[1]));
}

static void forget_impulses(const solver_bodies *bodies, contact_batch *batch)
{
    lanes landed = mask_of_bits(batch->landed);
    lane_pair pair = fetch_pair(bodies->velocity, batch, batch->overflow);
    lane_rows held = accumulated(batch);
    add_effect(bodies->unconstrained, batch, &pair, landed, held);
    for (int i = 0; i < 2; i++)
        store(batch->point[i].impulse, unless(landed, held.point[i]));
    store(batch->tangent.impulse, unless(landed, held.tangent));
    batch->landed = 0;
}

void KERNEL(land_contacts)(const step_settings *step, const solver_bodies *bodies, batch_run run)
{
    for (uint32_t i = 0; i < run.count; i++)
        if (run.batch[i].landed)
            land_on_the_rest(bodies, &run.batch[i], run);
    /* Few batches have landed, so the rounds leap over the rest. */
    for (uint32_t i = run.count, leap = 1; i-- > 0;) {
        run.batch[i].to_landed = (uint8_t)leap;
        leap = run.batch[i].landed ? 1 : leap + (leap < UINT8_MAX);
    }
    for (int round = 0; round < ROUNDS; round++)
        for (uint32_t i = 0; i < run.count; i += run.batch[i].to_landed)
            if (run.batch[i].landed)
                solve_again(step, bodies, &run.batch[i]);
    for (uint32_t i = 0; i < run.count; i += run.batch[i].to_landed)
        if (run.batch[i].landed)
            forget_impulses(bodies, &run.batch[i]);
}
