/* The broad phase: boxes in, sorted pairs out. Every strategy gives the same pairs. */
#pragma once

#include "collision/broad/broad_input.h"

/* Null past the last. */
const char *broad_strategy_name(scree_strategy strategy);

/* If not, `idle` and `row_of_id` may be null. */
bool broad_reads_idle_index(scree_strategy strategy);

/* The pairs are in the arena, which the caller rewinds. Fails with SCREE_NO_MEMORY, or with
 * SCREE_LIMIT soon after it has seen more than `max_pairs`. */
scree_status broad_find(broad_phase *broad, const broad_input *input, const stage_context *context,
                        broad_pairs *pairs, scree_error *error);
