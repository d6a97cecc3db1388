/* Which sleepers are touched by something that moves. */
#pragma once

#include "collision/broad/idle_pairs.h"
#include "collision/narrow/narrow.h"

typedef void wake_function(void *context, uint32_t body_row);

/* Only those with a one-way shape need to know who is passing through what. */
typedef enum wake_pairs { SOLID_PAIRS = 0, ONE_WAY_PAIRS = ROLE_ONE_WAY } wake_pairs;

/* Those of the pairs that are with a sleeper, as a list in the arena that only the test below may
 * read. Check `arena->failed`. */
pair_list list_sleeper_pairs(const narrow_input *input, const idle_pairs *known, arena *arena);

/* Tests the input's pairs, and calls `wake` on this thread for each sleeper that a dynamic or
 * moving body touches. False if there is no memory. */
bool wake_test_pairs(const narrow_input *input, wake_pairs which, const stage_context *context,
                     wake_function *wake, void *wake_context);

/* The same for the sleepers that one idle body touches, which no pair list holds. */
void wake_test_body(const narrow_input *input, uint32_t body_row, wake_function *wake,
                    void *wake_context);
