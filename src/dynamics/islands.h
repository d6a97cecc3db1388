/* Islands: sets of awake bodies that are connected by contacts or joints. A kinematic body at rest
 * joins none. */
#pragma once

#include "collision/contacts/store.h"
#include "data/joints.h"

/* For each awake body, the lowest row of its island. The result is in the arena; null if there is
 * no memory. */
uint32_t *islands_find(const bodies *bodies, const shapes *shapes, const joints *joints,
                       const contact_store *contacts, const stage_context *context);
