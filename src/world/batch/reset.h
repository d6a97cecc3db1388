/* Resetting, saving and restoring the copies of a batch. A null mask means all. If one of these
 * fails, each copy has been changed whole or not at all. */
#pragma once

#include "world/batch/batch.h"

scree_status batch_reset(scree_batch *batch, const uint8_t *mask, scree_error *error);

scree_status batch_restore(scree_batch *batch, const uint8_t *mask, const uint8_t *snapshot,
                           uint64_t size, scree_error *error);

/* One copy as a world, which holds until the batch next changes. Null if there is no memory. */
const scree_world *batch_copy_alone(scree_batch *batch, uint32_t copy);
