#include "dynamics/colouring.h"

#include "base/sort.h"
#include "data/tiles.h"

/* The last few colours are kept for contacts with fixed bodies. In an overflow batch a support
 * would hold only a part of its body. */
static const uint32_t SUPPORT_COLOURS = (1U << OVERFLOW_COLOUR) - (1U << (OVERFLOW_COLOUR - 12));

static const uint32_t OVERFLOW_BIT = 1U << OVERFLOW_COLOUR;

static uint32_t lowest_clear_bit(uint32_t bits)
{
    return ~bits & (bits + 1);
}

/* A fixed support is solved after all of its body's other contacts, so it holds their load at once,
 * and does so alike for bodies that share one. */
static uint32_t colour_of_support(uint32_t taken)
{
    bool is_room_after = taken && taken < OVERFLOW_BIT / 2;
    return lowest_clear_bit(is_room_after ? UINT32_MAX >> __builtin_clz(taken) : taken);
}

/* Each contact waits for the stores of the one before, so this loop only finds each colour as a
 * bit. A fixed body can be in any number of lanes. */
static void choose_colours(uint32_t *restrict bits, const manifold *manifolds, uint32_t count,
                           const pair_ends *ends, const solver_bodies *bodies, uint32_t *used)
{
    uint32_t first = bodies->first;
    uint32_t dynamic = bodies->dynamic;
    for (uint32_t i = 0; i < count; i++) {
        const pair_ends *pair = &ends[manifolds[i].pair];
        uint32_t a = pair->body_a - first;
        uint32_t b = pair->body_b - first;
        uint32_t used_a = used[a];
        if (__builtin_expect(b < dynamic, 1)) {
            uint32_t used_b = used[b];
            bits[i] = lowest_clear_bit((used_a | used_b | SUPPORT_COLOURS) & ~OVERFLOW_BIT);
            used[b] = used_b | bits[i];
        } else {
            bits[i] = colour_of_support(used_a & ~OVERFLOW_BIT);
        }
        used[a] = used_a | bits[i];
    }
}

void colour_contacts(colouring *colouring, const manifold *manifolds, uint32_t count,
                     const pair_ends *ends, const solver_bodies *bodies, uint32_t *used)
{
    uint32_t *place = colouring->place;
    choose_colours(place, manifolds, count, ends, bodies, used);
    uint32_t tally[COLOURS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t colour = (uint32_t)__builtin_ctz(place[i]);
        place[i] = tally[colour]++ * COLOURS + colour;
    }
    colouring->contacts = count;
    for (int colour = 0; colour < COLOURS; colour++)
        colouring->count[colour] = tally[colour];
    colouring->overflow_batches = chunk_count(tally[OVERFLOW_COLOUR], OVERFLOW_CONTACTS);
}

uint32_t colour_count_batches(const colouring *colouring, uint32_t lanes)
{
    uint32_t batches = colouring->overflow_batches;
    for (int colour = 0; colour < OVERFLOW_COLOUR; colour++)
        if (colouring->count[colour])
            batches += chunk_count(colouring->count[colour], lanes);
    return batches;
}

void colour_sort(const colouring *colouring, uint32_t *order)
{
    uint32_t start[COLOURS];
    for (uint32_t turn = 0, sum = 0; turn < COLOURS; turn++) {
        start[colour_in_turn(turn)] = sum;
        sum += colouring->count[colour_in_turn(turn)];
    }
    const uint32_t *place = colouring->place;
    for (uint32_t i = 0, count = colouring->contacts; i < count; i++)
        order[start[place[i] % COLOURS] + place[i] / COLOURS] = i;
}

void colour_part_overflow(colouring *colouring, const manifold *manifolds, const pair_ends *ends,
                          const uint32_t *copy_of_body, uint32_t *order)
{
    uint32_t count = colouring->count[OVERFLOW_COLOUR];
    if (!count)
        return;
    uint32_t *unsorted = memcpy(colouring->place, order, count * sizeof *order);
    uint32_t next[TILE_BODIES] = {0};
    for (uint32_t i = 0; i < count; i++)
        next[copy_of_body[ends[manifolds[unsorted[i]].pair].body_a]]++;
    colouring->overflow_batches = 0;
    for (uint32_t copy = 0; copy < TILE_BODIES; copy++)
        colouring->overflow_batches += chunk_count(next[copy], OVERFLOW_CONTACTS);
    counts_to_places(next, 1, TILE_BODIES, 0);
    for (uint32_t i = 0; i < count; i++)
        order[next[copy_of_body[ends[manifolds[unsorted[i]].pair].body_a]]++] = unsorted[i];
}
