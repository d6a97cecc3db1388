/* Who falls asleep, and who is woken by a touch. */
#pragma once

#include "data/joints.h"
#include "data/pairs.h"
#include "narrow_kernels.h"

/* Restarts the wait of each body that a motor or a conveyor is moving, however slowly. One that has
 * stalled or slips moves nothing. */
void sleep_stir_driven(bodies *bodies, const shapes *shapes, const joints *joints,
                       const pair_list *pairs, const step_settings *step);

/* Lists the slots of the awake bodies whose whole island has been calm for `sleep_time`, links each
 * of those islands into a ring, and returns how many. `island` is from islands_find; `slots` and
 * `spare` have room for a number for each awake body. */
uint32_t sleep_choose(bodies *bodies, const uint32_t *island, float sleep_time, uint32_t *slots,
                      uint32_t *spare);

/* Sets `touched` for each pair in which a dynamic or moving body touches a sleeper, clears it for
 * the others, and returns whether there were any. */
bool sleep_find_touches(const collide_input *input, const pair_list *pairs, const shapes *shapes,
                        const bodies *bodies, const stage_context *context, uint8_t *touched);
