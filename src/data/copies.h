/* The copies of one small world that share the tables of another, which is called a shard.
 *
 * A slot there has the number of its copy in its high bits, and the slot of the original in the
 * rest. Awake rows are in the order of their slots, so each copy has a run of dynamic rows and a
 * run of kinematic ones, in the order that it would have alone. */
#pragma once

#include "base/team.h"
#include "data/pace.h"

/* The awake shape rows of one copy. */
typedef struct awake_rows {
    span dynamic, kinematic;
} awake_rows;

/* All zero in a world that is no shard. It then counts as copy 0 of itself. */
typedef struct copies {
    uint32_t count;
    uint32_t body_bits, piece_bits, joint_bits; /* of the original's slots */
    step_history *history;                      /* by copy */
    /* These hold during a step. */
    awake_rows *rows;  /* by copy */
    step_pace *pace;   /* by copy */
    uint32_t *of_body; /* by awake row */
} copies;

static inline uint32_t copy_of_piece(const copies *copies, uint32_t slot)
{
    return copies->count ? slot >> copies->piece_bits : 0;
}

static inline uint32_t copy_of_body(const copies *copies, uint32_t slot)
{
    return copies->count ? slot >> copies->body_bits : 0;
}

/* The bits of a body's slot that are the same in every copy. */
static inline uint32_t original_body_mask(const copies *copies)
{
    return copies->count ? (1U << copies->body_bits) - 1 : UINT32_MAX;
}
