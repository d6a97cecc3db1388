/* A face that lands sliding would be tipped over by one round of friction, and again by the warm
 * start that repeats it. So its rows are solved until they agree, and their impulses then count as
 * part of the unconstrained velocity, as those of a bounce do. */
#include "isa.h"
#include "lane_impulse.h"

enum { ROUNDS = 12, MOST_BATCHES = 64 };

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
                batch->landed |= (uint8_t)(batch->skidding & on_fixed(bodies, batch) &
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
    lane_rows change = rows_when(mask_of_bits(batch->landed),
                                 stop_rows(batch, mass, speed, accumulated(batch), 1));
    apply_impulses(batch, change, (row_set){true, true}, &pair);
    return_pair(bodies->velocity, batch, batch->overflow, pair);
    accumulate(&batch->point[0], change.point[0]);
    accumulate(&batch->point[1], change.point[1]);
    accumulate(&batch->tangent, change.tangent);
    store(batch->total_impulse,
          add(load(batch->total_impulse), add(change.point[0], change.point[1])));
}

static void forget_impulses(const solver_bodies *bodies, contact_batch *batch)
{
    lanes landed = mask_of_bits(batch->landed);
    lane_pair pair = fetch_pair(bodies->velocity, batch, batch->overflow);
    lane_rows held = accumulated(batch);
    add_effect(bodies->unconstrained, batch, &pair, rows_when(landed, held));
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
    for (uint32_t next = 0; next < run.count;) {
        contact_batch *chosen[MOST_BATCHES];
        uint32_t count = 0;
        for (; next < run.count && count < MOST_BATCHES; next++)
            if (run.batch[next].landed)
                chosen[count++] = &run.batch[next];
        for (int round = 0; round < ROUNDS; round++)
            for (uint32_t i = 0; i < count; i++)
                solve_again(step, bodies, chosen[i]);
        for (uint32_t i = 0; i < count; i++)
            forget_impulses(bodies, chosen[i]);
    }
}
