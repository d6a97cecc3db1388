/* Islands: sets of awake bodies that are connected by contacts or joints. A kinematic body at rest
 * joins none. */
#pragma once

#include "data/joints.h"
#include "data/pairs.h"

/* For each awake body, the lowest row of its island, going by the pairs that bear `stamp`. Rows may
 * have changed since the list was made. The result is in the arena; null if there is no memory. */
uint32_t *islands_find(const bodies *bodies, const shapes *shapes, const joints *joints,
                       const pair_list *pairs, uint32_t stamp, const stage_context *context);
