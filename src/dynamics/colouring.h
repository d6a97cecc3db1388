/* Greedy colouring: contacts of one colour share no dynamic body, and so can share a batch. */
#pragma once

#include "data/batches.h"
#include "data/pairs.h"

/* The last colour takes the contacts that fit no other. Its batches may repeat a body. */
enum { COLOURS = 32, OVERFLOW_COLOUR = COLOURS - 1 };

typedef struct colouring {
    uint32_t count[COLOURS];
    uint32_t contacts, batches;
    uint32_t *place; /* of each contact: its colour, plus COLOURS times its rank in that colour */
} colouring;

static inline uint32_t most_batches(uint32_t contacts)
{
    return contacts / LANES + (contacts < COLOURS ? contacts : COLOURS);
}

/* `used` has a word for each row of `bodies`, zero for those in the contacts. */
void colour_contacts(colouring *colouring, const manifold *manifolds, uint32_t count,
                     const pair_ends *ends, const solver_bodies *bodies, uint32_t *used);

/* Writes eight contact numbers for each batch, and sets its `count`, `wave`, `overflow` and
 * `extra`. `extras` may be null. */
void colour_fill_batches(const colouring *colouring, contact_batch *batches, batch_extra *extras,
                         uint32_t *lane_contact);
