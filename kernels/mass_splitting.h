/* Into how many parts each body of an overflow batch is split; see fetch_pair. */
#pragma once

#include "lane_contact.h"

/* Adds to the `load` of the bodies of the overflow contacts, which come first. */
static inline void add_loads(const pack_input *input, const solver_bodies *bodies)
{
    for (uint32_t i = 0; i < input->colour_size[OVERFLOW_COLOUR]; i++) {
        pair_ends ends = input->ends[input->manifolds[input->order[i]].pair];
        float reduced_mass = 1 / (input->velocity_before[ends.body_a].inverse_mass +
                                  input->velocity_before[ends.body_b].inverse_mass);
        bodies->anchor[ends.body_a - bodies->first].load += reduced_mass;
        if (ends.body_b - bodies->first < bodies->dynamic)
            bodies->anchor[ends.body_b - bodies->first].load += reduced_mass;
    }
}

/* How many of the `left` contacts from `next` on make the next overflow batch. They affect each
 * other's splitting, so in a shard they are all of one copy. */
static inline uint32_t overflow_batch_size(const step_settings *step, const pack_input *input,
                                           const uint32_t *next, uint32_t left)
{
    uint32_t count = left < OVERFLOW_CONTACTS ? left : OVERFLOW_CONTACTS;
    const uint32_t *copy = step->copy_of_body;
    while (copy && copy[input->ends[input->manifolds[next[count - 1]].pair].body_a] !=
                       copy[input->ends[input->manifolds[next[0]].pair].body_a])
        count--;
    return count;
}

/* For each lane, the power of two that its body is split into. There is a part for each
 * lane that has the body, and no contact's part is much more than its share of the body's load.
 * Otherwise a body that is far lighter than its load would give each correction to its first
 * contacts alone, and the delay until it reached the last would make the load vibrate. */
static inline void count_copies(const solver_bodies *bodies, const contact_batch *batch,
                                const uint32_t *body, uint8_t *power)
{
    uint32_t used = (1U << batch->count) - 1;
    for (int i = 0; i < LANES; i++) {
        lanes one = splat_bits(body[i]);
        uint32_t holds =
            mask_bits(either(same_bits(load(batch->a), one), same_bits(load(batch->b), one)));
        float shares = bodies->anchor[body[i] / RECORD].load *
                       (bodies->velocity[batch->a[i] / RECORD].inverse_mass +
                        bodies->velocity[batch->b[i] / RECORD].inverse_mass);
        uint32_t copies =
            (uint32_t)larger((float)__builtin_popcount(holds & used), lesser(shares / 2, 1e9F));
        power[i] = (uint8_t)(31 - __builtin_clz(2 * copies - 1));
    }
}

static inline void split_masses(const solver_bodies *bodies, contact_batch *batch)
{
    count_copies(bodies, batch, batch->a, batch->copies_a);
    count_copies(bodies, batch, batch->b, batch->copies_b);
    store(batch->inverse_inertia_a,
          mul(load(batch->inverse_inertia_a), copies_of(batch->copies_a)));
    store(batch->inverse_inertia_b,
          mul(load(batch->inverse_inertia_b), copies_of(batch->copies_b)));
}
