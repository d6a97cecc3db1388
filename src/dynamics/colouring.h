/* Greedy colouring: contacts of one colour share no dynamic body, and so can share a batch. */
#pragma once

#include "data/batches.h"
#include "data/pairs.h"

typedef struct colouring {
    uint32_t count[COLOURS];
    uint32_t contacts, overflow_batches;
    uint32_t *place; /* of each contact: its colour, plus COLOURS times its rank in that colour */
} colouring;

/* At any width, and with that many copies in a shard. */
static inline uint32_t most_batches(uint32_t contacts, uint32_t copies)
{
    return contacts / OVERFLOW_CONTACTS +
           (contacts < COLOURS + copies ? contacts : COLOURS + copies);
}

/* `used` has a word for each row of `bodies`, zero for those in the contacts. */
void colour_contacts(colouring *colouring, const manifold *manifolds, uint32_t count,
                     const pair_ends *ends, const solver_bodies *bodies, uint32_t *used);

uint32_t colour_count_batches(const colouring *colouring, uint32_t lanes);

/* Writes the numbers of the contacts, with the colours in turn. */
void colour_sort(const colouring *colouring, uint32_t *order);

/* After that, in a shard: gathers the overflow contacts of each copy, which get batches of their
 * own. It overwrites `place`. */
void colour_part_overflow(colouring *colouring, const manifold *manifolds, const pair_ends *ends,
                          const uint32_t *copy_of_body, uint32_t *order);
