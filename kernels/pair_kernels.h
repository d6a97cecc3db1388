/* The kernel that writes a new pair list, and matches each pair to its impulses in the old one. */
#pragma once

#include "base/team.h"
#include "data/pairs.h"

/* By shape row. */
typedef struct pair_shapes {
    const span *run; /* in the old list */
    const uint32_t *body_row;
    const uint8_t *kind;
    const uint16_t *role;
} pair_shapes;

typedef struct match_input {
    pair_shapes shapes;
    pair_list old, new;
    /* Shape a pairs with partner[first[a]] to partner[first[a + 1] - 1]. */
    const uint32_t *first, *partner;
    bool renumbered; /* rows have changed, so the old list is of no use */
} match_input;

/* Writes the pairs that `owners` own, but for their `partner`. */
typedef void match_kernel(const match_input *input, span owners);

match_kernel match_pairs_baseline, match_pairs_avx2;
