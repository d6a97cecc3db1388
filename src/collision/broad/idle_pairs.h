/* The pairs that awake boxes make with idle ones, kept from one search to the next. They are named
 * by slot, so they outlast any change of rows, and only the boxes that moved search the trees. */
#pragma once

#include "base/list.h"
#include "base/table.h"
#include "collision/broad/pair_pool.h"

typedef struct idle_pair {
    uint32_t awake, idle;
} idle_pair;

/* A zeroed one is ready. */
typedef struct idle_pairs {
    list pairs; /* in no promised order */
    /* Every box that is not marked as moved has all its pairs here. That ends when an idle box
     * comes or changes, or when the marks are cleared without an update. */
    bool is_current;
} idle_pairs;

/* Forgets the pairs of shapes that have moved, woken, slept or gone, and finds those of the boxes
 * that moved. The result is SCREE_LIMIT past the input's `max_pairs`, or SCREE_NO_MEMORY. */
scree_status idle_pairs_update(idle_pairs *known, const broad_input *input, const table *shapes,
                               const stage_context *context);

/* Gives the pool its input's `known` pairs. */
void feed_idle_pairs(pair_pool *pool);
