#include "dynamics/colouring.h"

/* The last few colours are kept for contacts with fixed bodies. In an overflow batch a support
 * would hold only a part of its body. */
static const uint32_t SUPPORT_COLOURS = (1U << OVERFLOW_COLOUR) - (1U << (OVERFLOW_COLOUR - 12));

void colour_contacts(colouring *colouring, const manifold *manifolds, uint32_t count,
                     const pair_ends *ends, const solver_bodies *bodies, uint32_t *used)
{
    uint32_t first = bodies->first;
    uint32_t dynamic = bodies->dynamic;
    uint32_t tally[COLOURS] = {0};
    uint8_t *restrict colours = colouring->colour;
    for (uint32_t i = 0; i < count; i++) {
        const pair_ends *pair = &ends[manifolds[i].pair];
        uint32_t a = pair->body_a - first;
        uint32_t b = pair->body_b - first;
        b = b < dynamic ? b : a; /* a fixed body can be in any number of lanes */
        uint32_t used_a = used[a];
        uint32_t used_b = used[b];
        /* The next contact waits for these stores, so the lowest free bit is found without a count.
         */
        uint32_t taken = (used_a | used_b) & ~(1U << OVERFLOW_COLOUR);
        /* A fixed support is solved after all of its body's other contacts, so it holds their
         * load at once, and does so alike for bodies that share one. */
        if (b == a && taken && taken < 1U << (OVERFLOW_COLOUR - 1))
            taken = UINT32_MAX >> __builtin_clz(taken);
        if (b != a)
            taken |= SUPPORT_COLOURS;
        uint32_t bit = ~taken & (taken + 1);
        used[a] = used_a | bit;
        used[b] = used_b | bit;
        uint32_t colour = (uint32_t)__builtin_ctz(bit);
        colours[i] = (uint8_t)colour;
        tally[colour]++;
    }

    colouring->contacts = count;
    colouring->batches = 0;
    for (int colour = 0; colour < COLOURS; colour++) {
        colouring->count[colour] = tally[colour];
        colouring->batches += (tally[colour] + LANES - 1) / LANES;
    }
}

void colour_fill_batches(const colouring *colouring, contact_batch *batches, batch_extra *extras,
                         uint32_t *lane_contact)
{
    uint32_t next[COLOURS];
    uint32_t batch = 0;
    /* Overflow contacts are solved first, so that the supports of a heavily loaded body are solved
     * after its load. */
    for (int turn = 0; turn < COLOURS; turn++) {
        int colour = (turn + OVERFLOW_COLOUR) % COLOURS;
        next[colour] = batch * LANES;
        for (uint32_t left = colouring->count[colour]; left > 0; batch++) {
            batches[batch].count = (uint8_t)(left < LANES ? left : LANES);
            batches[batch].extra = extras ? &extras[batch] : NULL;
            batches[batch].overflow = colour == OVERFLOW_COLOUR;
            uint32_t wave = colour == OVERFLOW_COLOUR ? 1 : (left + LANES - 1) / LANES;
            batches[batch].wave = (uint8_t)(wave < WAVE ? wave : WAVE);
            left -= batches[batch].count;
        }
    }
    const uint8_t *colours = colouring->colour;
    for (uint32_t i = 0, count = colouring->contacts; i < count; i++)
        lane_contact[next[colours[i]]++] = i;
    for (int colour = 0; colour < COLOURS; colour++)
        for (uint32_t lane = next[colour]; lane % LANES; lane++)
            lane_contact[lane] = lane_contact[lane - 1];
}
