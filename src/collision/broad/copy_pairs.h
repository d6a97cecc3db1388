/* The broad phase of a shard. A copy has few awake pieces, so each is tested against them all. */
#pragma once

#include "collision/broad/broad_input.h"
#include "data/pairs.h"

typedef struct copy_pair_input {
    const shapes *shapes;
    const copy_trees *idle;
    const pair_list
        *known;       /* unless null, a row that has not moved keeps its idle partners there */
    bool has_filters; /* or groups */
} copy_pair_input;

/* Finds all the pairs of each copy. They are in the arena, which the caller rewinds. False if there
 * is no memory. */
bool copy_pairs_find(broad_phase *broad, const copy_pair_input *input, arena *arena,
                     broad_pairs *found);
