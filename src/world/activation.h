/* Moving the rows of bodies and shapes between awake, idle and out of play. Nothing here allocates
 * or fails. */
#pragma once

#include "world/world.h"

/* Brings a body into play, as its type demands, and returns its new row. */
uint32_t world_admit(scree_world *world, uint32_t body_row);

/* Takes a body out of play, wakes whatever rested on it, and returns its new row. */
uint32_t world_withdraw(scree_world *world, uint32_t body_row, activation why);

/* The same for one shape, by the slot of its first piece. They do not wake its own body. */
void world_admit_shape(scree_world *world, uint32_t body_row, uint32_t slot);
void world_withdraw_shape(scree_world *world, uint32_t body_row, uint32_t slot);

/* Their islands must be linked into rings. */
void world_put_to_sleep(scree_world *world, const uint32_t *slots, uint32_t count);

void world_wake_pending(scree_world *world);
