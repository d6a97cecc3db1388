/* The last pass over contacts: the impulse cache, and the record of each contact. */
#include "isa.h"
#include "lane_contact.h"
#include "lane_pace.h"

/* After a step much shorter than those before it, a closed point keeps part of the impulse that it
 * began with; see step_pace. */
INLINE void keep_earlier(const step_settings *step, const finish_output *out, contact_batch *batch)
{
    lane_impulse_cache earlier = gather_impulse_cache(out->impulses, RECORD, batch->pair);
    lanes recent = is_recent(step, earlier.stamp);
    uint32_t body[LANES];
    store(body, gather_pair_ends(out->ends, sizeof(pair_ends), batch->pair).body_a);
    lanes scale = pace_of(step, 0, body).kept_scale;
    lanes any_closed = zero();
    for (int i = 0; i < 2; i++) {
        contact_row *row = &batch->point[i];
        lanes closed = both(both(recent, greater(load(row->mass), zero())),
                            less(load(batch->separation[i]), splat(step->tolerance)));
        store(row->impulse, add(load(row->impulse), when(closed, mul(earlier.normal[i], scale))));
        any_closed = either(any_closed, closed);
    }
    store(batch->tangent.impulse,
          add(load(batch->tangent.impulse), when(any_closed, mul(earlier.friction, scale))));
    if (batch->textured)
        store(batch->extra->rolling_impulse,
              add(load(batch->extra->rolling_impulse),
                  when(any_closed, mul(load(batch->extra->earlier_rolling), scale))));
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

void KERNEL(finish_contacts)(const step_settings *step, batch_run run, finish_output out)
{
    for (contact_batch *batch = run.batch; batch < run.batch + run.count; batch++) {
        lanes limit = mul(load(batch->friction),
                          add(load(batch->point[0].impulse), load(batch->point[1].impulse)));
        lanes slipped =
            both(greater(limit, zero()), at_least(absolute(load(batch->tangent.impulse)), limit));
        if (__builtin_expect(step->pace.kept_scale > 0, 0))
            keep_earlier(step, &out, batch);
        lanes least = mul(load(batch->point[0].mass), splat(step->least_speed));
        lane_impulse_cache impulses = {
            {flush(load(batch->point[0].impulse), least),
             flush(load(batch->point[1].impulse), least)},
            flush(load(batch->tangent.impulse), least),
            either(splat_bits(step->stamp), when(slipped, splat_bits(STAMP_SLIPPED)))};
        scatter_impulse_cache(out.impulses, RECORD, batch->pair, impulses);
        /* Spare lanes repeat the last, and are written over it. */
        uint32_t place[LANES];
        if (batch->count == LANES) {
            record(step, batch, &out, impulses, slipped, IN_ORDER);
        } else {
            consecutive_rows(place, 0, batch->count);
            record(step, batch, &out, impulses, slipped, place);
        }
        out.contacts += batch->count;
        /* Adding zero drops the sign of a zero, which a snapshot does not keep. */
        for (uint32_t i = 0; out.rolling && i < batch->count; i++)
            *out.rolling++ = batch->textured ? batch->extra->rolling_impulse[i] + 0.0F : 0;
    }
}
