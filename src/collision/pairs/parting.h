/* Whether bodies that ignore each other have parted. That is decided by the true distance between
 * their solid pieces, so it owes nothing to the margins of boxes or to the pair list. */
#pragma once

#include "collision/broad/idle_index.h"
#include "data/shapes.h"

typedef struct parting_input {
    const shapes *shapes;
    const bodies *bodies;
    const geometries *geometries;
    const idle_index *idle;
    float distance; /* pieces that are further apart have parted */
} parting_input;

/* The bodies of these rows must be in play. */
bool bodies_are_near(const parting_input *input, uint32_t a, uint32_t b);

/* Removes the pairs that have parted from `set`, and returns whether there were any. It looks only
 * at those of which one body is awake and the other in play. */
bool remove_parted(const parting_input *input, body_pairs *set, team *team);
