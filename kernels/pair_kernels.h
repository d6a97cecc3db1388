/* The kernels that write a new pair list, with the impulses of the old one, and group its pairs. */
#pragma once

#include "base/team.h"
#include "data/pairs.h"
#include "isa.h"

/* By shape row. */
typedef struct pair_shapes {
    const span *run; /* in the old list */
    const uint32_t *body_row;
    const uint8_t *kind;
    const uint16_t *role;
    /* Idle bodies change rows without their shapes being told, so rows from `awake` on look theirs
     * up by slot. */
    uint32_t awake;
    const uint32_t *body, *row_of_body;
} pair_shapes;

typedef struct match_input {
    pair_shapes shapes;
    pair_list old, new;
    /* Shape a pairs with partner[first[a]] to partner[first[a + 1] - 1]. */
    const uint32_t *first, *partner;
    bool renumbered; /* rows have changed, so the old list is of no use */
    bool has_joints; /* so a pair keeps PAIRING_NONE, and a new one gets PAIRING_UNCHECKED */
} match_input;

/* Writes the pairs that `owners` own, but for their `partner`. */
typedef void match_kernel(const match_input *input, span owners);

/* A pair within a tile is keyed by its pairing, and a boundary pair by this plus its level. */
enum { LEVEL_KEY = PAIRING_COUNT - 1 };

typedef struct split_input {
    const pair_ends *ends;
    const uint8_t *pairing;
    /* The body row at which the tile's group of each level ends, up to level `levels` - 1. The next
     * holds every dynamic body. */
    const uint32_t *group_end;
    uint32_t levels;
    uint32_t dynamic, awake; /* bodies */
    uint32_t common;         /* a key */
} split_input;

typedef struct split_counts {
    uint32_t common, others;
    bool reaches_outside; /* some body b is awake, and not in the tile */
} split_counts;

/* Lists a tile's pairs that have the common key, and the others with their keys. Each list has room
 * for all the pairs, and keeps their order. */
typedef split_counts split_kernel(const split_input *input, span pairs, uint32_t *common,
                                  uint32_t *other, uint32_t *other_key);

match_kernel EIGHT_LANE_KERNEL(match_pairs);
split_kernel EIGHT_LANE_KERNEL(split_pairs);
