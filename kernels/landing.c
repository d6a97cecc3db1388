/* A face that lands sliding would be tipped over by one round of friction, and again by the warm
 * start that repeats it. So its rows are solved until they agree, and their impulses then count as
 * part of the unconstrained velocity, as those of a bounce do. */
#include "isa.h"
#include "lane_impulse.h"

#include <stddef.h>
#include <string.h>

enum { ROUNDS = 12, MOST_PACKED = 8 };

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

static void solve_in_place(const step_settings *step, const solver_bodies *bodies, batch_run run)
{
    for (int round = 0; round < ROUNDS; round++)
        for (uint32_t i = 0; i < run.count; i += run.batch[i].to_landed)
            if (run.batch[i].landed)
                solve_again(step, bodies, &run.batch[i]);
}

/* A batch seldom has more than a lane or two that have landed, so they are copied into a few full
 * batches. Each body meets its contacts in the same order there, which gives the same bits. */
typedef struct packed_landings {
    contact_batch batch[MOST_PACKED];
    struct lane_home {
        contact_batch *batch;
        uint32_t lane;
    } home[MOST_PACKED][LANES];
    uint32_t count;
} packed_landings;

/* From `a` to `pair`, a batch is columns of words. */
INLINE float *column_at(contact_batch *batch, size_t at)
{
    return (float *)((char *)batch + at);
}

/* Sets that lane and all the later ones, so that spare lanes repeat the last contact. */
INLINE void copy_onwards(float *to, uint32_t lane, const float *from)
{
    float word = 0;
    memcpy(&word, from, sizeof word);
    store(to, pick(mask_of_bits(ALL_LANES << lane & ALL_LANES), splat(word), load(to)));
}

INLINE bool holds_body(const contact_batch *batch, uint32_t body)
{
    lanes wanted = splat_bits(body);
    return mask_bits(either(same_bits(load(batch->a), wanted), same_bits(load(batch->b), wanted)));
}

/* The first batch with room, after every one that moves either body. */
static uint32_t place_for(const packed_landings *packed, const contact_batch *from, uint32_t lane)
{
    bool moves_b = from->b_sink[lane] == from->b[lane];
    uint32_t place = packed->count;
    while (place > 0 && !holds_body(&packed->batch[place - 1], from->a[lane]) &&
           !(moves_b && holds_body(&packed->batch[place - 1], from->b[lane])))
        place--;
    while (place < packed->count && packed->batch[place].count == LANES)
        place++;
    return place;
}

static bool pack_lane(packed_landings *packed, contact_batch *from, uint32_t lane)
{
    uint32_t place = place_for(packed, from, lane);
    if (from->overflow || from->textured || place == MOST_PACKED)
        return false;
    contact_batch *to = &packed->batch[place];
    if (place == packed->count) {
        *to = (contact_batch){.landed = ALL_LANES};
        packed->count++;
    }
    for (size_t at = offsetof(contact_batch, a); at < offsetof(contact_batch, pair);
         at += sizeof(lanes))
        copy_onwards(column_at(to, at), to->count, column_at(from, at) + lane);
    packed->home[place][to->count++] = (struct lane_home){from, lane};
    return true;
}

/* False if they do not fit, or if any needs more than the columns: a split mass or a texture. */
static bool pack_landings(packed_landings *packed, batch_run run)
{
    packed->count = 0;
    for (contact_batch *from = run.batch; from < run.batch + run.count; from += from->to_landed)
        for (uint32_t bits = from->landed & ((1U << from->count) - 1); bits; bits &= bits - 1)
            if (!pack_lane(packed, from, (uint32_t)__builtin_ctz(bits)))
                return false;
    return true;
}

static void return_impulses(const contact_batch *from, uint32_t lane, struct lane_home home)
{
    contact_batch *to = home.batch;
    uint32_t own = home.lane + 1 == to->count ? ALL_LANES : 1;
    lanes mask = mask_of_bits(own << home.lane & ALL_LANES);
    const float *source[] = {from->point[0].impulse, from->point[1].impulse, from->tangent.impulse,
                             from->total_impulse};
    float *target[] = {to->point[0].impulse, to->point[1].impulse, to->tangent.impulse,
                       to->total_impulse};
    for (int i = 0; i < 4; i++)
        store(target[i], pick(mask, splat(source[i][lane]), load(target[i])));
}

static void solve_packed(const step_settings *step, const solver_bodies *bodies,
                         packed_landings *packed)
{
    for (int round = 0; round < ROUNDS; round++)
        for (uint32_t i = 0; i < packed->count; i++)
            solve_again(step, bodies, &packed->batch[i]);
    for (uint32_t i = 0; i < packed->count; i++)
        for (uint32_t lane = 0; lane < packed->batch[i].count; lane++)
            return_impulses(&packed->batch[i], lane, packed->home[i][lane]);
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
    packed_landings packed;
    if (pack_landings(&packed, run))
        solve_packed(step, bodies, &packed);
    else
        solve_in_place(step, bodies, run);
    for (uint32_t i = 0; i < run.count; i += run.batch[i].to_landed)
        if (run.batch[i].landed)
            forget_impulses(bodies, &run.batch[i]);
}
