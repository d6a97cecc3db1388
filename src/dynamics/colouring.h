/* Greedy colouring: contacts of one colour share no dynamic body, and so can share a batch. */
#pragma once

#include "data/batches.h"
#include "data/pairs.h"

typedef struct colouring {
    uint32_t count[COLOURS];
    uint32_t contacts;
    uint32_t *place; /* of each contact: its colour, plus COLOURS times its rank in that colour */
} colouring;

/* At any width. */
static inline uint32_t most_batches(uint32_t contacts)
{
    return contacts / OVERFLOW_CONTACTS + (contacts < COLOURS ? contacts : COLOURS);
}

/* `used` has a word for each row of `bodies`, zero for those in the contacts. */
void colour_contacts(colouring *colouring, const manifold *manifolds, uint32_t count,
                     const pair_ends *ends, const solver_bodies *bodies, uint32_t *used);

uint32_t colour_count_batches(const colouring *colouring, uint32_t lanes);

/* Writes the numbers of the contacts, with the colours in turn. */
void colour_sort(const colouring *colouring, uint32_t *order);
