/* Which sleepers are touched by something that moves. */
#pragma once

#include "collision/narrow/narrow.h"

typedef void wake_function(void *context, uint32_t body_row);

/* Tests the world's pairs, and calls `wake` on this thread for each sleeper that a dynamic or
 * moving body touches. False if there is no memory. */
bool wake_test_pairs(const narrow_input *input, const stage_context *context, wake_function *wake,
                     void *wake_context);

/* The same for the sleepers that one idle body touches, which no pair list holds. */
void wake_test_body(const narrow_input *input, uint32_t body_row, wake_function *wake,
                    void *wake_context);
