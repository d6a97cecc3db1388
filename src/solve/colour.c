#include "solve/colour.h"

#include <string.h>

void colour_contacts(colouring *colouring, const manifold *manifolds, uint32_t count,
                     const pair_ends *ends, const solver_bodies *bodies, uint32_t *used)
{
    uint32_t first = bodies->first;
    uint32_t pushed = bodies->pushed;
    uint32_t tally[COLOURS] = {0};
    uint8_t *restrict colours = colouring->colour;
    uint32_t lowest = UINT32_MAX;
    uint32_t highest = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t a = ends[manifolds[i].pair].body_a - first;
        uint32_t b = ends[manifolds[i].pair].body_b - first;
        b = b < pushed ? b : a; /* a fixed body can be in any number of lanes */
        uint32_t used_a = used[a];
        uint32_t used_b = used[b];
        uint32_t open = ~(used_a | used_b) | 1U << CROWDED;
        uint32_t bit = open & (0 - open);
        used[a] = used_a | bit;
        used[b] = used_b | bit;
        uint32_t colour = (uint32_t)__builtin_ctz(open);
        colours[i] = (uint8_t)colour;
        tally[colour]++;
        lowest = a < lowest ? a : lowest;
        highest = b > highest ? b : highest;
    }
    if (count)
        memset(used + lowest, 0, (highest - lowest + 1) * sizeof *used);

    colouring->contacts = count;
    colouring->batches = 0;
    for (int colour = 0; colour < COLOURS; colour++) {
        colouring->count[colour] = tally[colour];
        colouring->batches += (tally[colour] + LANES - 1) / LANES;
    }
}

void colour_deal(const colouring *colouring, contact_batch *batches, uint32_t *lane_contact)
{
    uint32_t next[COLOURS];
    uint32_t batch = 0;
    for (int colour = 0; colour < COLOURS; colour++) {
        next[colour] = batch * LANES;
        for (uint32_t left = colouring->count[colour]; left > 0; batch++) {
            batches[batch].count = (uint8_t)(left < LANES ? left : LANES);
            batches[batch].crowded = colour == CROWDED;
            uint32_t wave = colour == CROWDED ? 1 : (left + LANES - 1) / LANES;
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
